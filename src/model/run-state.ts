import type { Problem } from "./errors.js";
import type { RunInput } from "./input/run.js";

/** What the events of an OpenLineage run have said so far. Only the importer reads `state`. */
export interface RunState {
  /** The id of the run in Assay that holds its facts. */
  runId: string;
  state: string;
}

/** A run to record, with the states that it was made from, by key. */
export interface MergedRun {
  run: RunInput;
  states: Map<string, string>;
  warnings: Problem[];
}
