import { isMet, type ScoreTarget, targetOf } from "../../reads/targets.js";
import { reaches } from "../../scoring/bands.js";
import { confidenceOf, describeGaps } from "../describe-confidence.js";
import { describeScore, lastMove, scoreOf } from "../describe-score.js";
import type { Facts } from "../facts.js";
import type { Description } from "../payload.js";
import type { RuleTarget } from "../targets.js";
import { figure, nameOf } from "../wording.js";
import type { Condition } from "./condition.js";

/** The subject has a target, and does not meet it. */
export const targetMissed: Condition = {
  async find(watched, facts) {
    const target = targetOf(facts.loaders, await scoreOf(watched, facts));
    if (!target || (await isMet(facts.loaders, target))) return [];
    const describeStart = async (): Promise<Description> => ({
      ...(await describeMiss(watched, facts, target)),
      target: target.value,
    });
    return [{ ignoresBackfill: true, describeStart }];
  },

  async describeEnd(watched, facts) {
    const move = await lastMove(watched, facts, "up");
    const target = targetOf(facts.loaders, move.to)?.value ?? null;
    const verdict = target === null ? "and no longer has a target" : `and meets its target of ${target}`;
    return { ...(await describeScore(facts, move, verdict)), target };
  },
};

async function describeMiss(watched: RuleTarget, facts: Facts, target: ScoreTarget): Promise<Description> {
  const { value, score } = target;
  if (score.value !== null && !reaches(score.value, value))
    return describeScore(facts, await lastMove(watched, facts, "down"), `below its target of ${value}`);

  const confidence = await confidenceOf(facts, score);
  const why = score.value === null ? "it has no score" : `its score of ${figure(score.value)} is unverified`;
  const note = confidence ? ` Confidence is ${figure(confidence.value)}.` : "";
  const name = nameOf(watched.subject, facts.loaders);
  return describeGaps(score, confidence, `${name} misses its target of ${value}: ${why}.${note}`);
}
