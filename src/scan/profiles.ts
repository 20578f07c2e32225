import { sum } from "../model/collections.js";
import type { ProfileInput } from "../model/input/run.js";
import { cast, type CastName } from "./casts.js";
import { asDouble } from "./distributions.js";
import { finiteOrNull, type Measure } from "./measure.js";
import { countThrough, identifier } from "./sql.js";
import { type Column, storedName } from "./tables.js";
import { isNumeric, type Value, valueOf } from "./values.js";

export type Profile = Omit<ProfileInput, "asset">;

export function essentialProfile(column: Column): Measure<Profile> {
  const { attribute, dataType } = column;
  return {
    // Not IS NULL, which also holds for a row of nulls in a column of a composite type.
    outputs: ["count(*)", `count(${identifier(storedName(column))})`],
    read: ([rows, present]) => ({
      attribute,
      dataType,
      rows: Number(rows),
      nulls: Number(rows) - Number(present),
    }),
  };
}

/** No text is of two of these. */
const TYPES_IN_TEXT = ["number", "timestamp", "uuid"] as const satisfies CastName[];

/** The type that most filled values have, and the percentage that have it. Text may hold numbers, say. */
export function commonestType(value: Value): Measure<{ type?: CastName; percentage: number | null }> {
  const types = value.kind === "text" ? TYPES_IN_TEXT : [];
  return {
    outputs: [value.filled, ...types.flatMap((type) => cast(value, type).guard ?? [])].map((predicate) =>
      countThrough([predicate]),
    ),
    read: (outputs) => {
      const [filled = 0, ...counts] = outputs.map(Number);
      const most = Math.max(filled - sum(counts, Number), ...counts);
      return { type: types[counts.indexOf(most)], percentage: filled === 0 ? null : (100 * most) / filled };
    },
  };
}

export function advancedProfile(column: Column): Measure<Partial<Profile>> {
  const value = valueOf(column);
  const commonest = commonestType(value);
  const holdsNumbers = isNumeric(value) || column.inferred === "bigint" || column.inferred === "number";
  const ofNumbers = (["median", "min", "max"] as const).map((of) =>
    holdsNumbers ? value.dialect.statistic(of, asDouble(value)) : "NULL",
  );
  return {
    outputs: [value.dialect.statistic("distinct", value.sql), ...ofNumbers, ...commonest.outputs],
    read: ([distinct, median, min, max, ...types]) => ({
      distinct: Number(distinct),
      median: finiteOrNull(median),
      min: finiteOrNull(min),
      max: finiteOrNull(max),
      typeMatch: commonest.read(types).percentage,
    }),
  };
}
