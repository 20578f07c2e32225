import type { Instant } from "../../model/time.js";
import { DISMISSED } from "../../model/vocabulary.js";
import type { Sql } from "../sql.js";
import { forEach } from "./for-each.js";
import type { CheckRef } from "./result-lists.js";

export interface LiveIssue extends CheckRef {
  openedAt: Instant;
  /** When the check's issue before this one closed. */
  previousEnd: Instant | null;
}

/** For each asset, the issues that are open and not dismissed. */
export function liveIssuesOf(sql: Sql, assets: readonly number[]): Promise<LiveIssue[][]> {
  return forEach(
    sql,
    assets.map((no) => ({ no })),
    "no integer",
    `SELECT coalesce(json_agg(live), '[]') FROM (
       SELECT asset_no AS "assetNo", check_no AS "checkNo", opened_at AS "openedAt",
              (SELECT max(closed_at) FROM issue earlier
               WHERE (earlier.asset_no, earlier.check_no) = (issue.asset_no, issue.check_no)) AS "previousEnd"
       FROM issue WHERE asset_no = wanted.no AND closed_at IS NULL AND NOT draft
         AND status <> ALL ('{${DISMISSED.join()}}') ORDER BY check_no) live`,
  );
}

interface Measured {
  at: Instant;
  segment: string | null;
  value: number;
}

/** For each check, the values of the last `times` times at which it had one, newest first. */
export function recentValuesOf(
  sql: Sql,
  checks: readonly (CheckRef & { times: number })[],
): Promise<Measured[][]> {
  const values = `result WHERE asset_no = wanted."assetNo" AND check_no = wanted."checkNo"
    AND value IS NOT NULL AND NOT superseded`;
  return forEach(
    sql,
    checks,
    `"assetNo" integer, "checkNo" integer, times integer`,
    `SELECT coalesce(json_agg(measured ORDER BY at DESC, segment), '[]') FROM (
       SELECT at, CASE WHEN segmented THEN segment END AS segment, value FROM ${values} AND at >= (
         SELECT min(at) FROM (SELECT DISTINCT at FROM ${values} ORDER BY at DESC LIMIT wanted.times) recent)) measured`,
  );
}

/** For each set of assets, the times of the first and the last fact about them in the run that has their newest. */
export function newestSpansOf(sql: Sql, sets: readonly number[][]): Promise<(Instant[] | null)[]> {
  return forEach(
    sql,
    sets.map((assets) => ({ assets })),
    "assets integer[]",
    `SELECT json_build_array(
       (SELECT min(first_at) FROM run_span WHERE run_no = newest.run_no AND entry_no = ANY (wanted.assets)), last_at)
     FROM (
       SELECT span.* FROM unnest(wanted.assets) asset (no), LATERAL (
         SELECT run_no, last_at FROM run_span WHERE entry_no = asset.no ORDER BY last_at DESC LIMIT 1) span
       ORDER BY last_at DESC LIMIT 1) newest`,
  );
}
