import { LRUCache } from "lru-cache";
import { sum } from "../../model/collections.js";
import type { RunInput } from "../../model/input/run.js";
import type { ImportOptions } from "../format.js";
import type { LineageEvent } from "./event.js";
import { byJob, jobBatch } from "./job-batch.js";
import { JobRun, runKeyOf } from "./job-run.js";

/** Runs, datasets, columns and assertions together. */
const MAX_ITEMS = 200_000;

/**
 * Joins events that arrive one by one to the earlier ones of their run. The store merges a run's state and times
 * by itself; this is for inputs and outputs named in different events, and for repeated assertions.
 */
export class RecentRuns {
  private readonly runs = new LRUCache<string, JobRun>({ maxSize: MAX_ITEMS, sizeCalculation: sizeOf });

  /** Gives a write per job. Each is made only when asked for, so none is outdated by a request in between. */
  *writesFor(events: readonly LineageEvent[], options: ImportOptions): Generator<RunInput> {
    const touched = new Map<string, JobRun>();
    for (const event of events.toSorted((a, b) => a.at - b.at)) {
      const key = runKeyOf(event);
      touched.set(key, (touched.get(key) ?? this.runs.get(key) ?? new JobRun(event)).apply(event));
    }
    for (const [key, run] of touched) {
      // The cache computes an entry's size only when it is added, so the old entry is removed first.
      this.runs.delete(key);
      this.runs.set(key, run);
    }
    for (const job of byJob(touched.values())) {
      const { run } = jobBatch(job, options);
      if (run) yield run;
    }
  }
}

function sizeOf({ datasets }: JobRun): number {
  return 1 + sum([...datasets.values()], ({ columns, assertions }) => 1 + columns.size + assertions.size);
}
