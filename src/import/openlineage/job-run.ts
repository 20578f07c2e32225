import { remember } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { Instant } from "../../model/time.js";
import type { PipelineRunStatus } from "../../model/vocabulary.js";
import type { LineageEvent } from "./event.js";
import type { Assertion, Dataset } from "./facets.js";
import { fullName, type LinkedIdentifier } from "./names.js";

export type Timed<Value> = Value & { at: Instant };

/** What a run's events have said of one dataset. */
export interface MergedDataset extends LinkedIdentifier {
  isInput?: boolean;
  isOutput?: boolean;
  columns: Map<string, Timed<Dataset["fields"][number]>>;
  assertions: Map<string, Timed<Assertion>>;
  metrics?: Timed<NonNullable<Dataset["metrics"]>>;
  written?: Timed<{ rows: number }>;
}

const ENDINGS: Partial<Record<LineageEvent["type"], PipelineRunStatus>> = {
  COMPLETE: "SUCCEEDED",
  ABORT: "CANCELLED",
  FAIL: "FAILED",
};

/** The worst final state wins, because Spark can follow a FAIL with a COMPLETE. */
const BEST_FIRST: PipelineRunStatus[] = ["RUNNING", "SUCCEEDED", "CANCELLED", "FAILED"];

/** Tells runs apart. An event without a run stands alone. */
export function runKeyOf({ pipeline = "", runId, at, datasets }: LineageEvent): string {
  return fold(JSON.stringify([pipeline, runId ?? [at, datasets.map(fullName)]]));
}

/** The events of one run, merged. They may come in any order, and more than once. */
export class JobRun {
  readonly key: string;
  readonly datasets = new Map<string, MergedDataset>();
  latest: Omit<LineageEvent, "inputs" | "outputs" | "datasets">;
  status: PipelineRunStatus = "RUNNING";
  startedAt: Instant | undefined;
  finishedAt: Instant | undefined;

  constructor(first: LineageEvent) {
    this.key = runKeyOf(first);
    this.latest = first;
  }

  apply(event: LineageEvent): this {
    const { inputs, outputs, datasets, ...heading } = event;
    const { at, type } = heading;
    if (at >= this.latest.at) this.latest = heading;
    if (type === "START") this.startedAt = Math.min(at, this.startedAt ?? at);
    const ending = ENDINGS[type];
    if (ending) {
      this.finishedAt = Math.max(at, this.finishedAt ?? at);
      if (BEST_FIRST.indexOf(ending) > BEST_FIRST.indexOf(this.status)) this.status = ending;
    }
    for (const dataset of inputs) this.mergedOf(dataset).isInput = true;
    for (const dataset of outputs) this.mergedOf(dataset).isOutput = true;
    for (const dataset of datasets) addFacets(this.mergedOf(dataset), dataset, at);
    return this;
  }

  private mergedOf({ namespace, name }: Dataset): MergedDataset {
    return remember(this.datasets, fold(fullName({ namespace, name })), (): MergedDataset => ({
      namespace,
      name,
      symlinks: [],
      columns: new Map(),
      assertions: new Map(),
    }));
  }
}

function addFacets(merged: MergedDataset, dataset: Dataset, at: Instant): void {
  const { symlinks, fields, metrics, rowsWritten: rows, assertions } = dataset;
  if (symlinks.length > 0) merged.symlinks = symlinks;
  for (const field of fields) {
    const earlier = merged.columns.get(fold(field.name));
    if (!earlier || earlier.at <= at) merged.columns.set(fold(field.name), { ...field, at });
  }
  if (rows !== undefined) {
    const { written } = merged;
    if (!written || (at - written.at || rows - written.rows) > 0) merged.written = { rows, at };
  }
  // A repeat keeps the time at which it was first received, so that it stays one fact in the store.
  if (metrics?.columnMetrics) merged.metrics = { ...metrics, at: merged.metrics?.at ?? at };
  for (const assertion of assertions) {
    const key = fold(JSON.stringify([assertion.column ?? "", assertion.assertion, assertion.name]));
    const earlier = merged.assertions.get(key);
    if (!earlier || earlier.success) merged.assertions.set(key, { ...assertion, at: earlier?.at ?? at });
  }
}
