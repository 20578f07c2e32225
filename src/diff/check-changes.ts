import { groupBy } from "../model/collections.js";
import type { Result } from "../model/facts.js";
import type { Check } from "../model/subjects.js";
import { BEGINNING, type Instant } from "../model/time.js";
import type { Outcome } from "../model/vocabulary.js";
import { type AssetSnapshot, outcomeAsJudged } from "../scoring/asset-snapshot.js";
import { worstOutcome } from "../scoring/result-score.js";
import { editsOf } from "./edits.js";
import type { CheckEdit, CheckList } from "./quality-diff.js";

/** What the runs did to one check. */
export interface CheckChange {
  check: Check;
  before: Outcome | null;
  after: Outcome | null;
  /** The runs' own result, if they have one. */
  result: Result | undefined;
  isNew: boolean;
  edits: CheckEdit[];
  lists: CheckList[];
}

interface Verdict {
  outcome: Outcome | null;
  result: Result | undefined;
}

export function isFailing(outcome: Outcome | null): boolean {
  return outcome === "FAIL" || outcome === "WARN" || outcome === "ERROR";
}

/** One for each check of an asset. Results later than `storedUntil` are those of the runs. */
export function checkChanges(
  before: AssetSnapshot | undefined,
  after: AssetSnapshot,
  { storedUntil, redefined }: { storedUntil: Instant; redefined: readonly number[] },
): CheckChange[] {
  const absorbed = (before?.layout.checks ?? []).filter(({ no }) => !after.layout.checkByNo[no]);
  return [...after.layout.checks, ...absorbed].map((check) => {
    const old = before?.layout.checkByNo[check.no];
    const wasLive = old !== undefined && old.state !== "RETIRED";
    const isLive = check.state !== "RETIRED" && !absorbed.includes(check);
    // A check that production has retired starts afresh if the runs bring it back.
    const past = before && old && (wasLive || !isLive) ? verdictsOf(before, old, BEGINNING) : [];
    const was = effectiveVerdict(past).outcome;
    const { outcome: is, result } = effectiveVerdict(verdictsOf(after, check, storedUntil));
    const edits = wasLive && isLive ? editsOf(old, check, redefined.includes(check.no)) : [];

    const lists: CheckList[] = edits.length > 0 ? ["editedChecks"] : [];
    if (wasLive && !isLive) lists.push("removedChecks");
    if (isFailing(is)) lists.push(isOldFault(is, was, past) ? "stillFailing" : "newFailures");
    else if (isFailing(was) && isLive) {
      if (is !== "PASS") lists.push("stillFailing");
      else if (edits.length === 0) lists.push("fixed");
    }
    return { check, before: was, after: is, result, isNew: isLive && !wasLive, edits, lists };
  });
}

/** One for each time, oldest first: the worst outcome of its segments. */
function verdictsOf({ results, contents }: AssetSnapshot, { no }: Check, since: Instant): Verdict[] {
  const later = (results[no] ?? []).filter(({ at }) => at > since);
  return [...groupBy(later, ({ at }) => at).values()].map((segments) => {
    const outcomes = segments.map((result) => outcomeAsJudged(contents, result));
    const outcome = worstOutcome(outcomes);
    return { outcome, result: segments[outcomes.indexOf(outcome)] };
  });
}

/** A skipped result says nothing of the data, so the one before it stands. */
function effectiveVerdict(verdicts: Verdict[]): Verdict {
  const judged = verdicts.findLast(({ outcome }) => outcome !== null && outcome !== "SKIPPED");
  return judged ?? verdicts.at(-1) ?? { outcome: null, result: undefined };
}

/** An error in production hides no failure from before it, and a failure that has become a warning is not new. */
function isOldFault(is: Outcome | null, was: Outcome | null, past: Verdict[]): boolean {
  if (is === "ERROR") return was === "ERROR";
  const { outcome } = effectiveVerdict(past.filter((verdict) => verdict.outcome !== "ERROR"));
  return outcome === is || outcome === "FAIL";
}
