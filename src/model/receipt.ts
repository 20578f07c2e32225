import type { Problem } from "./errors.js";

export interface ChangeCounts {
  created: number;
  updated: number;
  unchanged: number;
  removed: number;
}

/** What a write did. The counts are of facts for a run, and of catalog entries for a catalog. */
export interface Receipt extends ChangeCounts {
  runId: string | null;
  skipped: number;
  /** What a run did to the catalog: the assets, attributes, checks and groups that it named or left out. */
  catalog: ChangeCounts;
  warnings: Problem[];
}
