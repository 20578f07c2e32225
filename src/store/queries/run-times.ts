import type { Instant } from "../../model/time.js";
import type { Sql } from "../sql.js";
import { forEach } from "./for-each.js";

/** A pipeline, or assets, or some checks of one asset, by number. */
export interface RunScope {
  pipeline?: number;
  assets?: number[];
  checks?: number[];
}

/** A run's time here is no earlier than its facts, so that the score at it shows them. */
const OF_ASSETS = `
  SELECT greatest(run.at, max(span.last_at)) AS at FROM run_span span JOIN run ON run.no = span.run_no
  WHERE span.entry_no = ANY (wanted.assets) AND (wanted.checks IS NULL OR EXISTS (
    SELECT FROM result WHERE asset_no = span.entry_no AND check_no = ANY (wanted.checks)
      AND result.at BETWEEN span.first_at AND span.last_at AND result.run_no = span.run_no OFFSET 0))
  GROUP BY run.no`;

const OF_PIPELINE = `
  SELECT at FROM pipeline_run WHERE pipeline_no = wanted.pipeline AND status IN ('SUCCEEDED', 'FAILED')`;

/** For each scope, the distinct times of its last runs, oldest first. */
export function runTimes(
  sql: Sql,
  wanted: readonly (RunScope & { until: Instant; last: number })[],
): Promise<Instant[][]> {
  return forEach(
    sql,
    wanted,
    "pipeline integer, assets integer[], checks integer[], until bigint, last integer",
    `SELECT coalesce(json_agg(at ORDER BY at), '[]') FROM (
       SELECT at FROM (${OF_ASSETS} UNION ${OF_PIPELINE}) runs
       WHERE at <= wanted.until ORDER BY at DESC LIMIT wanted.last) times`,
  );
}
