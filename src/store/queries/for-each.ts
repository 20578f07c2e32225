import type { Sql } from "../sql.js";

/** Answers one subquery for each of `wanted`, in its order and in one statement. */
export async function forEach<Answer>(
  sql: Sql,
  wanted: readonly object[],
  columns: string,
  subquery: string,
): Promise<Answer[]> {
  const rows = await sql.rows<{ answer: Answer }>(
    `SELECT (${subquery}) AS answer
     FROM ROWS FROM (json_to_recordset($1) AS (${columns})) WITH ORDINALITY wanted ORDER BY ordinality`,
    [JSON.stringify(wanted)],
  );
  return rows.map(({ answer }) => answer);
}

/** One page of rows for each of `wanted`. The query orders them, and starts after `wanted.after`. */
export function pageOfEach<Row>(
  sql: Sql,
  wanted: readonly object[],
  columns: string,
  query: string,
): Promise<Row[][]> {
  return forEach(
    sql,
    wanted,
    `${columns}, after json, "limit" integer`,
    `SELECT coalesce(json_agg(page), '[]') FROM (${query} LIMIT wanted."limit") page`,
  );
}

/** Parts of the key after which a page starts; null on the first page. */
export const afterNumber = (part: number): string => `(wanted.after ->> ${part})::bigint`;
export const afterText = (part: number): string => `wanted.after ->> ${part}`;

/** For the first part of a descending key: a bound that an index can use, on the first page too. */
export const NO_LATER_THAN_AFTER = `<= coalesce(${afterNumber(0)}, ${Number.MAX_SAFE_INTEGER})`;
