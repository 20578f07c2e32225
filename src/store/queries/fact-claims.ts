import type { Instant } from "../../model/time.js";
import type { Dimension } from "../../model/vocabulary.js";
import type { Sql } from "../sql.js";

/** What a fact implies about the catalog. */
export interface FactClaim {
  entryNo: number;
  at: Instant;
  source: string;
  checkNo?: number;
  attributeNo?: number;
  type?: string | null;
  dimension?: Dimension | null;
  groupBy?: string | null;
}

type PackedClaim = [number, Instant, string, string | null, Dimension | null, string | null];

/** Oldest first, and only those that differ from the fact before them or have one of the entry's `breaks` in between. */
export async function factClaimsOf(
  sql: Sql,
  entries: { no: number; breaks: Instant[] }[],
): Promise<FactClaim[]> {
  const rows = await sql.rows<{ no: number; claims: PackedClaim[] | null }>(
    `SELECT wanted.no, (
       SELECT json_agg(json_build_array(check_no, at, source, type, dimension, group_by))
       FROM (
         SELECT *, claim IS DISTINCT FROM lag(claim) OVER (PARTITION BY check_no ORDER BY at, claim COLLATE "C") AS is_news
         FROM (
           SELECT check_no, result.at, coalesce(run.source, '') AS source, type, dimension, group_by,
                  ROW(width_bucket(result.at, wanted.breaks), run.source, type, dimension, group_by)::text AS claim
           FROM result JOIN run ON run.no = run_no WHERE asset_no = wanted.no) facts
       ) compared WHERE is_news) AS claims
     FROM json_to_recordset($1) AS wanted (no integer, breaks bigint[])`,
    [JSON.stringify(entries)],
  );
  return rows.flatMap(({ no: entryNo, claims }) =>
    (claims ?? []).map(([checkNo, at, source, type, dimension, groupBy]) => {
      return { entryNo, checkNo, at, source, type, dimension, groupBy };
    }),
  );
}
