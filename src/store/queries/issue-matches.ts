import { CHECK_TYPES, traitsOf } from "../../model/check-types.js";
import { distinct, groupBy } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { Instant } from "../../model/time.js";
import type { Dimension, IssueStatus } from "../../model/vocabulary.js";
import type { Sql } from "../sql.js";
import { forEach } from "./for-each.js";

/** What is left out does not narrow the list. */
export interface IssueQuery {
  assets?: number[];
  /** As `<asset>@<check>`, by number. Given these, only they count among the checks of `partOf`. */
  checks?: string[];
  partOf?: number[];
  open?: boolean | null;
  statuses?: readonly IssueStatus[] | null;
  dimensions?: readonly Dimension[] | null;
  openedFrom?: Instant | null;
  openedTo?: Instant | null;
  closedFrom?: Instant | null;
  closedTo?: Instant | null;
  assignee?: string;
  /** The assets whose unassigned issues fall to `assignee`. */
  owned?: number[];
  search?: string;
  /** The letters of `search` in each case. What PostgreSQL knows of letter case depends on the database's locale. */
  capitals?: string;
  smalls?: string;
}

const QUERY_COLUMNS = `assets integer[], checks text[], "partOf" integer[], statuses text[], dimensions text[],
  "openedFrom" bigint, "openedTo" bigint, assignee text, owned integer[], search text, capitals text, smalls text,
  "closedFrom" bigint, "closedTo" bigint, after json`;

export function searchFor(text: string): IssueQuery {
  const search = fold(text);
  const capitals = distinct([...text, ...search.toUpperCase()]).filter(
    (letter) => fold(letter) !== letter && fold(letter).length === letter.length,
  );
  return { search, capitals: capitals.join(""), smalls: capitals.map(fold).join("") };
}

const CURRENT_CHECKS = `quality_check JOIN check_version version
  ON (version.asset_no, check_no) = (quality_check.asset_no, quality_check.no) AND version.valid_to IS NULL`;

const DIMENSION_OF_TYPE = JSON.stringify(
  Object.fromEntries(Object.entries(CHECK_TYPES).map(([type, { dimension }]) => [type, dimension])),
);

/** Each check's dimension, with the defaults that `layoutAt` gives it. */
export const CHECK_DIMENSIONS = `
  SELECT version.asset_no, check_no, coalesce(
    dimension, '${DIMENSION_OF_TYPE}'::jsonb ->> lower(coalesce(type, key) COLLATE "C"), '${traitsOf("").dimension}') AS dimension
  FROM ${CURRENT_CHECKS}`;

const hasSearch = (text: string): string =>
  `strpos(translate(${text}, wanted.capitals, wanted.smalls), wanted.search) > 0`;

const CHECKS_FOUND = `
  SELECT version.asset_no, check_no FROM ${CURRENT_CHECKS}
  JOIN asset ON asset.no = version.asset_no
  LEFT JOIN asset_version ON asset_version.asset_no = asset.no AND asset_version.valid_to IS NULL
  LEFT JOIN attribute ON (attribute.asset_no, attribute.no) = (asset.no, attribute_no)
  LEFT JOIN attribute parent ON (parent.asset_no, parent.no) = (asset.no, attribute.parent_no)
  WHERE ${hasSearch("concat_ws('#', asset.id, parent.name, attribute.name) || '@' || key")}
    OR ${hasSearch("version.name")} OR ${hasSearch("asset_version.name")}`;

/** PostgreSQL hashes a subquery, where `= ANY` would walk through the array for each row. */
const among = (array: string): string => `IN (SELECT unnest(wanted.${array}))`;

const CHECK_AS_NUMBER = "(asset_no::bigint << 32 | check_no)";

/** Finds the checks once and hashes them. As a join, a page might look up the check of every issue instead. */
const ofChecks = (checks: string): string =>
  `(${CHECK_AS_NUMBER} IN (SELECT unnest(ARRAY(SELECT ${CHECK_AS_NUMBER} FROM ${checks})))) IS TRUE`;

const CONDITIONS: [keyof IssueQuery, string][] = [
  ["assets", "asset_no = ANY (wanted.assets)"],
  ["partOf", `(asset_no NOT ${among('"partOf"')} OR asset_no || '@' || check_no ${among("checks")})`],
  ["statuses", "status = ANY (wanted.statuses)"],
  ["dimensions", ofChecks(`(${CHECK_DIMENSIONS}) checks WHERE dimension = ANY (wanted.dimensions)`)],
  // Negated, as in the indexes that pages are read from.
  ["openedFrom", `-opened_at <= -wanted."openedFrom"`],
  ["openedTo", `-opened_at >= -wanted."openedTo"`],
  ["closedFrom", `closed_at >= wanted."closedFrom"`],
  ["closedTo", `closed_at <= wanted."closedTo"`],
  ["assignee", `coalesce(lower(issue.assignee) = lower(wanted.assignee), asset_no ${among("owned")})`],
  ["search", `(${ofChecks(`(${CHECKS_FOUND}) checks`)} OR ${hasSearch("note")})`],
];

/** Only the conditions that a query has, so that the planner can choose an index for them. */
function conditionsOf(query: IssueQuery): string {
  const conditions = CONDITIONS.filter(([field]) => query[field] != null).map(([, condition]) => condition);
  if (query.open != null) conditions.push(query.open ? "closed_at IS NULL" : "closed_at IS NOT NULL");
  return ["NOT draft", ...conditions].join(" AND ");
}

/** Answers a subquery over the issues that each query matches. Those whose SQL is the same share one statement. */
export async function forEachQuery<Query extends IssueQuery, Answer>(
  sql: Sql,
  queries: readonly Query[],
  subqueryOf: (matches: string, query: Query) => string,
): Promise<Answer[]> {
  const answers = new Map<Query, Answer | undefined>();
  for (const [subquery, alike] of groupBy(queries, (query) => subqueryOf(conditionsOf(query), query))) {
    const found = await forEach<Answer>(sql, alike, QUERY_COLUMNS, subquery);
    alike.forEach((query, index) => answers.set(query, found[index]));
  }
  return queries.map((query) => answers.get(query) as Answer);
}
