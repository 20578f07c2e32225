import type { Contents, EntryKind } from "../../model/catalog/entry.js";
import { chunksOf } from "../../model/collections.js";
import { BEGINNING } from "../../model/time.js";
import type { Sql } from "../sql.js";
import { arraysOf, type Columns, unnested } from "./columns.js";
import { type PackedResult, effectiveResults } from "./result-rows.js";

export interface StoredEntry {
  no: number;
  kind: EntryKind;
  id: string;
  head: object;
  contents: Contents;
  ledger: object;
}

const ENTRIES_PER_STATEMENT = 500;

const COLUMNS: Columns<StoredEntry> = {
  no: ["integer", (entry) => entry.no],
  kind: ["text", (entry) => entry.kind],
  id: ["text", (entry) => entry.id],
  head: ["json", (entry) => JSON.stringify(entry.head)],
  contents: ["json", (entry) => JSON.stringify(entry.contents)],
  check_count: ["integer", (entry) => entry.contents.checks.length],
  ledger: ["json", (entry) => JSON.stringify(entry.ledger)],
};

export function loadEntries(
  sql: Sql,
  numbers: number[],
): Promise<Pick<StoredEntry, "no" | "contents" | "ledger">[]> {
  return sql.rows("SELECT no, contents, ledger FROM entry WHERE no = ANY($1)", [numbers]);
}

export async function saveEntries(sql: Sql, entries: StoredEntry[], revision: number): Promise<void> {
  const { names, rows } = unnested(COLUMNS, 2);
  for (const chunk of chunksOf(entries, ENTRIES_PER_STATEMENT)) {
    await sql.rows(
      `INSERT INTO entry (revision, catalog_revision, ${names}) SELECT $1, $1, * FROM ${rows}
       ON CONFLICT (no) DO UPDATE SET (revision, catalog_revision, head, contents, check_count, ledger) =
         ($1, $1, excluded.head, excluded.contents, excluded.check_count, excluded.ledger)`,
      [revision, ...arraysOf(COLUMNS, chunk)],
    );
  }
}

export async function streamLatest(
  sql: Sql,
  numbers: number[],
  use: (no: number, latest: PackedResult[]) => void,
): Promise<void> {
  if (numbers.length === 0) return;
  await sql.each<{ no: number; latest: PackedResult[] | null }>(
    "SELECT no, latest FROM entry WHERE no = ANY($1)",
    [numbers],
    ({ no, latest }) => use(no, latest ?? []),
  );
}

/** `latest` holds each entry's list as JSON. */
export async function saveLatest(sql: Sql, latest: Map<number, string>, revision: number): Promise<void> {
  const columns: Columns<[number, string]> = {
    no: ["integer", ([no]) => no],
    latest: ["json", ([, json]) => json],
  };
  for (const chunk of chunksOf([...latest], ENTRIES_PER_STATEMENT)) {
    await sql.rows(
      `UPDATE entry SET revision = $1, latest = sent.latest FROM ${unnested(columns, 2).rows} WHERE entry.no = sent.no`,
      [revision, ...arraysOf(columns, chunk)],
    );
  }
}

export async function refreshLatest(sql: Sql, numbers: number[], revision: number): Promise<void> {
  const allTime = `SELECT ${BEGINNING}::bigint AS after, ${Number.MAX_SAFE_INTEGER} AS upto`;
  await sql.rows(
    `UPDATE entry SET revision = $2, latest = (${effectiveResults(allTime)}) WHERE no = ANY($1)`,
    [numbers, revision],
  );
}
