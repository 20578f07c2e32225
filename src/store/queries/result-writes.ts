import { type Result, ROW_COUNTS } from "../../model/facts.js";
import type { Dimension } from "../../model/vocabulary.js";
import type { Sql } from "../sql.js";
import type { Columns } from "./columns.js";
import { deleteFactsOfRun, insertFacts, type Saved, saveFacts } from "./fact-writes.js";
import { IN_SPAN } from "./run-spans.js";

export interface NewResult extends Omit<Result, "assetNo" | "runNo"> {
  entryNo: number;
  type: string | null;
  dimension: Dimension | null;
  groupBy: string | null;
  message: string | null;
  /** As JSON. */
  exceptions: string | null;
}

const IDENTITY: Columns<NewResult> = {
  asset_no: ["integer", (result) => result.entryNo],
  check_no: ["integer", (result) => result.checkNo],
  at: ["bigint", (result) => result.at],
  segmented: ["boolean", (result) => result.segment !== null],
  segment: ["text", (result) => result.segment ?? ""],
};

const VALUES: Columns<NewResult> = {
  outcome: ["text", (result) => result.outcome],
  ...Object.fromEntries(ROW_COUNTS.map((name) => [name, ["bigint", (result: NewResult) => result[name]]])),
  value: ["double precision", (result) => result.value],
  type: ["text", (result) => result.type],
  dimension: ["text", (result) => result.dimension],
  group_by: ["text", (result) => result.groupBy],
  message: ["text", (result) => result.message],
  exceptions: ["json", (result) => result.exceptions],
};

const RESULTS = { table: "result", identity: IDENTITY, values: VALUES };

export function saveResults(
  sql: Sql,
  runNo: number,
  results: NewResult[],
  { isFirstSending }: { isFirstSending: boolean },
): Promise<Saved> {
  return (isFirstSending ? insertFacts : saveFacts)(sql, RESULTS, runNo, results);
}

export function deleteResultsOfRun(sql: Sql, runNo: number): Promise<number> {
  return deleteFactsOfRun(sql, "result", runNo);
}

/** Where runs report the same result, the one with the later time, then the greater id, supersedes the others. */
export async function markSuperseded(sql: Sql, runNo: number): Promise<void> {
  await sql.rows(
    `WITH overlapping AS MATERIALIZED (
       SELECT * FROM run_span own WHERE run_no = $1 AND EXISTS (
         SELECT FROM run_span other
         WHERE other.entry_no = own.entry_no AND other.run_no <> own.run_no AND other.last_at >= own.first_at OFFSET 0)
     ), wrong AS (
       SELECT ranked.row_id FROM overlapping span CROSS JOIN LATERAL (
         SELECT result.ctid AS row_id, superseded, row_number() OVER (
           PARTITION BY check_no, result.at, segmented, segment ORDER BY run.at DESC, run.key COLLATE "C" DESC) AS place
         FROM result, LATERAL (SELECT at, key FROM run WHERE no = result.run_no OFFSET 0) run
         WHERE ${IN_SPAN.result}) ranked
       WHERE superseded <> (place > 1)
     )
     UPDATE result SET superseded = NOT superseded WHERE ctid = ANY (ARRAY(SELECT row_id FROM wrong))`,
    [runNo],
  );
}

/** Gives what each run had reported, the one that was in effect first. */
export function deleteResultsAt(
  sql: Sql,
  { entryNo, checkNo, at, segment }: Pick<NewResult, "entryNo" | "checkNo" | "at" | "segment">,
): Promise<object[]> {
  return sql.rows(
    `WITH deleted AS (
       DELETE FROM result WHERE (asset_no, check_no, at, segmented, segment) = ($1, $2, $3, $4, $5) RETURNING *)
     SELECT run.id AS run, outcome, ${ROW_COUNTS.join(", ")}, value
     FROM deleted JOIN run ON run.no = run_no ORDER BY superseded`,
    [entryNo, checkNo, at, segment !== null, segment ?? ""],
  );
}
