import type { Settings } from "../model/catalog/settings.js";
import type { Result } from "../model/facts.js";
import type { Check } from "../model/subjects.js";
import type { Outcome } from "../model/vocabulary.js";
import { reaches } from "./bands.js";

/** Which rows are judged, beyond those that passed, failed or were miscast. */
interface Judging {
  empty: boolean;
  ignored: boolean;
}

const WITH_EMPTY: Judging = { empty: true, ignored: false };
const WITHOUT_EMPTY: Judging = { empty: false, ignored: false };

export function usualJudging({ skipsNulls }: Pick<Check, "skipsNulls">): Judging {
  return skipsNulls ? WITHOUT_EMPTY : WITH_EMPTY;
}

export function judgedRows(result: Result, judging: Judging): number {
  return (
    (result.passed ?? 0) +
    (result.failed ?? 0) +
    (result.miscast ?? 0) +
    (judging.empty ? (result.empty ?? 0) : 0) +
    (judging.ignored ? (result.ignored ?? 0) : 0)
  );
}

export function passedPercentage(result: Result, judging: Judging): number | null {
  const judged = judgedRows(result, judging);
  return judged === 0 ? result.passRate : Math.min(100, (100 * (result.passed ?? 0)) / judged);
}

export function didNotRun({ outcome }: Result): boolean {
  return outcome === "ERROR" || outcome === "SKIPPED";
}

/** The counts or the pass rate give the score. With nothing judged, the outcome does. */
export function scoreResult(result: Result, judging: Judging, { warnScore }: Settings): number | null {
  if (didNotRun(result)) return null;
  const percentage = passedPercentage(result, judging);
  if (percentage !== null || result.outcome === null) return percentage;
  return result.outcome === "PASS" ? 100 : result.outcome === "WARN" ? warnScore : 0;
}

/** `check` is the check as it was at the result's time. */
export function outcomeOf(result: Result, check: Pick<Check, "skipsNulls" | "threshold">): Outcome | null {
  if (result.outcome !== null) return result.outcome;
  const percentage = passedPercentage(result, usualJudging(check));
  return percentage === null ? null : reaches(percentage, check.threshold) ? "PASS" : "FAIL";
}

const WORST_FIRST: readonly Outcome[] = ["ERROR", "FAIL", "WARN", "SKIPPED", "PASS"];

export function worstOutcome(outcomes: readonly (Outcome | null)[]): Outcome | null {
  return WORST_FIRST.find((outcome) => outcomes.includes(outcome)) ?? null;
}
