import type { DataSource } from "typeorm";
import { required } from "../../model/collections.js";
import { BEGINNING, type Instant } from "../../model/time.js";
import type { Sql } from "../sql.js";
import { runsForSignals } from "./pipeline-runs.js";
import { effectiveResults } from "./result-rows.js";
import type { SentFact } from "./source-values.js";
import { qualified } from "../schema.js";

export type RetainedFact = Pick<SentFact, "entryNo" | "checkNo" | "attributeNo" | "at">;

interface Pruning {
  entries: number[];
  before: Instant;
  /** The first moment that a decay window can still reach. */
  decayFrom: Instant;
  /** The starts of the weeks that TEST_HEALTH reads, ascending. */
  weeks: Instant[];
  /** The facts that the catalog's history, or an alert's verdict, rests on. */
  retainedFacts: RetainedFact[];
}

const RETAINED_FACTS = `json_to_recordset($3)
  AS retained ("entryNo" integer, "checkNo" integer, "attributeNo" integer, at bigint)`;

const OLD = "asset_no = ANY($1) AND at < $2";
const EFFECTIVE = effectiveResults(`SELECT ${BEGINNING}::bigint AS after, $2::bigint - 1 AS upto`);

/** A check's results at one time are judged together, so they stay or go together. */
const NEEDED_TIMES = `
  SELECT "entryNo" AS asset_no, "checkNo" AS check_no, at FROM ${RETAINED_FACTS} WHERE "checkNo" IS NOT NULL
  UNION -- what is in effect at the date
  SELECT asset.no, (packed ->> 0)::integer, (packed ->> 2)::bigint
  FROM asset_read_model asset, json_array_elements((${EFFECTIVE})) packed WHERE asset.no = ANY($1)
  UNION -- whatever may be the lowest score of a decay window, today or later
  SELECT asset_no, check_no, at FROM result
  WHERE ${OLD} AND at >= $4 AND (outcome IN ('WARN', 'FAIL') OR greatest(failed, miscast, empty) > 0 OR pass_rate < 100)
  UNION -- proof that a check ran in a week
  SELECT asset_no, check_no, max(at) FROM result
  WHERE ${OLD} AND at >= ($5::bigint[])[1] AND NOT superseded AND outcome IS DISTINCT FROM 'SKIPPED'
  GROUP BY asset_no, check_no, width_bucket(at, $5::bigint[])`;

/**
 * Later writes derive issues from results again. An issue that stays therefore keeps the results that open and close
 * it, and one in which a result stays must stay too, or that result would open an issue that nothing closes.
 */
const PRUNE_RESULTS = `
  WITH needed AS MATERIALIZED (${NEEDED_TIMES}
  ), gone_issue AS (
    DELETE FROM issue WHERE asset_no = ANY($1) AND closed_at < least($2, $4) AND NOT EXISTS (
      SELECT FROM needed WHERE (needed.asset_no, needed.check_no) = (issue.asset_no, issue.check_no)
        AND needed.at >= opened_at AND needed.at < closed_at)
    RETURNING asset_no, check_no, opened_at, closed_at
  ), kept_issue AS (
    SELECT asset_no, check_no, opened_at, closed_at FROM issue WHERE asset_no = ANY($1) AND opened_at < $2
    EXCEPT SELECT * FROM gone_issue
  ), kept AS MATERIALIZED (
    SELECT * FROM needed
    UNION SELECT asset_no, check_no, unnest(ARRAY[opened_at, closed_at]) FROM kept_issue
    UNION -- all of an issue that is open at the date, with its exceptions
    SELECT asset_no, check_no, at FROM kept_issue JOIN result USING (asset_no, check_no)
    WHERE ${OLD} AND at >= opened_at AND (closed_at IS NULL OR closed_at >= $2)
  ), gone AS (
    DELETE FROM result WHERE ${OLD} AND NOT EXISTS (
      SELECT FROM kept WHERE (kept.asset_no, kept.check_no, kept.at) = (result.asset_no, result.check_no, result.at))
    RETURNING 1)
  SELECT (SELECT count(*) FROM gone) AS results, (SELECT count(*) FROM gone_issue) AS issues,
         (SELECT count(*) FROM result WHERE ${OLD}) AS found`;

/** `found` counts the results from before the date, be they deleted or kept. */
export async function pruneResults(
  sql: Sql,
  { entries, before, retainedFacts, decayFrom, weeks }: Pruning,
): Promise<Record<"results" | "issues" | "found", number>> {
  const values = [entries, before, JSON.stringify(retainedFacts), decayFrom, weeks];
  const [counts] = await sql.rows<Record<"results" | "issues" | "found", number>>(PRUNE_RESULTS, values);
  return required(counts, "the counts of a prune");
}

/** Only a decay window reads profiles, and it reads all of them. */
export function pruneProfiles(
  sql: Sql,
  { entries, before, retainedFacts, decayFrom }: Pruning,
): Promise<number> {
  return countGone(
    sql,
    `gone AS (
       DELETE FROM profile WHERE ${OLD} AND NOT EXISTS (
         SELECT FROM ${RETAINED_FACTS}
         WHERE ("entryNo", "attributeNo", retained.at) = (asset_no, attribute_no, profile.at)) RETURNING 1)`,
    [entries, Math.min(before, decayFrom), JSON.stringify(retainedFacts)],
  );
}

/** A run that is still RUNNING stays, since the report of its end is yet to be merged with it. */
export async function prunePipelineRuns(
  sql: Sql,
  { entries, before, retainedFacts }: Pruning,
): Promise<number> {
  const baselines = await runsForSignals(
    sql,
    entries.map((no) => ({ no, upto: before - 1 })),
  );
  const signals = baselines.flatMap((runs, index) => runs.map(({ key }) => ({ no: entries[index], key })));
  return countGone(
    sql,
    `kept AS MATERIALIZED (
       SELECT * FROM json_to_recordset($4) AS signal (no integer, key text)
       UNION SELECT pipeline_no, key FROM pipeline_report report
             JOIN ${RETAINED_FACTS} ON ("entryNo", retained.at) = (pipeline_no, report.at) WHERE pipeline_no = ANY($1)
     ), gone AS (
       DELETE FROM pipeline_run WHERE pipeline_no = ANY($1) AND at < $2 AND status <> 'RUNNING'
         AND NOT EXISTS (SELECT FROM kept WHERE (kept.no, kept.key) = (pipeline_no, pipeline_run.key))
       RETURNING pipeline_no, key
     ), reports AS (
       DELETE FROM pipeline_report WHERE pipeline_no = ANY($1) AND (pipeline_no, key) IN (SELECT * FROM gone))`,
    [entries, before, JSON.stringify(retainedFacts), JSON.stringify(signals)],
  );
}

/** A listing stays if it changed the catalog, or if it is the last of its kind, to take over should that one be retracted. */
export function pruneListings(
  sql: Sql,
  { entries, before }: Pruning,
  retained: { entryNo: number; at: Instant }[],
): Promise<number> {
  return countGone(
    sql,
    `kept AS MATERIALIZED (
       SELECT * FROM json_to_recordset($3) AS retained ("entryNo" integer, at bigint)
       UNION SELECT entry_no, max(at) FROM partial_listing WHERE entry_no = ANY($1) AND at < $2 GROUP BY entry_no, digest
     ), gone AS (
       DELETE FROM partial_listing own WHERE entry_no = ANY($1) AND at < $2
         AND NOT EXISTS (SELECT FROM kept WHERE ("entryNo", kept.at) = (entry_no, own.at)) RETURNING 1)`,
    [entries, before, JSON.stringify(retained)],
  );
}

/** Once their results are gone, these runs would seem to lack every check. The errors that they implied stay as they are. */
export async function forgetErroredSuites(sql: Sql, before: Instant): Promise<void> {
  await sql.rows("UPDATE run SET errored_suites = NULL WHERE errored_suites IS NOT NULL AND at < $1", [
    before,
  ]);
}

/** Drops the spans in which no fact is left. */
export async function pruneSpans(sql: Sql, { entries, before }: Pruning): Promise<void> {
  await sql.rows(
    `DELETE FROM run_span WHERE entry_no = ANY($1) AND last_at < $2 AND NOT EXISTS (
       SELECT FROM (
         SELECT asset_no, run_no FROM result WHERE ${OLD}
         UNION SELECT asset_no, run_no FROM profile WHERE ${OLD}
         UNION SELECT pipeline_no, run_no FROM pipeline_report WHERE pipeline_no = ANY($1)) fact
       WHERE (fact.asset_no, fact.run_no) = (entry_no, run_span.run_no))`,
    [entries, before],
  );
}

/** Makes the space of deleted rows usable again, which nothing else would do soon in the embedded database. */
export async function vacuum(dataSource: DataSource): Promise<void> {
  const tables = [
    "result",
    "profile",
    "pipeline_run",
    "pipeline_report",
    "issue",
    "run_span",
    "partial_listing",
    "check_definition",
  ];
  await dataSource.query(`VACUUM ANALYZE ${tables.map((table) => qualified(dataSource, table)).join(", ")}`);
}

async function countGone(sql: Sql, steps: string, values: unknown[]): Promise<number> {
  const [gone] = await sql.rows<{ count: number }>(`WITH ${steps} SELECT count(*) FROM gone`, values);
  return required(gone, "a count").count;
}
