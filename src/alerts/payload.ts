import type { SubjectRef } from "../model/subjects.js";
import type { AlertCondition, ScoreModel } from "../model/vocabulary.js";
import type { GapKind } from "../scoring/confidence/gaps.js";

export interface Cause {
  label: string;
  subjectId: string;
  before: number | null;
  after: number | null;
  /** A gain is positive. */
  points: number;
}

export interface Gap {
  kind: GapKind;
  label: string;
  subjectId: string;
  since: string | null;
  points: number;
}

export interface Confidence {
  value: number;
  low: boolean;
  /** Up to three, largest first. */
  gaps: Gap[];
}

/** What a message says about the start or the end of an alert. */
export interface Description {
  summary: string;
  /** Up to three, and then a count of the rest. */
  details?: string[];
  score?: { model: ScoreModel; before: number | null; after: number | null };
  causes?: Cause[];
  confidence?: Confidence | null;
  target?: number | null;
}

/** A message, in the form in which a webhook receives it. The outbox stores it, so it only ever gains fields. */
export interface AlertPayload {
  type: "alert.raised" | "alert.resolved" | "alert.test";
  timestamp: string;
  data: {
    alertId: string;
    ruleId: string;
    condition: AlertCondition;
    subject: SubjectRef & { name: string };
    checkId: string | null;
    /** The summary, and a line for each detail. */
    message: string;
    score: Description["score"] | null;
    causes: Cause[];
    confidence: Confidence | null;
    target: number | null;
  };
}

export const HEADINGS: Record<AlertPayload["type"], string> = {
  "alert.raised": "Alert",
  "alert.resolved": "Resolved",
  "alert.test": "Test",
};

/** The same for each attempt to send it. */
export function messageIdOf({ type, data }: AlertPayload): string {
  return `${data.alertId}-${type.replace("alert.", "")}`;
}

export function messageOf({ summary, details = [] }: Description): string {
  return [summary, ...details.map((detail) => `• ${detail}`)].join("\n");
}
