import type { Instant } from "./time.js";
import type { IssueStatus, Json, Outcome, PipelineRunStatus } from "./vocabulary.js";

export const ROW_COUNTS = ["passed", "failed", "miscast", "empty", "ignored", "unevaluable"] as const;
type RowCounts = Record<(typeof ROW_COUNTS)[number], number | null>;

/** What one run reported for one check, time and segment. */
export interface Result extends RowCounts {
  assetNo: number;
  checkNo: number;
  runNo: number;
  at: Instant;
  segment: string | null;
  /** As it was sent; with counts alone, the check's threshold decides. */
  outcome: Outcome | null;
  /** In place of counts. */
  passRate: number | null;
  value: number | null;
}

export interface RecordException {
  key: string | null;
  record: Json;
}

export interface Run {
  no: number;
  id: string;
  source: string | null;
  at: Instant;
  /** The time at which it listed all that its source knows, if it did. */
  completeAt: Instant | null;
  recordedAt: Instant;
  recordedBy: string | null;
  retracted: boolean;
}

/** The bulky parts of a result, which no score needs. */
export interface ResultDetails {
  message: string | null;
  exceptions: RecordException[];
}

/** What a result says that its check tests. */
export interface CheckDefinition {
  definition: Json;
  failingRowsQuery: string | null;
}

/** What a scan of one column found. */
export interface Profile {
  attributeNo: number;
  at: Instant;
  rows: number;
  nulls: number | null;
  distinct: number | null;
  dataType: string | null;
  typeMatch: number | null;
  median: number | null;
}

export interface ValueCount {
  value: string;
  count: number;
}

/** The parts of a profile that no score needs. */
export interface Distribution {
  min: number | null;
  max: number | null;
  mean: number | null;
  stddev: number | null;
  /** Counts in equal steps from `min` to `max`. */
  histogram: number[] | null;
  frequentValues: ValueCount[] | null;
}

export type FullProfile = Profile & Distribution;

/** All that the runs which reported it say about one run of a pipeline. */
export interface PipelineRun {
  key: string;
  status: PipelineRunStatus;
  startedAt: Instant | null;
  /** Null only while it is RUNNING. */
  finishedAt: Instant | null;
  rowsAffected: number | null;
  platformOutage: boolean | null;
  failureRate: number | null;
}

/** A check's spell of failure, from `openedAt` up to but not including `closedAt`. */
export interface Issue {
  assetNo: number;
  checkNo: number;
  openedAt: Instant;
  closedAt: Instant | null;
  status: IssueStatus;
  /** Null until a person assigns it. */
  assignee: string | null;
  note: string | null;
}

/** A person's word on the issue of a check that spans a moment. An absent field stays, and null resets it. */
export interface Triage {
  checkNo: number;
  at: Instant;
  changes: { status?: IssueStatus | null; assignee?: string | null; note?: string | null };
}

/** Whether a result has a score under every model and check type. */
export function isAlwaysScored(result: Pick<Result, "outcome" | "passRate"> & RowCounts): boolean {
  const { outcome, passed, failed, miscast, passRate } = result;
  if (outcome === null) return Boolean(passed || failed || miscast) || passRate !== null;
  return outcome === "PASS" || outcome === "WARN" || outcome === "FAIL";
}

export function spans({ openedAt, closedAt }: Pick<Issue, "openedAt" | "closedAt">, at: Instant): boolean {
  return openedAt <= at && (closedAt === null || at < closedAt);
}
