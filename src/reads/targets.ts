import { InputError } from "../model/errors.js";
import { all, andThen, type MaybePromise } from "../model/maybe-promise.js";
import { MAX_HISTORY_POINTS } from "../rollup/history.js";
import type { Score } from "../rollup/score-loader.js";
import { reaches } from "../scoring/bands.js";
import type { RequestLoaders } from "./request-loaders.js";

export interface ScoreTarget {
  value: number;
  score: Score;
}

/** The target that its subject had at the score's time. A score of one dimension has none. */
export function targetOf(loaders: RequestLoaders, score: Score): ScoreTarget | null {
  const value = score.dimension === null ? declaredTarget(loaders, score) : null;
  return value === null ? null : { value, score };
}

function declaredTarget(loaders: RequestLoaders, { subject, asOf }: Score): number | null {
  const catalog = loaders.catalogAt(asOf);
  if (subject.subjectKind === "ORGANIZATION") return catalog.settings.target;
  return "target" in subject
    ? ((catalog.asset(subject.no) ?? catalog.group(subject.no))?.target ?? null)
    : null;
}

/** A score that reaches its target on too little evidence has not met it. */
export function isMet(loaders: RequestLoaders, { value, score }: ScoreTarget): MaybePromise<boolean> {
  if (score.value === null || !reaches(score.value, value)) return false;
  return andThen(loaders.confidences.of(score), (confidence) => !confidence?.low);
}

/** The days are those of a daily history that ends at the score's time. */
export function daysMet(loaders: RequestLoaders, { score }: ScoreTarget, last: number): MaybePromise<number> {
  if (last < 0 || last > MAX_HISTORY_POINTS)
    throw InputError.at("last", `must be from 0 to ${MAX_HISTORY_POINTS}`);
  const days = loaders.history.of(score.subject, {
    model: score.model,
    interval: "DAY",
    last,
    until: score.asOf,
  });
  const wasMet = (day: Score): MaybePromise<boolean> => {
    const target = targetOf(loaders, day);
    return target !== null && isMet(loaders, target);
  };
  return andThen(days, (scores) => andThen(all(scores.map(wasMet)), (met) => met.filter(Boolean).length));
}
