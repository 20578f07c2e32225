import { fold } from "../model/ids.js";
import type { MergedRun, RunState } from "../model/run-state.js";
import { DAY } from "../model/time.js";
import { deleteRunStatesBefore, runStatesKeyed, saveRunStates } from "../store/queries/run-states.js";
import { recordRun } from "./record-run.js";
import { validRun } from "./validate.js";
import type { Write, Written } from "./write.js";

/** How long a state is kept after it last changed. */
const KEPT_FOR = 7 * DAY;

export type Merge<Merged extends MergedRun> = (stored: ReadonlyMap<string, RunState>) => Merged;

/** Records a run that is made from stored states. They are read and saved under the write's lock. */
export async function recordMerged<Merged extends MergedRun>(
  write: Write,
  keys: readonly string[],
  merge: Merge<Merged>,
): Promise<Written & { merged: Merged }> {
  const { sql, now } = write;
  const stored = await runStatesKeyed(sql, keys);
  const merged = merge(stored);
  const { receipt, changed, ...written } = await recordRun(write, validRun(merged.run, now));
  const states = new Map([...merged.states].filter(([key, state]) => state !== stored.get(key)?.state));
  await saveRunStates(sql, fold(merged.run.id), states, now);
  await deleteRunStatesBefore(sql, now - KEPT_FOR);
  return {
    ...written,
    receipt: { ...receipt, warnings: [...merged.warnings, ...receipt.warnings] },
    changed: changed || states.size > 0,
    merged,
  };
}
