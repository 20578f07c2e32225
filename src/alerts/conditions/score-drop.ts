import { DAY } from "../../model/time.js";
import { reaches } from "../../scoring/bands.js";
import { lastMove, scoreOf, describeScore } from "../describe-score.js";
import { type Condition, thresholdOf } from "./condition.js";

/** The score is more than the threshold under that of 24 hours before. */
export const scoreDrop: Condition = {
  async find(target, facts) {
    const threshold = thresholdOf(target);
    const [from, to] = await Promise.all([
      scoreOf(target, facts, facts.loaders.snapshot.now - DAY),
      scoreOf(target, facts),
    ]);
    if (from.value === null || to.value === null || reaches(to.value, from.value - threshold)) return [];
    return [
      {
        describeStart: () => describeScore(facts, { from, to }, `more than ${threshold} points in 24 hours`),
      },
    ];
  },

  async describeEnd(target, facts) {
    const verdict = `no longer more than ${thresholdOf(target)} points down in 24 hours`;
    return describeScore(facts, await lastMove(target, facts, "up"), verdict);
  },
};
