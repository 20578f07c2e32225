import type { Instant } from "../../model/time.js";
import type { Dimension } from "../../model/vocabulary.js";
import type { Sql } from "../sql.js";

/** What a fact implies about the catalog. */
export interface FactClaim {
  entryNo: number;
  at: Instant;
  /** Where it is not that of the run being recorded. */
  source?: string;
  checkNo?: number;
  attributeNo?: number;
  type?: string | null;
  dimension?: Dimension | null;
  groupBy?: string | null;
}

type PackedClaim = [
  number | null,
  number | null,
  Instant,
  string,
  string | null,
  Dimension | null,
  string | null,
];

const FACTS = `
  SELECT run_no, at, check_no, NULL::integer AS attribute_no, type, dimension, group_by FROM result WHERE asset_no = wanted.no
  UNION ALL SELECT run_no, at, NULL, attribute_no, NULL, NULL, NULL FROM profile WHERE asset_no = wanted.no
  UNION ALL SELECT run_no, at, NULL, NULL, NULL, NULL, NULL FROM pipeline_report WHERE pipeline_no = wanted.no`;

/** Oldest first, and only those that differ from the fact before them or have one of the entry's `breaks` in between. */
export async function factClaimsOf(
  sql: Sql,
  entries: { no: number; breaks: Instant[] }[],
): Promise<FactClaim[]> {
  const rows = await sql.rows<{ no: number; claims: PackedClaim[] | null }>(
    `SELECT wanted.no, (
       SELECT json_agg(json_build_array(check_no, attribute_no, at, source, type, dimension, group_by))
       FROM (
         SELECT *, claim IS DISTINCT FROM
           lag(claim) OVER (PARTITION BY check_no, attribute_no ORDER BY at, claim COLLATE "C") AS is_news
         FROM (
           SELECT fact.*, coalesce(run.source, '') AS source,
                  ROW(width_bucket(fact.at, wanted.breaks), run.source, type, dimension, group_by)::text AS claim
           FROM (${FACTS}) fact JOIN run ON run.no = run_no) facts
       ) compared WHERE is_news) AS claims
     FROM json_to_recordset($1) AS wanted (no integer, breaks bigint[])`,
    [JSON.stringify(entries)],
  );
  return rows.flatMap(({ no: entryNo, claims }) =>
    (claims ?? []).map(([checkNo, attributeNo, at, source, type, dimension, groupBy]) => {
      return {
        entryNo,
        checkNo: checkNo ?? undefined,
        attributeNo: attributeNo ?? undefined,
        at,
        source,
        type,
        dimension,
        groupBy,
      };
    }),
  );
}
