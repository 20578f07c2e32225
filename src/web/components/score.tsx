import type { ReactNode } from "react";
import type { RatingFragment, ScoreBand, ScoreFragment } from "../generated/operations.js";
import * as format from "../text/format.js";
import { GAPS, WHY_UNSCORED } from "../text/names.js";

export interface Rating {
  tone: "good" | "fair" | "poor" | "unverified" | "none";
  /** So that colour is never the only sign. */
  mark: string;
  word: string;
}

const BY_BAND: Record<ScoreBand, Rating> = {
  GREEN: { tone: "good", mark: "●", word: "Good" },
  AMBER: { tone: "fair", mark: "▲", word: "Fair" },
  RED: { tone: "poor", mark: "■", word: "Poor" },
};

/** A score on low confidence is never shown as good. A bad one stays bad. */
export function ratingOf(score: RatingFragment | null | undefined): Rating {
  if (!score?.band) return { tone: "none", mark: "○", word: WHY_UNSCORED[score?.status ?? "NOT_SCORABLE"] };
  const rating = BY_BAND[score.band];
  if (!score.confidence?.low) return rating;
  return score.band === "GREEN"
    ? { tone: "unverified", mark: "?", word: "Unverified" }
    : { ...rating, word: `${rating.word}, unverified` };
}

export function largestGapOf(score: ScoreFragment | null | undefined): string | undefined {
  const gap = score?.confidence?.gaps.nodes[0];
  return gap && `${gap.label} ${GAPS[gap.kind].fault}`;
}

export function ScoreBadge({ score }: { score: RatingFragment | null | undefined }): ReactNode {
  const { tone, mark, word } = ratingOf(score);
  const isScored = score?.value != null;
  return (
    <span className={`badge ${tone}`} title={word}>
      <span aria-hidden className="mark">
        {mark}
      </span>
      {isScored ? format.score(score.value) : word}
      {isScored && <span className="unseen">, {word}</span>}
    </span>
  );
}

/** It stands beside every score. */
export function Confidence({ score }: { score: ScoreFragment | null | undefined }): ReactNode {
  const confidence = score?.confidence;
  if (!confidence) return <span className="quiet">–</span>;
  if (!confidence.low) return <span className="quiet">{format.percent(confidence.value)}</span>;
  return (
    <span className="low-confidence" title={largestGapOf(score)}>
      <strong>{format.percent(confidence.value)}, unverified</strong>
      <bdi className="sub">{largestGapOf(score)}</bdi>
    </span>
  );
}

/** A share of a whole, from 0 to 100. The figure is always written beside it. */
export function Bar({
  value,
  tone = "accent",
}: {
  value: number;
  tone?: Rating["tone"] | "accent";
}): ReactNode {
  return (
    <span className={`bar ${tone}`} aria-hidden>
      <span style={{ width: `${value}%` }} />
    </span>
  );
}
