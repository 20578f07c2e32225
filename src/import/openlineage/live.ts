import { groupBy, remember, required } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import type { MergedRun, RunState } from "../../model/run-state.js";
import type { ImportOptions } from "../format.js";
import { digest } from "../values.js";
import type { LineageEvent } from "./event.js";
import { jobBatch } from "./job-batch.js";
import { JobRun, runKeyOf } from "./job-run.js";

const MAX_STATE_MEGABYTES = 64;

export function stateKeyOf(event: LineageEvent): string {
  return digest(runKeyOf(event));
}

/**
 * Joins events of one job to the earlier ones of their runs. A run stays in the write that first held it, so that
 * its results are corrected in place and are retracted together. `later` has the events that belong to other writes.
 */
export function mergeEvents(
  events: readonly LineageEvent[],
  stored: ReadonlyMap<string, RunState>,
  options: ImportOptions,
): MergedRun & { later: LineageEvent[][] } {
  const oldestFirst = events.toSorted((a, b) => a.at - b.at);
  const [first, ...later] = groupBy(oldestFirst, (event) => stored.get(stateKeyOf(event))?.runId);
  const [runId, own] = required(first, "an event to merge");
  const runs = new Map<string, JobRun>();
  for (const event of own) {
    const key = stateKeyOf(event);
    const state = stored.get(key)?.state;
    remember(runs, key, () => (state ? JobRun.restore(state, event) : new JobRun(event))).apply(event);
  }
  const { run, warnings } = jobBatch([...runs.values()], options);
  return {
    run: { ...run, id: runId ?? run.id },
    warnings,
    states: new Map(Array.from(runs, ([key, merged]) => [key, stateOf(merged)])),
    later: later.map(([, others]) => others),
  };
}

function stateOf(run: JobRun): string {
  const state = run.serialize();
  if (state.length <= MAX_STATE_MEGABYTES * 2 ** 20) return state;
  throw InputError.at(
    run.latest.locate(["run"]),
    `has more than ${MAX_STATE_MEGABYTES} MB of datasets, columns and assertions; split it into several runs`,
  );
}
