import type { Instant } from "../../model/time.js";
import type { SourceValueKind } from "../entities/source-value.js";
import type { Sql } from "../sql.js";
import { forEach } from "./for-each.js";
import { inOrderOfRuns, type Occurrence } from "./listings.js";
import type { FactSubject } from "./source-values.js";

/** Something that a source has said about an entry, perhaps many times. */
export interface Said {
  kind: SourceValueKind;
  entryNo: number;
  source: string;
  /** For PARTIAL. */
  digest?: string;
  /** For FACTS. With a fingerprint, it also has the check under which the results are stored. */
  subject?: FactSubject;
}

/** Asks for the first `times` distinct times, from `from` to `until`, at which it was said. */
export interface OccurrenceQuery extends Said {
  from: Instant;
  until: Instant;
  times: number;
}

const DURING = `BETWEEN wanted."from" AND wanted.until`;

const listed = (query: string): string => `(
  SELECT json_agg(json_build_array(at, key)) FROM (${query} ORDER BY 1 FETCH FIRST (wanted.times) ROWS WITH TIES) found)`;

const reported = (table: string, condition: string): string => `(
  SELECT json_agg(json_build_array(at, '')) FROM (
    SELECT DISTINCT at FROM ${table} WHERE ${condition} AND at ${DURING}
      AND (SELECT coalesce(source, '') FROM run WHERE no = run_no) = wanted.source
    ORDER BY at LIMIT wanted.times) found)`;

const RESULTS = reported(
  "result",
  `asset_no = wanted."entryNo" AND check_no = (subject ->> 0)::integer AND implied IS NULL
   AND greatest(fingerprint_no, 0) = coalesce((subject ->> 5)::integer, 0)
   AND (type, dimension, group_by) IS NOT DISTINCT FROM (subject ->> 2, subject ->> 3, subject ->> 4)`,
);

const OCCURRENCES = `SELECT CASE
  WHEN kind = 'COMPLETE' THEN ${listed(
    `SELECT complete_at AS at, key FROM run WHERE coalesce(source, '') = wanted.source AND complete_at ${DURING}`,
  )}
  WHEN kind = 'PARTIAL' THEN ${listed(
    `SELECT at, (SELECT key FROM run WHERE no = run_no) AS key FROM partial_listing
     WHERE (entry_no, digest) = (wanted."entryNo", wanted.digest) AND at ${DURING}`,
  )}
  WHEN subject ->> 0 IS NOT NULL THEN ${RESULTS}
  WHEN subject ->> 1 IS NOT NULL
    THEN ${reported("profile", `asset_no = wanted."entryNo" AND attribute_no = (subject ->> 1)::integer`)}
  ELSE ${reported("pipeline_report", `pipeline_no = wanted."entryNo"`)} END`;

/** Oldest first for each query, which takes one probe of an index. Facts have no run key. */
export async function occurrencesOf(sql: Sql, queries: OccurrenceQuery[]): Promise<Occurrence[][]> {
  const answers = await forEach<[Instant, string][] | null>(
    sql,
    queries,
    `kind text, "entryNo" integer, source text, digest text, subject json, "from" bigint, until bigint, times integer`,
    OCCURRENCES,
  );
  return answers.map((rows) => (rows ?? []).map(([at, runKey]) => ({ at, runKey })).sort(inOrderOfRuns));
}
