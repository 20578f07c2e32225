import type { ScoreModel } from "../../model/vocabulary.js";
import type { ScoringModel } from "../plan.js";
import { weighted } from "./weighted.js";

export const MODELS: Record<ScoreModel, ScoringModel> = {
  WEIGHTED: weighted,
};
