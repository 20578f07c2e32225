import type { Instant } from "../model/time.js";
import type { Dimension, ScoreModel } from "../model/vocabulary.js";
import type { Scenario } from "../scoring/explain/scenario.js";

/** How a caller asks to see scores. What is left out takes its default. */
export interface ScoreArgs {
  model?: ScoreModel | null;
  dimension?: Dimension | null;
  asOf?: Instant | null;
  scenario?: Scenario | undefined;
}

export interface ScoreOptions {
  model: ScoreModel;
  dimension: Dimension | null;
  asOf: Instant;
  scenario?: Scenario | undefined;
}
