import { median } from "../model/collections.js";

const BASELINE_VALUES = 30;
/** The latest value and its baseline. */
export const VALUES_READ = BASELINE_VALUES + 1;
const LEAST_BASELINE_VALUES = 6;
/** Three standard deviations, where 1.4826 MADs estimate one. */
const MADS_ALLOWED = 3 * 1.4826;
const SHARE_ALLOWED = 0.1;
/** In floats, 1.1 is more than 10% from 1. */
const ROUNDING = 1 + 1e-12;

export interface Anomaly {
  value: number;
  median: number;
  /** How far from the median a value may be. */
  tolerance: number;
}

/** Judges the first of the values against those after it, which are the earlier ones, newest first. */
export function anomalyIn([value, ...earlier]: readonly number[]): Anomaly | undefined {
  const baseline = earlier.slice(0, BASELINE_VALUES);
  if (value === undefined || baseline.length < LEAST_BASELINE_VALUES) return undefined;
  const middle = median(baseline);
  const mad = median(baseline.map((other) => Math.abs(other - middle)));
  const tolerance = Math.max(MADS_ALLOWED * mad, SHARE_ALLOWED * Math.abs(middle));
  return Math.abs(value - middle) > tolerance * ROUNDING ? { value, median: middle, tolerance } : undefined;
}
