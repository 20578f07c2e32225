import { Duration } from "luxon";
import { cast } from "./casts.js";
import type { CheckScope } from "./check-scope.js";
import { SPAN, type Statistic } from "./checks-schema.js";
import { type CheckMeasure, type MeasuredResult, finiteOrNull } from "./measure.js";
import { guardedBy, countThrough } from "./sql.js";
import { findColumn } from "./tables.js";

// The checks that judge a table or a column as a whole. They have an outcome and no counts.

interface Bounds {
  min?: number;
  max?: number;
}

function judged(what: string, value: number, { min = -Infinity, max = Infinity }: Bounds): MeasuredResult {
  if (value >= min && value <= max) return { outcome: "PASS", value };
  return {
    outcome: "FAIL",
    value,
    message: `${what} is ${value}, ${value < min ? `under ${min}` : `over ${max}`}`,
  };
}

export function rowCount(bounds: Bounds, scope: CheckScope): CheckMeasure {
  return {
    outputs: [countThrough(scope.predicates())],
    read: ([rows]) => judged("the row count", Number(rows), bounds),
  };
}

export function statistic(check: Bounds & { type: string; of: Statistic }, scope: CheckScope): CheckMeasure {
  const read = check.of === "distinct" ? { sql: scope.value.sql } : cast(scope.value, "number");
  const usable = scope.predicates(scope.usable(read));
  return {
    outputs: [
      scope.dialect.statistic(check.of, guardedBy(usable, read.sql)),
      `${countThrough(scope.predicates(scope.usable()))} - ${countThrough(usable)}`,
    ],
    read: ([output, miscast]) => {
      const value = finiteOrNull(output);
      const note = miscast === "0" ? {} : { message: `values left out as not numbers: ${miscast}` };
      if (value === null) return { message: `there are too few numbers to give a ${check.of}` };
      return {
        ...note,
        ...(check.type === "statistic" ? { value } : judged(`the ${check.of}`, value, check)),
      };
    },
  };
}

const SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

/** Its value is the age of the newest time, in seconds. */
export function freshness({ within }: { within: string }, scope: CheckScope): CheckMeasure {
  const [, amount, unit = ""] = SPAN.exec(within) ?? [];
  const read = cast(scope.value, "timestamp");
  const times = guardedBy(scope.predicates(scope.usable(read)), read.sql);
  return {
    outputs: [scope.dialect.ageOfNewest(times)],
    read: ([output]) => {
      const value = finiteOrNull(output);
      if (value === null) return { outcome: "FAIL", message: "the column holds no time" };
      if (value <= Number(amount) * Number(SECONDS[unit.charAt(0)])) return { outcome: "PASS", value };
      const age = Duration.fromObject({ seconds: value }).toFormat("d'd' h'h' m'm'");
      return { outcome: "FAIL", value, message: `the newest row is ${age} old, more than ${within}` };
    },
  };
}

interface Shape {
  columns: string[] | Record<string, string | null>;
  exact?: boolean;
}

/** The database names each wanted type, so that `int` is `integer`. A size counts only where one is given. */
export function schema({ columns, exact }: Shape, { table }: CheckScope): CheckMeasure {
  const wanted = (
    Array.isArray(columns) ? columns.map((name) => [name, null] as const) : Object.entries(columns)
  ).map(([name, type]) => ({ name, type, column: findColumn(table, name) }));
  const outputs = wanted.map(({ type, column }) =>
    type === null || !column ? "true" : table.dialect.hasType(column, type),
  );
  const sizeOf = (type: string): string | undefined =>
    /\(.*\)/.exec(type)?.[0].replace(/\s|,\s*0(?=\))/g, "");
  return {
    outputs,
    probes: [`SELECT ${["true", ...outputs].join(", ")}`],
    read: (hasType) => {
      const faults = wanted.flatMap(({ name, type, column }, index) => {
        if (!column) return `${name} is missing`;
        const size = sizeOf(column.dataType);
        const agrees = type === null || (hasType[index] === "true" && (sizeOf(type) ?? size) === size);
        return agrees ? [] : `${name} is ${column.dataType}, not ${type}`;
      });
      const others = exact ? table.columns.filter((one) => !wanted.some(({ column }) => column === one)) : [];
      faults.push(...others.map(({ name }) => `${name} is not listed`));
      return faults.length === 0 ? { outcome: "PASS" } : { outcome: "FAIL", message: faults.join("; ") };
    },
  };
}
