import type { Instant } from "./time.js";
import type { Json, Outcome } from "./vocabulary.js";

export const ROW_COUNTS = ["passed", "failed", "miscast", "empty", "ignored", "unevaluable"] as const;
export type RowCounts = Record<(typeof ROW_COUNTS)[number], number | null>;

/** What one run reported for one check, time and segment. */
export interface Result extends RowCounts {
  assetNo: number;
  checkNo: number;
  runNo: number;
  at: Instant;
  segment: string | null;
  /** As it was sent; with counts alone, the check's threshold decides. */
  outcome: Outcome | null;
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
  recordedAt: Instant;
  recordedBy: string | null;
  retracted: boolean;
}

/** The bulky parts of a result, which no score needs. */
export interface ResultDetails {
  message: string | null;
  exceptions: RecordException[];
}
