import { reaches } from "../../scoring/bands.js";
import { lastMove, scoreOf, describeScore } from "../describe-score.js";
import { type Condition, thresholdOf } from "./condition.js";

/** The score is under the threshold. */
export const scoreBelow: Condition = {
  async find(target, facts) {
    const threshold = thresholdOf(target);
    const score = await scoreOf(target, facts);
    if (score.value === null || reaches(score.value, threshold)) return [];
    const verdict = `below the threshold of ${threshold}`;
    return [
      { describeStart: async () => describeScore(facts, await lastMove(target, facts, "down"), verdict) },
    ];
  },

  async describeEnd(target, facts) {
    return describeScore(
      facts,
      await lastMove(target, facts, "up"),
      `no longer below ${thresholdOf(target)}`,
    );
  },
};
