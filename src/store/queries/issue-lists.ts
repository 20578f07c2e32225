import type { Issue, RecordException } from "../../model/facts.js";
import type { Instant } from "../../model/time.js";
import type { IssueStatus } from "../../model/vocabulary.js";
import type { Sql } from "../sql.js";
import { afterNumber, afterText, forEach, NO_LATER_THAN_AFTER, pageOfEach } from "./for-each.js";
import type { PageWanted } from "./keyset.js";

export const ISSUE_COLUMNS = `asset_no AS "assetNo", check_no AS "checkNo", opened_at AS "openedAt",
  closed_at AS "closedAt", status, assignee, note`;

/** What is left out does not narrow the list. */
export interface IssueQuery {
  assets?: number[];
  /** As `<asset>@<check>`, by number. Given these, only they count among the checks of `partOf`. */
  checks?: string[];
  partOf?: number[];
  open?: boolean | null;
  statuses?: readonly IssueStatus[] | null;
  spanning?: Instant;
  assignee?: string;
  /** The assets whose unassigned issues fall to `assignee`. */
  owned?: number[];
}

const QUERY_COLUMNS = `assets integer[], checks text[], "partOf" integer[], open boolean, statuses text[],
  spanning bigint, assignee text, owned integer[]`;

const MATCHES = `NOT draft
  AND (wanted."partOf" IS NULL OR asset_no <> ALL (wanted."partOf") OR asset_no || '@' || check_no = ANY (wanted.checks))
  AND (wanted.open IS NULL OR wanted.open = (closed_at IS NULL))
  AND (wanted.statuses IS NULL OR status = ANY (wanted.statuses))
  AND (wanted.spanning IS NULL OR int8range(opened_at, closed_at) @> wanted.spanning)
  AND (wanted.assignee IS NULL OR coalesce(lower(issue.assignee) = lower(wanted.assignee), asset_no = ANY (wanted.owned)))`;

/** Two branches, of which one runs, so that each can use its own index. */
function matching(rest: string, columns: string): string {
  return `SELECT * FROM (
    (SELECT ${columns} FROM issue WHERE wanted.assets IS NULL AND ${MATCHES} ${rest})
    UNION ALL (SELECT ${columns} FROM issue WHERE asset_no = ANY (wanted.assets) AND ${MATCHES} ${rest})) found`;
}

/** Newest first. */
export function pagesOfIssues(sql: Sql, wanted: readonly (IssueQuery & PageWanted)[]): Promise<Issue[][]> {
  const order = `ORDER BY "openedAt" DESC, "assetNo", "checkNo"`;
  const page = `AND opened_at ${NO_LATER_THAN_AFTER} AND (wanted.after IS NULL OR opened_at < ${afterNumber(0)}
    OR (asset_no, check_no) > (${afterNumber(1)}, ${afterNumber(2)})) ${order} LIMIT wanted."limit"`;
  return pageOfEach(sql, wanted, QUERY_COLUMNS, `${matching(page, ISSUE_COLUMNS)} ${order}`);
}

export function countsOfIssues(sql: Sql, wanted: readonly IssueQuery[]): Promise<number[]> {
  return forEach(sql, wanted, QUERY_COLUMNS, `SELECT count(*) FROM (${matching("", "1")}) counted`);
}

type IssueSpan = Pick<Issue, "assetNo" | "checkNo" | "openedAt" | "closedAt">;

export interface IssueException extends RecordException {
  at: Instant;
  segment: string;
  position: number;
}

const SPAN_COLUMNS = `"assetNo" integer, "checkNo" integer, "openedAt" bigint, "closedAt" bigint`;

const IN_SPAN = `asset_no = wanted."assetNo" AND check_no = wanted."checkNo" AND NOT superseded
  AND at >= wanted."openedAt" AND at < coalesce(wanted."closedAt", ${Number.MAX_SAFE_INTEGER})`;

/** Those of the newest result first. */
export function pagesOfExceptions(
  sql: Sql,
  wanted: readonly (IssueSpan & PageWanted)[],
): Promise<IssueException[][]> {
  const segment = `(segmented::text || segment) COLLATE "C"`;
  return pageOfEach(
    sql,
    wanted,
    SPAN_COLUMNS,
    `SELECT at, ${segment} AS segment, position, item ->> 'key' AS key, item -> 'record' AS record
     FROM result, json_array_elements(exceptions) WITH ORDINALITY listed (item, position)
     WHERE ${IN_SPAN} AND at ${NO_LATER_THAN_AFTER}
       AND (wanted.after IS NULL OR at < ${afterNumber(0)} OR (${segment}, position) > (${afterText(1)}, ${afterNumber(2)}))
     ORDER BY at DESC, 2, position`,
  );
}

export function countsOfExceptions(sql: Sql, wanted: readonly IssueSpan[]): Promise<number[]> {
  return forEach(
    sql,
    wanted,
    SPAN_COLUMNS,
    `SELECT coalesce(sum(json_array_length(exceptions)), 0) FROM result WHERE ${IN_SPAN}`,
  );
}
