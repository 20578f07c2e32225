import { DIMENSIONS, type ScoreModel } from "../../model/vocabulary.js";
import type { ExportedScoreFragment, ExportedSubjectFragment } from "../generated/operations.js";
import type { Day } from "./days.js";

export const COLUMNS = [
  "date",
  "kind",
  "id",
  "name",
  "dimension",
  "score",
  "band",
  "status",
  "confidence",
  "unverified",
  "target",
  "target_met",
  "model",
  "as_of",
] as const;

export type Row = Record<(typeof COLUMNS)[number], string | number | boolean | null>;

/** The whole score, and each dimension with checks. Figures are not rounded, so 99.999 cannot become 100. */
export function rowsOf(subject: ExportedSubjectFragment, { date, asOf }: Day, model: ScoreModel): Row[] {
  return (["ALL", ...DIMENSIONS] as const).flatMap((dimension) => {
    const score = subject[dimension];
    if (!score || (dimension !== "ALL" && !hasChecks(score))) return [];
    return {
      date,
      kind: subject.subjectKind,
      id: subject.id,
      name: subject.name,
      dimension,
      score: score.value,
      band: score.band,
      status: score.status,
      confidence: score.confidence?.value ?? null,
      unverified: score.confidence?.low ?? null,
      target: score.target?.value ?? null,
      target_met: score.target?.met ?? null,
      model,
      as_of: asOf,
    };
  });
}

/** A dimension whose checks gave no score keeps its row, so that silence shows. */
function hasChecks({ status }: ExportedScoreFragment): boolean {
  return status !== "NO_CHECKS" && status !== "NOT_SCORABLE";
}
