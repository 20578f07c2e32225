import type { Result, ResultDetails } from "../../model/facts.js";
import type { Sql } from "../sql.js";
import type { PageWanted, SortKey } from "./keyset.js";
import { packed, type PackedResult, unpack } from "./result-rows.js";

export interface CheckRef {
  assetNo: number;
  checkNo: number;
}

const segmentKey = ({ segment }: Result): SortKey => [segment === null ? 0 : 1, segment ?? ""];

/** Newest first. */
export function keyInCheck(result: Result): SortKey {
  return [result.at, ...segmentKey(result)];
}

export function keyInRun(result: Result): SortKey {
  return [result.assetNo, result.checkNo, result.at, ...segmentKey(result)];
}

const OF_CHECK = `result
  WHERE asset_no = wanted."assetNo" AND check_no = wanted."checkNo" AND NOT superseded`;

const OF_SPAN = `result
  WHERE asset_no = span.entry_no AND run_no = span.run_no AND at BETWEEN span.first_at AND span.last_at`;

const PAGE_COLUMNS = `after json, "limit" integer`;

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

async function pages(
  sql: Sql,
  wanted: readonly object[],
  columns: string,
  page: string,
): Promise<Result[][]> {
  const answers = await forEach<[number, PackedResult][]>(
    sql,
    wanted,
    `${columns}, ${PAGE_COLUMNS}`,
    `SELECT coalesce(json_agg(json_build_array(page.asset_no, ${packed("page")})), '[]')
     FROM (${page} LIMIT wanted."limit") page`,
  );
  return answers.map((rows) => rows.map(([assetNo, row]) => unpack(assetNo, row)));
}

const number = (part: number): string => `(wanted.after ->> ${part})::bigint`;
const segmentFrom = (part: number): string => `${number(part)} = 1, wanted.after ->> ${part + 1}`;

export function pagesOfChecks(sql: Sql, wanted: readonly (CheckRef & PageWanted)[]): Promise<Result[][]> {
  return pages(
    sql,
    wanted,
    `"assetNo" integer, "checkNo" integer`,
    `SELECT * FROM ${OF_CHECK} AND at <= coalesce(${number(0)}, ${Number.MAX_SAFE_INTEGER})
       AND (wanted.after IS NULL OR at < ${number(0)} OR (segmented, segment) > (${segmentFrom(1)}))
     ORDER BY at DESC, segmented, segment`,
  );
}

export function countsOfChecks(sql: Sql, checks: readonly CheckRef[]): Promise<number[]> {
  return forEach(sql, checks, `"assetNo" integer, "checkNo" integer`, `SELECT count(*) FROM ${OF_CHECK}`);
}

export function pagesOfRuns(sql: Sql, wanted: readonly ({ no: number } & PageWanted)[]): Promise<Result[][]> {
  return pages(
    sql,
    wanted,
    "no integer",
    `SELECT found.* FROM run_span span CROSS JOIN LATERAL (
       SELECT * FROM ${OF_SPAN} AND (wanted.after IS NULL OR (asset_no, check_no, at, segmented, segment) >
         (${number(0)}, ${number(1)}, ${number(2)}, ${segmentFrom(3)})) OFFSET 0) found
     WHERE span.run_no = wanted.no AND span.entry_no >= coalesce(${number(0)}, 0)
     ORDER BY span.entry_no, check_no, at, segmented, segment`,
  );
}

export function countsOfRuns(sql: Sql, runs: readonly number[]): Promise<number[]> {
  return forEach(
    sql,
    runs.map((no) => ({ no })),
    "no integer",
    `SELECT coalesce(sum((SELECT count(*) FROM ${OF_SPAN})), 0)::bigint
     FROM run_span span WHERE span.run_no = wanted.no`,
  );
}

export function detailsOf(sql: Sql, results: readonly Result[]): Promise<ResultDetails[]> {
  return forEach(
    sql,
    results.map(({ assetNo, checkNo, runNo, at, segment }) => ({ assetNo, checkNo, runNo, at, segment })),
    `"assetNo" integer, "checkNo" integer, "runNo" integer, at bigint, segment text`,
    `SELECT json_build_object('message', message, 'exceptions', coalesce(exceptions, '[]')) FROM result
     WHERE (asset_no, check_no, at, segmented, segment, run_no) = (wanted."assetNo", wanted."checkNo", wanted.at,
       wanted.segment IS NOT NULL, coalesce(wanted.segment, ''), wanted."runNo")`,
  );
}
