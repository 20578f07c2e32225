import type { Outcome } from "../../model/vocabulary.js";
import type { NodeResult } from "./results.js";

const OUTCOMES = new Map<string, Outcome>([
  ["pass", "PASS"],
  ["success", "PASS"],
  ["warn", "WARN"],
  ["partial success", "WARN"],
  ["fail", "FAIL"],
  ["error", "ERROR"],
  ["runtime error", "ERROR"],
  ["skipped", "SKIPPED"],
]);

const IDLE_STATUSES = new Set(["no-op", "reused"]);

export function isIdle({ status }: NodeResult): boolean {
  return IDLE_STATUSES.has(status);
}

export function isTestResult({ id }: NodeResult): boolean {
  return /^(?:unit_)?test\./.test(id);
}

/** An unknown status counts, because nothing says that it is harmless. */
export function wentWrong(result: NodeResult): boolean {
  const outcome = OUTCOMES.get(result.status);
  return outcome !== "PASS" && outcome !== "SKIPPED" && !isIdle(result);
}

/** Absent for a status that Assay does not know. */
export function outcomeOf(result: NodeResult, isFreshness: boolean): Outcome | undefined {
  // `error` is also the verdict on a stale source, and some versions of Fusion give it to a test that found rows.
  const isVerdict = isFreshness || (isTestResult(result) && (result.value ?? 0) > 0);
  return result.status === "error" && isVerdict ? "FAIL" : OUTCOMES.get(result.status);
}
