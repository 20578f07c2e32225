import { Workspace } from "../ingest/catalog/workspace.js";
import { recordRun } from "../ingest/record-run.js";
import { InputError } from "../model/errors.js";
import type { ValidRun } from "../model/input/run.js";
import type { MaybePromise } from "../model/maybe-promise.js";
import type { Instant } from "../model/time.js";
import { type CatalogIndex, loadCatalogIndex } from "../store/catalog-index.js";
import type { Transaction } from "../store/store.js";
import { append } from "../model/collections.js";

interface Applied {
  /** The state that the runs leave. No other request may see it, since its revisions will be given out again. */
  catalogIndex: CatalogIndex;
  /** The numbers of the checks that got another fingerprint, by the number of their asset. */
  redefined: Map<number, number[]>;
}

/** Records the runs as an import would, in a transaction that the caller rolls back. */
export async function applyRuns(
  start: Transaction,
  runs: readonly ValidRun[],
  clockTime: Instant,
): Promise<Applied> {
  const { sql } = start;
  let { catalogIndex } = start;
  const redefined = new Map<number, number[]>();
  for (const [index, run] of runs.entries()) {
    const revision = catalogIndex.revision + 1;
    const now = Math.max(clockTime, catalogIndex.writtenAt + 1);
    const workspace = new Workspace(sql, catalogIndex.history, revision, now);
    const { newestFactAt = now } = await inRun(index, async () => {
      const written = await recordRun({ sql, workspace, revision, now, by: null, channels: [] }, run);
      if (workspace.problems.length > 0) throw new InputError(workspace.problems);
      return written;
    });
    for (const { no, edits } of workspace.dirty()) {
      for (const { checkNo, at } of edits)
        if (at > start.catalogIndex.newestAt) append(redefined, no, checkNo);
    }
    const newestAt = Math.max(catalogIndex.newestAt, now, newestFactAt);
    const state = { identity: catalogIndex.identity, revision, writtenAt: now, newestAt };
    catalogIndex = await loadCatalogIndex(sql, state, catalogIndex);
  }
  return { catalogIndex, redefined };
}

/** Says in which run each fault of the input lies. */
export async function inRun<Value>(index: number, work: () => MaybePromise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.problems.map(({ path, message }) => ({ path: `runs[${index}]${path && "."}${path}`, message })),
    );
  }
}
