import type { Sql } from "../sql.js";
import { CHECK_DIMENSIONS, forEachQuery, type IssueQuery } from "./issue-matches.js";

export function countsOfIssues(sql: Sql, wanted: readonly IssueQuery[]): Promise<number[]> {
  return forEachQuery(sql, wanted, (matches) => `SELECT count(*) FROM issue WHERE ${matches}`);
}

/** A count under a key, or under an asset whose place in the catalog decides the key. */
export interface IssueTally {
  key?: string | null;
  assetNo?: number | null;
  count: number;
}

const TALLIES = {
  status: (matches) => `SELECT status AS key, count(*) FROM issue WHERE ${matches} GROUP BY 1`,
  asset: (matches) => `SELECT asset_no AS "assetNo", count(*) FROM issue WHERE ${matches} GROUP BY 1`,
  assignee: (matches) => `
    SELECT issue.assignee AS key, CASE WHEN issue.assignee IS NULL THEN asset_no END AS "assetNo", count(*)
    FROM issue WHERE ${matches} GROUP BY 1, 2`,
  dimension: (matches) => `
    SELECT dimension AS key, sum(count) AS count
    FROM (SELECT asset_no, check_no, count(*) FROM issue WHERE ${matches} GROUP BY 1, 2) counted
    JOIN (${CHECK_DIMENSIONS}) checks USING (asset_no, check_no) GROUP BY 1`,
} satisfies Record<string, (matches: string) => string>;

export type TallyKind = keyof typeof TALLIES;

export function talliesOfIssues(
  sql: Sql,
  wanted: readonly (IssueQuery & { by: TallyKind })[],
): Promise<IssueTally[][]> {
  return forEachQuery(
    sql,
    wanted,
    (matches, { by }) => `SELECT coalesce(json_agg(tally), '[]') FROM (${TALLIES[by](matches)}) tally`,
  );
}

/** In milliseconds, and null where none has closed. */
export function medianTimesToClose(sql: Sql, wanted: readonly IssueQuery[]): Promise<(number | null)[]> {
  return forEachQuery(
    sql,
    wanted,
    (matches) =>
      `SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY closed_at - opened_at) FROM issue WHERE ${matches}`,
  );
}
