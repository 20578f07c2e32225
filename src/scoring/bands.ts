import type { ScoreBand } from "../model/vocabulary.js";

/** Far above the error of a float sum, and far below any difference that real counts can make. */
export const FLOAT_ERROR = 1e-11;

/** Halves round up, also a half that float error left a hair short. */
export function roundScore(value: number): number {
  return Math.round(value + FLOAT_ERROR);
}

export function reaches(value: number, bound: number): boolean {
  return value + FLOAT_ERROR >= bound;
}

export function bandOf(value: number, from: { greenFrom: number; amberFrom: number }): ScoreBand {
  return reaches(value, from.greenFrom) ? "GREEN" : reaches(value, from.amberFrom) ? "AMBER" : "RED";
}
