import { randomUUID } from "node:crypto";
import { CatalogAsOf } from "../../model/catalog/catalog-as-of.js";
import type { ValidRun } from "../../model/input/run.js";
import { END_OF_TIME, type Instant } from "../../model/time.js";
import type { Transaction } from "../../store/store.js";
import { alignAssets } from "./assets.js";
import { alignOrigins } from "./origins.js";
import { alignTimes } from "./times.js";

/** A branch's runs, as production's next ones would be. */
export async function alignRuns(
  { sql, catalogIndex }: Transaction,
  runs: readonly ValidRun[],
  now: Instant,
): Promise<ValidRun[]> {
  const { history, newestAt } = catalogIndex;
  // With a stored run's id, a run would correct that one. A shared prefix keeps the order of ids, which breaks ties.
  const prefix = randomUUID().slice(0, 8);
  const fresh = runs.map((run) => ({
    ...run,
    id: `${prefix}:${run.id}`,
    // What an import would refuse to remove, a diff reports.
    force: true,
    results: run.results?.map((result) => ({
      ...result,
      exceptions: null,
      definition: null,
      failingRowsQuery: null,
    })),
    profiles: run.profiles?.map((profile) => ({ ...profile, frequentValues: null })),
  }));
  const onAssets = alignAssets(fresh, new CatalogAsOf(history, END_OF_TIME));
  return alignTimes(await alignOrigins(sql, onAssets, history), newestAt, now);
}
