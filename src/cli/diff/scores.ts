import { asFlag } from "../choices.js";
import type { DiffScoreFragment as Score } from "../generated/operations.js";
import { count, figure, percent, signed } from "../wording.js";
import type { Diff } from "./compare.js";

export interface ScoreRow {
  id: string;
  before: Score;
  after: Score;
}

export function describeBasis({ assets, checksRun, model }: Diff): string {
  return `${count(checksRun, "check")} ran, and the branch touches ${count(assets.length, "asset")}. Scores use the ${asFlag(model)} model.`;
}

export function describeConfidence({ confidence }: Score): string {
  return confidence ? `${percent(confidence.value)}${confidence.low ? " unverified" : ""}` : "";
}

export function describeChange({ before, after }: Omit<ScoreRow, "id">): string {
  if (before.value === null || after.value === null || figure(before.value) === figure(after.value))
    return "";
  return signed(after.value - before.value);
}

/** The assets whose score or confidence reads differently with the branch. */
export function changedAssets({ assets }: Diff): ScoreRow[] {
  const shown = (score: Score): string => `${figure(score.value)} ${describeConfidence(score)}`;
  return largestDropFirst(assets.filter(({ before, after }) => shown(before) !== shown(after)));
}

export function largestDropFirst(rows: ScoreRow[]): ScoreRow[] {
  const change = ({ before, after }: ScoreRow): number =>
    (after.value ?? 0) - (before.value ?? after.value ?? 0);
  return rows.toSorted((a, b) => change(a) - change(b));
}
