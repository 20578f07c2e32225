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
