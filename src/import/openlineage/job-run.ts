import { remember } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { Instant } from "../../model/time.js";
import type { PipelineRunStatus } from "../../model/vocabulary.js";
import type { LineageEvent } from "./event.js";
import type { Assertion, Dataset } from "./facets.js";
import { fullName, type LinkedIdentifier } from "./names.js";

export type Timed<Value> = Value & { at: Instant };

/** What a run's events have said of one dataset. */
export interface DatasetAccount extends LinkedIdentifier {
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

/** The worst ending stands, because Spark can follow a FAIL with a COMPLETE. */
const BEST_FIRST: PipelineRunStatus[] = ["RUNNING", "SUCCEEDED", "CANCELLED", "FAILED"];

/** Tells runs apart. An event without a run stands alone. */
export function runKeyOf({ pipeline = "", runId, at, datasets }: LineageEvent): string {
  return fold(JSON.stringify([pipeline, runId ?? [at, datasets.map(fullName)]]));
}

/** The events of one run, merged. They may come in any order, and more than once. */
export class JobRun {
  readonly key: string;
  readonly datasets = new Map<string, DatasetAccount>();
  latest: Omit<LineageEvent, "inputs" | "outputs" | "datasets">;
  status: PipelineRunStatus = "RUNNING";
  startedAt: Instant | undefined;
  finishedAt: Instant | undefined;

  constructor(first: LineageEvent) {
    this.key = runKeyOf(first);
    this.latest = first;
  }

  hear(event: LineageEvent): this {
    const { inputs, outputs, datasets, ...heading } = event;
    const { at, type } = heading;
    if (at >= this.latest.at) this.latest = heading;
    if (type === "START") this.startedAt = Math.min(at, this.startedAt ?? at);
    const ending = ENDINGS[type];
    if (ending) {
      this.finishedAt = Math.max(at, this.finishedAt ?? at);
      if (BEST_FIRST.indexOf(ending) > BEST_FIRST.indexOf(this.status)) this.status = ending;
    }
    for (const dataset of inputs) this.accountOf(dataset).isInput = true;
    for (const dataset of outputs) this.accountOf(dataset).isOutput = true;
    for (const dataset of datasets) addFacets(this.accountOf(dataset), dataset, at);
    return this;
  }

  private accountOf({ namespace, name }: Dataset): DatasetAccount {
    return remember(this.datasets, fold(fullName({ namespace, name })), (): DatasetAccount => ({
      namespace,
      name,
      symlinks: [],
      columns: new Map(),
      assertions: new Map(),
    }));
  }
}

function addFacets(account: DatasetAccount, dataset: Dataset, at: Instant): void {
  const { symlinks, fields, metrics, rowsWritten: rows, assertions } = dataset;
  if (symlinks.length > 0) account.symlinks = symlinks;
  for (const field of fields) {
    const earlier = account.columns.get(fold(field.name));
    if (!earlier || earlier.at <= at) account.columns.set(fold(field.name), { ...field, at });
  }
  if (rows !== undefined) {
    const { written } = account;
    if (!written || (at - written.at || rows - written.rows) > 0) account.written = { rows, at };
  }
  // A repeat keeps the time at which it was first heard, so that it stays one fact in the store.
  if (metrics?.columnMetrics) account.metrics = { ...metrics, at: account.metrics?.at ?? at };
  for (const assertion of assertions) {
    const key = fold(JSON.stringify([assertion.column ?? "", assertion.assertion, assertion.name]));
    const earlier = account.assertions.get(key);
    if (!earlier || earlier.success) account.assertions.set(key, { ...assertion, at: earlier?.at ?? at });
  }
}
