import type { ResultInput } from "../../model/input/run.js";
import { Fault } from "./convention.js";

export const COUNTS = ["passed", "failed", "miscast", "empty", "ignored", "unevaluable"] as const;

/** Two of passed, failed and total give the third. Returns how many rows of the total no count covers. */
export function completeCounts(result: ResultInput, total: number | undefined): number | Fault {
  const { passed, failed } = result;
  if (total === undefined || (passed == null && failed == null)) return useLoneCount(result) ?? 0;

  let rest = total;
  for (const field of COUNTS) rest -= result[field] ?? 0;
  if (rest < 0) return new Fault(`its counts add up to ${total - rest}, more than its total of ${total}`);
  if (passed != null && failed != null) return rest;
  result[passed == null ? "passed" : "failed"] = rest;
  return 0;
}

/** A single count gives no ratio: stored as a count, one failed row would score 0 whatever the outcome. */
function useLoneCount(result: ResultInput): Fault | undefined {
  const { passed, failed } = result;
  if ((passed == null) === (failed == null)) return undefined;
  if (failed != null) result.outcome ??= failed === 0 ? "PASS" : "FAIL";
  if ((result.outcome ?? result.passRate) == null) {
    return new Fault("has a passed count, but no failed count, total or outcome; name one with --map");
  }
  result.value ??= failed ?? passed;
  result[failed == null ? "passed" : "failed"] = undefined;
  return undefined;
}
