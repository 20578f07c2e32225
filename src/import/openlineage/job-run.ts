import { remember } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { Instant } from "../../model/time.js";
import type { PipelineRunStatus } from "../../model/vocabulary.js";
import type { EventDataset, LineageEvent } from "./event.js";
import { isWorse, type Finding } from "./findings.js";
import { fullName, type LinkedIdentifier } from "./names.js";

export type Timed<Value> = Value & { at: Instant };

/** What a run's events have said of one dataset. */
export interface MergedDataset extends LinkedIdentifier {
  isInput?: boolean;
  isOutput?: boolean;
  columns: Map<string, Timed<EventDataset["fields"][number]>>;
  findings: Map<string, Timed<Finding>>;
  /** The most that any event counted. */
  rowCount?: number;
  metrics?: Timed<NonNullable<EventDataset["metrics"]>>;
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
  readonly tests = new Map<string, Timed<Finding>>();
  latest: Pick<LineageEvent, "at" | "pipeline" | "runId" | "locate">;
  status: PipelineRunStatus = "RUNNING";
  startedAt: Instant | undefined;
  finishedAt: Instant | undefined;

  constructor(first: LineageEvent) {
    this.key = runKeyOf(first);
    this.latest = headingOf(first);
  }

  /** Takes up a run where `serialize` left it. `next` is one of its events, and is not applied. */
  static restore(state: string, next: LineageEvent): JobRun {
    const stored = JSON.parse(state, (_, value: { $map?: [string, unknown][] } | null) =>
      value?.$map instanceof Array ? new Map(value.$map) : value,
    ) as JobRun;
    return Object.assign(new JobRun(next), stored, { latest: { ...stored.latest, locate: next.locate } });
  }

  serialize(): string {
    return JSON.stringify(this, (_, value: unknown) => (value instanceof Map ? { $map: [...value] } : value));
  }

  apply(event: LineageEvent): this {
    const { at, type, inputs, outputs, datasets, tests } = event;
    if (at >= this.latest.at) this.latest = headingOf(event);
    if (type === "START") this.startedAt = Math.min(at, this.startedAt ?? at);
    const ending = ENDINGS[type];
    if (ending) {
      this.finishedAt = Math.max(at, this.finishedAt ?? at);
      if (BEST_FIRST.indexOf(ending) > BEST_FIRST.indexOf(this.status)) this.status = ending;
    }
    for (const dataset of inputs) this.mergedOf(dataset).isInput = true;
    for (const dataset of outputs) this.mergedOf(dataset).isOutput = true;
    for (const dataset of datasets) addFacets(this.mergedOf(dataset), dataset, at);
    addFindings(this.tests, tests, at);
    return this;
  }

  private mergedOf({ namespace, name }: EventDataset): MergedDataset {
    return remember(this.datasets, fold(fullName({ namespace, name })), (): MergedDataset => ({
      namespace,
      name,
      symlinks: [],
      columns: new Map(),
      findings: new Map(),
    }));
  }
}

function headingOf({ at, pipeline, runId, locate }: LineageEvent): JobRun["latest"] {
  return { at, pipeline, runId, locate };
}

function addFacets(merged: MergedDataset, dataset: EventDataset, at: Instant): void {
  const { symlinks, fields, metrics, rowsWritten: rows, findings } = dataset;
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
  if (metrics?.rowCount !== undefined) merged.rowCount = Math.max(metrics.rowCount, merged.rowCount ?? 0);
  addFindings(merged.findings, findings, at);
}

/** Of two findings of one check the worse stands, at the time of the first. */
function addFindings(merged: Map<string, Timed<Finding>>, findings: Finding[], at: Instant): void {
  for (const finding of findings) {
    const key = JSON.stringify([fold(finding.column ?? ""), finding.fingerprint]);
    const earlier = merged.get(key);
    if (!earlier || earlier.outcome === "PASS" || isWorse(finding.outcome, earlier.outcome)) {
      merged.set(key, { ...finding, at: earlier?.at ?? at });
    }
  }
}
