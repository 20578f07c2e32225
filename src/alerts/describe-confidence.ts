import { formatInstant } from "../model/time.js";
import { listGaps } from "../reads/gaps.js";
import type { Score } from "../rollup/score-loader.js";
import type { GapKind } from "../scoring/confidence/gaps.js";
import type { Facts } from "./facts.js";
import type { Confidence, Description, Gap } from "./payload.js";
import { figure, FIRST_FEW, inline, pointsIn } from "./wording.js";

const GAP_WORDS: Record<GapKind, string> = {
  MUTED: "is muted",
  NEVER_RAN: "has never run",
  ERRORED: "ended in an error",
  SKIPPED: "was skipped",
  STALE: "is stale",
  UNCHECKED_ASSET: "has no check",
  UNCHECKED_ATTRIBUTE: "has no check",
};

export async function confidenceOf({ loaders }: Facts, score: Score): Promise<Confidence | null> {
  const confidence = await loaders.confidences.of(score);
  if (!confidence) return null;
  const largest = await (await listGaps(loaders, score)).page(FIRST_FEW);
  const gaps = largest.map(({ kind, label, subjectId, since, points }) => ({
    kind,
    label: inline(label),
    subjectId,
    since: since === null ? null : formatInstant(since),
    points,
  }));
  return { value: confidence.value, low: confidence.low, gaps };
}

/** What follows a sentence that gives a score. */
export function confidenceNote(confidence: Confidence | null): string {
  if (!confidence) return "";
  const { value, low, gaps } = confidence;
  if (!low) return ` Confidence is ${figure(value)}.`;
  return ` Unverified: confidence is ${figure(value)}${gaps[0] ? `, and ${describeGap(gaps[0])}` : ""}.`;
}

/** For a message whose details are the gaps, and not what moved the score. */
export function describeGaps(score: Score, confidence: Confidence | null, summary: string): Description {
  return {
    summary,
    details: confidence?.gaps.map((gap) => `${describeGap(gap)} (${pointsIn(-gap.points)} of confidence)`),
    score: { model: score.model, before: null, after: score.value },
    confidence,
  };
}

function describeGap({ kind, label, since }: Gap): string {
  const lastScored = kind === "STALE" && since ? `, last scored ${since}` : "";
  return `${label} ${GAP_WORDS[kind]}${lastScored}`;
}
