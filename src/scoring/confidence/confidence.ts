import type { Settings } from "../../model/catalog/settings.js";
import { remember, sum } from "../../model/collections.js";
import { reaches } from "../bands.js";
import { keyOf, type Pending, type Plan } from "../plan.js";
import { type Gap, verificationOf } from "./gaps.js";
import type { Share, Tally } from "./shares.js";

/** How much of a score is verified. */
export interface Confidence {
  value: number;
  low: boolean;
}

export interface WeighedGap extends Gap {
  /** Those of all gaps add up to 100 − confidence. */
  points: number;
}

/** Lapsed checks that cost this many points make a confidence low, whatever its value. */
const LAPSED_POINTS = 10;

export function confidenceOf(shares: Share[], { minConfidence }: Settings): Confidence | null {
  if (shares.length === 0) return null;
  const percentage = (count: "current" | "lapsed"): number =>
    sum(shares, ({ tally, weight }) => (weight * 100 * tally[count]) / sizeOf(tally)) / totalWeight(shares);
  const value = shares.some(({ tally }) => tally.gaps > 0) ? percentage("current") : 100;
  return { value, low: isLow(value, percentage("lapsed"), minConfidence) };
}

export function isLow(value: number, lapsedPoints: number, minConfidence: number): boolean {
  return !reaches(value, minConfidence) || reaches(lapsedPoints, LAPSED_POINTS);
}

/** It loads only the assets that have a gap. */
export function planGaps(plan: Plan, shares: Share[]): Pending<WeighedGap[]> {
  const total = totalWeight(shares);
  const places = shares
    .filter(({ tally }) => tally.gaps > 0)
    .map(({ path, tally, weight }) => ({
      points: (weight * 100) / sizeOf(tally) / total,
      gaps: plan.value({
        asset: path.asset,
        key: `gaps${keyOf(path)}`,
        from: (snapshot) => verificationOf(plan, snapshot, path).gaps,
      }),
    }));
  return () => {
    // A tag can hold both a column and one of its keys, which then share a gap.
    const bySubject = new Map<string, WeighedGap>();
    for (const { gaps, points } of places) {
      for (const gap of gaps())
        remember(bySubject, gap.subject.uid, () => ({ ...gap, points: 0 })).points += points;
    }
    return [...bySubject.values()];
  };
}

function sizeOf({ current, gaps }: Tally): number {
  return current + gaps;
}

function totalWeight(shares: Share[]): number {
  return sum(shares, ({ weight }) => weight);
}
