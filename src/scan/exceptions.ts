import { clipped } from "../import/messages.js";
import { groupBy } from "../model/collections.js";
import type { ResultInput } from "../model/input/run.js";
import type { Json } from "../model/vocabulary.js";
import type { CheckMeasure } from "./measure.js";
import { rowsOf, segmentOf } from "./passes.js";
import type { Source } from "./source.js";
import { requireColumn, type Table } from "./tables.js";
import { isNumeric, type Value, valueOf } from "./values.js";

const MAX_ROWS = 100;
const MAX_CHARACTERS = 1000;

type Exceptions = NonNullable<ResultInput["exceptions"]>;

/** Some of the rows that fail a check, by segment: their primary key and what was checked, and nothing else. */
export async function exceptionsOf(
  source: Source,
  table: Table,
  measure: CheckMeasure,
): Promise<Map<string | undefined, Exceptions>> {
  if (!measure.failing) return new Map();
  const key = table.primaryKey.map((written) => requireColumn(table, written));
  const fields = [
    ...key.map((column) => [column.name, valueOf(column)] as const),
    ...Object.entries(measure.failing.shown),
  ];
  const outputs = [
    ...fields.map(([, { text }]) => `substr(${text}, 1, ${MAX_CHARACTERS})`),
    table.dialect.asText(measure.groupBy?.sql ?? "NULL"),
  ];
  // Without names of their own, the outputs could be taken for the columns to sort by.
  const list = outputs.map((output) => `${output} AS assay_output`).join(", ");
  const order = key.length > 0 ? `ORDER BY ${key.map((column) => valueOf(column).sql).join(", ")}` : "";
  const rows = await source.rows(
    `SELECT ${list} FROM ${rowsOf(table, [measure])} WHERE ${measure.failing.condition} ${order} LIMIT ${MAX_ROWS}`,
  );

  const bySegment = groupBy(rows, (row) => measure.groupBy && segmentOf(row.at(-1)));
  return new Map(
    [...bySegment].map(([segment, failing]) => [
      segment,
      failing.map((row) => ({
        key: key.length > 0 ? clipped(row.slice(0, key.length).join(", ")) : null,
        record: Object.fromEntries(fields.map(([name, value], index) => [name, asJson(row[index], value)])),
      })),
    ]),
  );
}

/** A number stays text where JSON would change it. */
function asJson(text: string | null | undefined, value: Value): Json {
  if (text == null) return null;
  if (value.kind === "boolean") return text === "true";
  const number = Number(text);
  const isExact = Number.isFinite(number) && String(number) === text.replace(/\.0+$|(?<=\.\d*[1-9])0+$/, "");
  return isNumeric(value) && isExact ? number : text;
}
