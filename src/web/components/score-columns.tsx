import type { ScoreFragment } from "../generated/operations.js";
import { Confidence, ScoreBadge } from "./score.js";
import type { Column } from "./table.js";

type Scored = { score: ScoreFragment | null };

export const SCORE_COLUMN: Column<Scored> = {
  title: "Score",
  cell: ({ score }) => <ScoreBadge score={score} />,
};

export const CONFIDENCE_COLUMN: Column<Scored> = {
  title: "Confidence",
  cell: ({ score }) => <Confidence score={score} />,
};
