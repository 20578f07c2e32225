import { createHash } from "node:crypto";
import { distinct } from "../../model/collections.js";
import type { Instant } from "../../model/time.js";
import type { Sql } from "../sql.js";

export interface StoredObservation {
  entryNo: number;
  runKey: string;
  source: string;
  at: Instant;
  complete: boolean;
  body: object;
}

/** Each description is read once, however many runs repeated it. */
export async function observationsOf(sql: Sql, entries: number[]): Promise<StoredObservation[]> {
  const rows = await sql.rows<Omit<StoredObservation, "body"> & { digest: string }>(
    `SELECT entry_no AS "entryNo", run.key AS "runKey", coalesce(run.source, '') AS source, observation.at,
            observation.at IS NOT DISTINCT FROM run.complete_at AS complete, digest
     FROM observation JOIN run ON run.no = run_no WHERE entry_no = ANY($1)`,
    [entries],
  );
  const descriptions = await sql.rows<{ digest: string; body: object }>(
    "SELECT digest, body FROM description WHERE digest = ANY($1)",
    [distinct(rows.map(({ digest }) => digest))],
  );
  const bodies = new Map(descriptions.map(({ digest, body }) => [digest, body]));
  return rows.map((row) => ({ ...row, body: bodies.get(row.digest) ?? {} }));
}

/** As the observations that they are of any entry they leave out: complete, and empty. */
export function completeRunsOf(sql: Sql, sources: string[]): Promise<Omit<StoredObservation, "entryNo">[]> {
  return sql.rows(
    `SELECT key AS "runKey", coalesce(source, '') AS source, complete_at AS at, true AS complete, '{}'::json AS body
     FROM run WHERE complete_at IS NOT NULL AND coalesce(source, '') = ANY($1)`,
    [sources],
  );
}

export function observationsInRun(
  sql: Sql,
  runNo: number,
  onlyEntries: number[] | null,
): Promise<Pick<StoredObservation, "entryNo" | "at" | "body">[]> {
  return sql.rows(
    `SELECT entry_no AS "entryNo", at, body FROM observation JOIN description USING (digest)
     WHERE run_no = $1 AND ($2::integer[] IS NULL OR entry_no = ANY($2))`,
    [runNo, onlyEntries],
  );
}

interface Replacement {
  runNo: number;
  at: Instant;
  obsolete: { entryNo: number; at: Instant }[];
  fresh: Map<number, object>;
}

export async function replaceObservations(
  sql: Sql,
  { runNo, at, obsolete, fresh }: Replacement,
): Promise<void> {
  if (obsolete.length > 0) {
    await sql.rows(
      `DELETE FROM observation WHERE run_no = $1 AND (entry_no, at) IN (SELECT * FROM unnest($2::integer[], $3::bigint[]))`,
      [runNo, obsolete.map((one) => one.entryNo), obsolete.map((one) => one.at)],
    );
  }
  if (fresh.size === 0) return;
  const bodies = [...fresh.values()].map((body) => JSON.stringify(body));
  await sql.rows(
    `WITH sent AS (SELECT * FROM unnest($3::integer[], $4::text[], $5::json[]) AS sent (entry_no, digest, body)),
          described AS (INSERT INTO description (digest, body) SELECT digest, body FROM sent ON CONFLICT DO NOTHING)
     INSERT INTO observation (entry_no, run_no, at, digest) SELECT entry_no, $1, $2, digest FROM sent`,
    [
      runNo,
      at,
      [...fresh.keys()],
      bodies.map((body) => createHash("sha256").update(body).digest("base64")),
      bodies,
    ],
  );
}

export async function deleteObservations(sql: Sql, runNo: number): Promise<void> {
  await sql.rows("DELETE FROM observation WHERE run_no = $1", [runNo]);
}
