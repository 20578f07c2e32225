import { groupBy } from "../model/collections.js";
import type { ValueCount } from "../model/facts.js";
import type { Source } from "./source.js";
import type { Column, Table } from "./tables.js";
import { valueOf } from "./values.js";

const VALUES_PER_COLUMN = 10;
const MAX_LENGTH = 200;

/** Each column's commonest values among those that repeat, in one pass. Ties go by code point. */
export async function frequentValuesOf(
  source: Source,
  { sql, dialect }: Table,
  columns: Column[],
): Promise<Map<Column, ValueCount[]>> {
  const names = columns.map((_, no) => `t${no}`);
  const texts = columns.map((column, no) => {
    const { text } = valueOf(column);
    return `${dialect.byCodePoint?.(text) ?? text} AS t${no}`;
  });
  const whenPresent = (result: (name: string, no: number) => string | number): string =>
    `CASE ${names.map((name, no) => `WHEN ${name} IS NOT NULL THEN ${result(name, no)}`).join(" ")} END`;
  const outputs = ["column_no", `substr(content, 1, ${MAX_LENGTH + 1})`, "copies"];
  const rows = await source.rows(`
    SELECT ${outputs.map((output, no) => `${dialect.asText(output)} AS output${no}`).join(", ")} FROM (
      SELECT *, row_number() OVER (PARTITION BY column_no ORDER BY copies DESC, content) AS place FROM (
        SELECT ${whenPresent((_, no) => no)} AS column_no, ${whenPresent((name) => name)} AS content, count(*) AS copies
        FROM (SELECT ${texts.join(", ")} FROM ${sql}) AS texts
        GROUP BY GROUPING SETS (${names.map((name) => `(${name})`).join(", ")})) AS counted
      WHERE content IS NOT NULL AND copies > 1) AS ranked
    WHERE place <= ${VALUES_PER_COLUMN} ORDER BY place`);
  const byColumn = groupBy(rows, ([no]) => Number(no));
  return new Map(
    columns.map((column, no) => [
      column,
      (byColumn.get(no) ?? []).map(([, value, count]) => ({
        value: storable(value ?? ""),
        count: Number(count),
      })),
    ]),
  );
}

function storable(value: string): string {
  const characters = [...value.replaceAll("\0", "\uFFFD")];
  return characters.slice(0, MAX_LENGTH).join("") + (characters.length > MAX_LENGTH ? "…" : "");
}
