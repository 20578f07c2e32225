import { groupBy, isPresent, required, sum } from "../../model/collections.js";
import { type Profile, spans } from "../../model/facts.js";
import { fold } from "../../model/ids.js";
import type { Check } from "../../model/subjects.js";
import { DAY } from "../../model/time.js";
import { SETTLED } from "../../model/vocabulary.js";
import { usualScorer } from "../check-score.js";
import { didNotRun } from "../result-score.js";
import { type DecayFacts, type AssetSnapshot, effectiveResults } from "../asset-snapshot.js";
import { leaf, type Step, unscored } from "../step.js";

/** A median may move this many percent between two profiles without being drift. */
const MEDIAN_TOLERANCE = 10;

/** What the decay window says of one check. */
export interface DecayedCheck {
  check: Check;
  /** Its lowest score in the window, or why it has none. */
  step: Step;
  /** 1 when it was scored in the newer half of the window, ½ when only in the older, and else 0. */
  presence: number;
  /** Whether an issue that nobody has settled was open in the window. */
  troubled: boolean;
}

export function decayOf(snapshot: AssetSnapshot): DecayFacts {
  return required(snapshot.decay, "the facts of the decay window");
}

export function examineCheck(snapshot: AssetSnapshot, days: number, check: Check): DecayedCheck {
  const { worst, issues } = decayOf(snapshot);
  const ownIssues = issues[check.no] ?? [];
  const settled = ownIssues.filter(({ status }) => SETTLED.includes(status));
  const troubled = settled.length < ownIssues.length;

  const score = usualScorer(snapshot, check);
  const effective = effectiveResults(snapshot, check, score);
  const age = snapshot.at - (effective[0]?.at ?? -Infinity);
  if (age >= days * DAY) {
    const step = unscored(check, effective.length > 0 ? "EXPIRED" : "NO_RESULTS");
    return { check, step, presence: 0, troubled };
  }

  let step = leaf(check, 100, effective);
  for (const [at, results] of groupBy(worst[check.no] ?? [], (result) => result.at)) {
    if (results.some(didNotRun) || settled.some((issue) => spans(issue, at))) continue;
    const scores = results.map(score).filter(isPresent);
    if (scores.length === 0) continue;
    const value = sum(scores, (one) => one) / scores.length;
    if (value < 100 && value <= (step.value ?? 100)) step = leaf(check, value, results);
  }
  return { check, step, presence: age < (days * DAY) / 2 ? 1 : 0.5, troubled };
}

/** The points that a column loses for changing between two profiles. */
export function driftBetween(before: Profile, after: Profile): number {
  if (before.dataType !== null && after.dataType !== null && fold(before.dataType) !== fold(after.dataType)) {
    return 100;
  }
  const fall = before.typeMatch === null || after.typeMatch === null ? 0 : before.typeMatch - after.typeMatch;
  const shift =
    before.median === null || before.median === 0 || after.median === null
      ? 0
      : 100 * Math.abs((after.median - before.median) / before.median);
  return Math.max(0, fall, shift - MEDIAN_TOLERANCE);
}
