import type { Sql } from "../sql.js";

/** Every entry that may link to an asset, or once did. It finds the number in any list, so it gives some that do not. */
export async function entriesMentioning(sql: Sql, assetNo: number): Promise<number[]> {
  const rows = await sql.rows<{ no: number }>(
    `SELECT entry_no AS no FROM source_value WHERE kind <> 'FACTS' AND body::text ~ $1
     UNION SELECT entry_no FROM declaration WHERE fields::text ~ $1`,
    [`[\\[,]\\s*("${assetNo}#|${assetNo}\\s*[\\],])`],
  );
  return rows.map(({ no }) => no);
}

interface Move {
  from: number;
  to: number;
  /** The new numbers, by the old. */
  attributes: number[];
  checks: number[];
  fingerprintOffset: number;
}

/** Moves one asset's facts, triage, comments, audit entries and alerts to another. Its issues are deleted, to be derived again. */
export async function moveFacts(
  sql: Sql,
  { from, to, attributes, checks, fingerprintOffset }: Move,
): Promise<void> {
  const attribute = (column: string): string => `attributes[${column} + 1]`;
  const check = (column: string): string => `coalesce(checks[${column} + 1], ${column})`;
  const statements = [
    // One run may have a result for both at one time. Both are kept, and the worse will stand.
    `UPDATE result own SET asset_no = target, check_no = ${check("check_no")}, fingerprint_no = CASE
       WHEN fingerprint_no > 0 THEN fingerprint_no + "offset"
       WHEN fingerprint_no = 0 AND EXISTS (
         SELECT FROM result WHERE (asset_no, check_no, at, segmented, segment, run_no) =
           (target, ${check("own.check_no")}, own.at, own.segmented, own.segment, own.run_no)) THEN -origin
       ELSE fingerprint_no END
     FROM move WHERE asset_no = origin`,
    `INSERT INTO check_definition SELECT target, digest, definition, failing_rows_query FROM check_definition, move
     WHERE asset_no = origin ON CONFLICT DO NOTHING`,
    "DELETE FROM check_definition USING move WHERE asset_no = origin",
    `DELETE FROM profile own USING move WHERE asset_no = origin AND EXISTS (
       SELECT FROM profile
       WHERE (asset_no, attribute_no, at, run_no) = (target, ${attribute("own.attribute_no")}, own.at, own.run_no))`,
    `UPDATE profile SET asset_no = target, attribute_no = ${attribute("attribute_no")} FROM move WHERE asset_no = origin`,
    `INSERT INTO run_span SELECT run_no, target, first_at, last_at FROM run_span, move WHERE entry_no = origin
     ON CONFLICT (run_no, entry_no) DO UPDATE
     SET first_at = least(run_span.first_at, excluded.first_at), last_at = greatest(run_span.last_at, excluded.last_at)`,
    "DELETE FROM run_span USING move WHERE entry_no = origin",
    "DELETE FROM issue USING move WHERE asset_no = origin",
    `INSERT INTO triage (asset_no, revision, check_no, at, changes)
     SELECT target, revision, ${check("check_no")}, at, changes FROM triage, move WHERE asset_no = origin
     ON CONFLICT DO NOTHING`,
    "DELETE FROM triage USING move WHERE asset_no = origin",
    `UPDATE issue_activity SET asset_no = target, check_no = ${check("check_no")} FROM move WHERE asset_no = origin`,
    `UPDATE audit SET entry_no = target, column_no = ${attribute("column_no")},
       attribute_no = ${attribute("attribute_no")}, check_no = ${check("check_no")}
     FROM move WHERE entry_no = origin`,
    "UPDATE audit SET reaches = array_replace(reaches, origin, target) FROM move WHERE origin = ANY (reaches)",
    "UPDATE alert SET entry_no = target FROM move WHERE entry_no = origin",
  ];
  const move = `WITH move (origin, target, attributes, checks, "offset") AS (
    VALUES ($1::integer, $2::integer, $3::integer[], $4::integer[], $5::integer))`;
  for (const statement of statements)
    await sql.rows(`${move} ${statement}`, [from, to, attributes, checks, fingerprintOffset]);
}
