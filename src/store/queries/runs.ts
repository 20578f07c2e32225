import { Any } from "typeorm";
import type { CatalogHistory } from "../../model/catalog/catalog-history.js";
import { distinct, remember } from "../../model/collections.js";
import type { Run } from "../../model/facts.js";
import type { Instant } from "../../model/time.js";
import { RunRow, RunSpanRow } from "../entities/run.js";
import type { Sql } from "../sql.js";
import type { StoredList } from "./keyset.js";

export function runsNumbered(sql: Sql, numbers: readonly number[]): Promise<RunRow[]> {
  return sql.orm((manager) => manager.findBy(RunRow, { no: Any(numbers) }));
}

/** `keys` are folded ids. */
export function runsKeyed(sql: Sql, keys: readonly string[]): Promise<RunRow[]> {
  return sql.orm((manager) => manager.findBy(RunRow, { key: Any(keys) }));
}

/** Newest first. */
export function allRuns(sql: Sql): StoredList<Run> {
  return {
    keyShape: ["number", "number"],
    keyOf: (run) => [run.at, run.no],
    page: ({ after, limit }) =>
      sql.orm((manager) =>
        manager
          .createQueryBuilder(RunRow, "run")
          .where(after ? "(run.at, run.no) < (:at, CAST(:no AS bigint))" : "true", {
            at: after?.[0],
            no: after?.[1],
          })
          .orderBy({ "run.at": "DESC", "run.no": "DESC" })
          .limit(limit)
          .getMany(),
      ),
    count: () => sql.orm((manager) => manager.count(RunRow)),
  };
}

export async function saveRun(
  sql: Sql,
  { no, ...run }: Omit<RunRow, "no"> & { no?: number },
): Promise<RunRow> {
  if (no !== undefined) {
    await sql.orm((manager) => manager.update(RunRow, { no }, run));
    return { ...run, no };
  }
  const { identifiers } = await sql.orm((manager) => manager.insert(RunRow, { ...run }));
  return { ...run, no: (identifiers[0] as Pick<RunRow, "no">).no };
}

/** Gives the time of the earliest of these facts about each entry. */
export async function extendSpans(
  sql: Sql,
  runNo: number,
  facts: { entryNo: number; at: Instant }[],
): Promise<Map<number, Instant>> {
  const spans = new Map<number, { first: Instant; last: Instant }>();
  for (const { entryNo, at } of facts) {
    const span = remember(spans, entryNo, () => ({ first: at, last: at }));
    span.first = Math.min(span.first, at);
    span.last = Math.max(span.last, at);
  }
  if (spans.size === 0) return new Map();
  await sql.rows(
    `INSERT INTO run_span (run_no, entry_no, first_at, last_at)
     SELECT $1, * FROM unnest($2::integer[], $3::bigint[], $4::bigint[])
     ON CONFLICT (run_no, entry_no) DO UPDATE
     SET first_at = least(run_span.first_at, excluded.first_at), last_at = greatest(run_span.last_at, excluded.last_at)`,
    [
      runNo,
      [...spans.keys()],
      [...spans.values()].map(({ first }) => first),
      [...spans.values()].map(({ last }) => last),
    ],
  );
  return new Map([...spans].map(([no, { first }]) => [no, first]));
}

export async function deleteSpans(sql: Sql, runNo: number): Promise<void> {
  await sql.orm((manager) => manager.delete(RunSpanRow, { runNo }));
}

/** The entries that a run has facts or observations about, and those that it may have left out. */
export async function entriesOfRun(sql: Sql, run: RunRow, catalog: CatalogHistory): Promise<number[]> {
  const named = await sql.rows<{ no: number }>(
    "SELECT entry_no AS no FROM run_span WHERE run_no = $1 UNION SELECT entry_no FROM observation WHERE run_no = $1",
    [run.no],
  );
  const ofSource = run.completeAt === null ? [] : catalog.ofSource(run.source ?? "");
  return distinct([...named, ...ofSource].map(({ no }) => no));
}
