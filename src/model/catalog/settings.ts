import type { Propagation, ScoreModel } from "../vocabulary.js";

export interface Settings {
  defaultModel: ScoreModel;
  warnScore: number;
  maxResultAgeDays: number | null;
  newChecks: "ACTIVE" | "DRAFT";
  propagation: Propagation;
  greenFrom: number;
  amberFrom: number;
}

export const DEFAULT_SETTINGS: Settings = {
  defaultModel: "WEIGHTED",
  warnScore: 50,
  maxResultAgeDays: null,
  newChecks: "ACTIVE",
  propagation: "MEAN",
  greenFrom: 90,
  amberFrom: 70,
};

export const DEFAULT_WEIGHT = 100;
export const DEFAULT_THRESHOLD = 100;
