import { DAY } from "../../model/time.js";
import { reaches } from "../../scoring/bands.js";
import { lastMove, scoreOf, tellScore } from "../score-story.js";
import { type Condition, thresholdOf } from "./condition.js";

/** The score is more than the threshold under that of 24 hours before. */
export const scoreDrop: Condition = {
  async find(watch, facts) {
    const threshold = thresholdOf(watch);
    const [from, to] = await Promise.all([
      scoreOf(watch, facts, facts.loaders.snapshot.now - DAY),
      scoreOf(watch, facts),
    ]);
    if (from.value === null || to.value === null || reaches(to.value, from.value - threshold)) return [];
    return [{ tell: () => tellScore(facts, { from, to }, `more than ${threshold} points in 24 hours`) }];
  },

  async tellEnd(watch, facts) {
    const verdict = `no longer more than ${thresholdOf(watch)} points down in 24 hours`;
    return tellScore(facts, await lastMove(watch, facts, "up"), verdict);
  },
};
