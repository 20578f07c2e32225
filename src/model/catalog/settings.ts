import {
  type Propagation,
  type ScoreModel,
  WEIGHED_DIMENSIONS,
  type WeighedDimension,
} from "../vocabulary.js";

/** The settings of DIMENSIONAL, as an asset, a datastore or the organization gives them. */
export interface DimensionalFields {
  decayDays?: number;
  dimensionWeights?: Partial<Record<WeighedDimension, number>>;
}

/** The same once inherited, with nothing left out. */
export interface Dimensional {
  decayDays: number;
  weights: Record<WeighedDimension, number>;
}

export interface Settings extends DimensionalFields {
  defaultModel: ScoreModel;
  warnScore: number;
  countIgnoredRows: boolean;
  timeZone: string;
  maxResultAgeDays: number | null;
  newChecks: "ACTIVE" | "DRAFT";
  propagation: Propagation;
  greenFrom: number;
  amberFrom: number;
  sameOrigins: string[][];
  ignoreOrigins: string[];
  staleAfterHours: number;
  minConfidence: number;
  target: number | null;
}

export const DEFAULT_SETTINGS: Settings = {
  defaultModel: "WEIGHTED",
  warnScore: 50,
  countIgnoredRows: true,
  timeZone: "UTC",
  maxResultAgeDays: null,
  newChecks: "ACTIVE",
  propagation: "MEAN",
  greenFrom: 90,
  amberFrom: 70,
  sameOrigins: [],
  ignoreOrigins: [],
  staleAfterHours: 168,
  minConfidence: 50,
  target: null,
};

export const DEFAULT_WEIGHT = 100;
export const DEFAULT_THRESHOLD = 100;

const DEFAULT_DECAY_DAYS = 180;

/** Each value comes from the first of `levels` that gives it. */
export function inheritDimensional(...levels: (DimensionalFields | undefined)[]): Dimensional {
  const first = (valueOf: (level: DimensionalFields) => number | undefined): number | undefined =>
    levels.map((level) => level && valueOf(level)).find((value) => value !== undefined);
  const weights = WEIGHED_DIMENSIONS.map((name) => [
    name,
    first((level) => level.dimensionWeights?.[name]) ?? 1,
  ]);
  return {
    decayDays: first((level) => level.decayDays) ?? DEFAULT_DECAY_DAYS,
    weights: Object.fromEntries(weights) as Dimensional["weights"],
  };
}
