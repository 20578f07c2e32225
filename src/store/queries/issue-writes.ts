import type { Issue, Result, Triage } from "../../model/facts.js";
import type { Instant } from "../../model/time.js";
import { TriageRow } from "../entities/issue.js";
import { IMPERFECT } from "../entities/result.js";
import type { Sql } from "../sql.js";
import { arraysOf, type Columns, unnested } from "./columns.js";
import { ISSUE_COLUMNS } from "./issue-lists.js";
import { packed, type PackedResult, unpack } from "./result-rows.js";

export interface StoredIssue extends Issue {
  draft: boolean;
}

/** All that an asset's issues from some time on depend on, apart from its catalog. */
export interface Troubles {
  no: number;
  /** Those that had not closed before that time. */
  issues: StoredIssue[];
  /** Since then, of the checks that have such an issue or may have failed. */
  results: Result[];
  /** Oldest first. */
  triage: Triage[];
}

const MAY_FAIL = `${IMPERFECT} AND (outcome IS NULL OR outcome NOT IN ('PASS', 'SKIPPED'))`;
const UNFINISHED = `issue WHERE asset_no = wanted.no AND (closed_at IS NULL OR closed_at >= wanted.since)`;
const SINCE = `result WHERE asset_no = wanted.no AND at >= wanted.since AND NOT superseded`;

export function streamTroubles(
  sql: Sql,
  wanted: { no: number; since: Instant }[],
  use: (troubles: Troubles) => void,
): Promise<void> {
  return sql.each<Omit<Troubles, "results"> & { results: PackedResult[] }>(
    `SELECT no,
       (SELECT coalesce(json_agg(found), '[]') FROM (SELECT ${ISSUE_COLUMNS}, draft FROM ${UNFINISHED}) found) AS issues,
       (SELECT coalesce(json_agg(${packed("result")}), '[]') FROM ${SINCE} AND check_no = ANY (ARRAY(
          SELECT check_no FROM ${SINCE} AND ${MAY_FAIL} UNION SELECT check_no FROM ${UNFINISHED}))) AS results,
       (SELECT coalesce(json_agg(json_build_object('checkNo', check_no, 'at', at, 'changes', changes) ORDER BY revision), '[]')
        FROM triage WHERE asset_no = wanted.no) AS triage
     FROM json_to_recordset($1) AS wanted (no integer, since bigint)`,
    [JSON.stringify(wanted)],
    (row) => use({ ...row, results: row.results.map((result) => unpack(row.no, result)) }),
  );
}

const IDENTITY: Columns<Issue> = {
  asset_no: ["integer", (issue) => issue.assetNo],
  check_no: ["integer", (issue) => issue.checkNo],
  opened_at: ["bigint", (issue) => issue.openedAt],
};

const COLUMNS: Columns<StoredIssue> = {
  ...IDENTITY,
  closed_at: ["bigint", (issue) => issue.closedAt],
  draft: ["boolean", (issue) => issue.draft],
  status: ["text", (issue) => issue.status],
  assignee: ["text", (issue) => issue.assignee],
  note: ["text", (issue) => issue.note],
};

export async function replaceIssues(sql: Sql, obsolete: Issue[], fresh: StoredIssue[]): Promise<void> {
  if (obsolete.length > 0) {
    const { names, rows } = unnested(IDENTITY);
    await sql.rows(
      `DELETE FROM issue WHERE (${names}) IN (SELECT * FROM ${rows})`,
      arraysOf(IDENTITY, obsolete),
    );
  }
  if (fresh.length > 0) {
    const { names, rows } = unnested(COLUMNS);
    await sql.rows(`INSERT INTO issue (${names}) SELECT * FROM ${rows}`, arraysOf(COLUMNS, fresh));
  }
}

export async function saveTriage(sql: Sql, triage: TriageRow): Promise<void> {
  await sql.orm((manager) => manager.insert(TriageRow, triage));
}
