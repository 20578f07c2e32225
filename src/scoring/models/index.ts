import type { ScoreModel } from "../../model/vocabulary.js";
import type { ScoringModel } from "../plan.js";
import { dimensional } from "./dimensional.js";
import { measures } from "./measures.js";
import { ruleAverage } from "./rule-average.js";
import { testHealth } from "./test-health.js";
import { weighted } from "./weighted.js";

export const MODELS: Record<ScoreModel, ScoringModel> = {
  WEIGHTED: weighted,
  RULE_AVERAGE: ruleAverage,
  DIMENSIONAL: dimensional,
  MEASURES: measures,
  TEST_HEALTH: testHealth,
};
