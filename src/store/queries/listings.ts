import type { Description } from "../../model/catalog/fields.js";
import { compare } from "../../model/collections.js";
import type { Instant } from "../../model/time.js";
import type { RunRow } from "../entities/run.js";
import type { CompleteListingRow, PartialListingRow } from "../entities/source-value.js";
import type { Sql } from "../sql.js";

/** When a run listed something. Runs of one source and time take effect in the order of their keys. */
export interface Occurrence {
  at: Instant;
  runKey: string;
}

export function inOrderOfRuns(a: Occurrence, b: Occurrence): number {
  return a.at - b.at || compare(a.runKey, b.runKey);
}

export type ListingRange = Omit<CompleteListingRow, "value" | "run">;

export function startOf({ validFrom, runKey }: ListingRange): Occurrence {
  return { at: validFrom, runKey };
}

/** Oldest first. Without a source, those of all. */
export async function rangesOf(sql: Sql, entries: number[], source?: string): Promise<ListingRange[]> {
  const ranges = await sql.rows<ListingRange>(
    `SELECT entry_no AS "entryNo", source, valid_from AS "validFrom", valid_to AS "validTo", run_key AS "runKey", digest
     FROM complete_listing WHERE entry_no = ANY($1) AND ($2::text IS NULL OR source = $2)`,
    [entries, source],
  );
  return ranges.sort((a, b) => inOrderOfRuns(startOf(a), startOf(b)));
}

/** The next complete run of a source, other than the one at `after`. */
export async function nextCompleteRun(
  sql: Sql,
  source: string,
  after: Occurrence,
): Promise<Occurrence | undefined> {
  const runs = `SELECT complete_at AS at, key AS "runKey" FROM run WHERE coalesce(source, '') = $1 AND key <> $3`;
  const found = await sql.rows<Occurrence>(
    `(${runs} AND complete_at = $2) UNION ALL (${runs} AND complete_at > $2 ORDER BY complete_at FETCH FIRST ROW WITH TIES)`,
    [source, after.at, after.runKey],
  );
  return found.sort(inOrderOfRuns).find((run) => inOrderOfRuns(run, after) > 0);
}

export interface Listing {
  entryNo: number;
  at: Instant;
  digest: string;
  body: Description;
}

export function partialListingsOf(sql: Sql, run: RunRow, onlyEntries: number[] | null): Promise<Listing[]> {
  return sql.rows(
    `SELECT entry_no AS "entryNo", at, digest, body FROM partial_listing JOIN source_value USING (entry_no, digest)
     WHERE run_no = $1 AND ($2::integer[] IS NULL OR entry_no = ANY($2))`,
    [run.no, onlyEntries],
  );
}

/** The bodies of these stored values, in their order. */
export function bodiesOf(sql: Sql, wanted: Omit<Listing, "body">[]): Promise<Listing[]> {
  return sql.rows(
    `SELECT wanted.*, (SELECT body FROM source_value WHERE (entry_no, digest) = (wanted."entryNo", wanted.digest)) AS body
     FROM json_to_recordset($1) AS wanted ("entryNo" integer, at bigint, digest text)`,
    [JSON.stringify(wanted)],
  );
}

export function partialListingsOfEntries(
  sql: Sql,
  entries: number[],
): Promise<Omit<PartialListingRow, "value" | "run">[]> {
  return sql.rows(
    `SELECT run_no AS "runNo", entry_no AS "entryNo", at, digest FROM partial_listing WHERE entry_no = ANY($1)`,
    [entries],
  );
}
