import { reaches } from "../../scoring/bands.js";
import { lastMove, scoreOf, tellScore } from "../score-story.js";
import { type Condition, thresholdOf } from "./condition.js";

/** The score is under the threshold. */
export const scoreBelow: Condition = {
  async find(watch, facts) {
    const threshold = thresholdOf(watch);
    const score = await scoreOf(watch, facts);
    if (score.value === null || reaches(score.value, threshold)) return [];
    const verdict = `below the threshold of ${threshold}`;
    return [{ tell: async () => tellScore(facts, await lastMove(watch, facts, "down"), verdict) }];
  },

  async tellEnd(watch, facts) {
    return tellScore(facts, await lastMove(watch, facts, "up"), `no longer below ${thresholdOf(watch)}`);
  },
};
