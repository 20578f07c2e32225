import { failingRowsQuery } from "../model/input/run.js";
import type { CheckMeasure } from "./measure.js";
import { rowsOf, statementOf } from "./passes.js";
import type { Source } from "./source.js";
import { identifier } from "./sql.js";
import { selectList, type Table } from "./tables.js";

/** Selects the rows that count against a check. For one that judges the whole, it selects what was measured. */
export function failingRowsQueryOf(source: Source, table: Table, measure: CheckMeasure): string | undefined {
  if (measure.outputs.length === 0) return undefined;
  const columns = table.columns.every(({ readable }) => readable)
    ? `${identifier(table.name)}.*`
    : selectList(table);
  const statement = measure.failing
    ? `SELECT ${columns}\nFROM ${rowsOf(table, [measure])}\nWHERE ${measure.failing.condition}`
    : statementOf(table, [measure]);
  // One that is too long to store is left out, as a part of it would select other rows.
  return failingRowsQuery.safeParse(source.standalone?.(statement) ?? statement).data;
}
