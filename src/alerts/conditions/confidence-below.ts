import { reaches } from "../../scoring/bands.js";
import { confidenceOf, describeGaps } from "../describe-confidence.js";
import { scoreOf } from "../describe-score.js";
import type { Facts } from "../facts.js";
import type { Description } from "../payload.js";
import type { RuleTarget } from "../targets.js";
import { figure, nameOf } from "../wording.js";
import type { Condition } from "./condition.js";

/** The score's confidence is under the threshold or, without one, is low. */
export const confidenceBelow: Condition = {
  async find(target, facts) {
    const { threshold } = target.rule;
    const confidence = await facts.loaders.confidences.of(await scoreOf(target, facts));
    if (!confidence || (threshold === null ? !confidence.low : reaches(confidence.value, threshold)))
      return [];
    const verdict = threshold === null ? "which is low" : `below the threshold of ${threshold}`;
    return [{ ignoresBackfill: true, describeStart: () => describe(target, facts, verdict) }];
  },

  describeEnd(target, facts) {
    const { threshold } = target.rule;
    return describe(target, facts, threshold === null ? "no longer low" : `no longer below ${threshold}`);
  },
};

async function describe(target: RuleTarget, facts: Facts, verdict: string): Promise<Description> {
  const score = await scoreOf(target, facts);
  const confidence = await confidenceOf(facts, score);
  const state = confidence
    ? `has a confidence of ${figure(confidence.value)}, ${verdict}`
    : "has nothing left to verify";
  const scored =
    score.value === null
      ? "It has no score"
      : `It scores ${figure(score.value)}${confidence?.low ? ", unverified" : ""}`;
  return describeGaps(score, confidence, `${nameOf(target.subject, facts.loaders)} ${state}. ${scored}.`);
}
