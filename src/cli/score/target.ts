import { isPresent, required } from "../../model/collections.js";
import { reaches } from "../../scoring/bands.js";
import { type ProgressFragment, ScoreProgressDocument } from "../generated/operations.js";
import { printable } from "../terminal.js";
import { count, figure, figureUnder } from "../wording.js";
import type { ScoreClient } from "./score-client.js";
import type { Styler } from "./style.js";
import { columns, rest } from "./table.js";
import { type ScoreNode, selecting } from "./tree.js";

export const DAYS = 30;
const FIXES_SHOWN = 10;

/** How a subject stands against its target. */
export interface Progress {
  value: number;
  met: boolean;
  /** Of the last 30. */
  daysMet: number;
  fixes: NonNullable<ProgressFragment["score"]>["fixesToReach"];
}

export async function fetchProgress(scoreClient: ScoreClient, subject: ScoreNode): Promise<Progress | null> {
  if (!subject.target) return null;
  const variables = { ...selecting(subject), target: subject.target.value, days: DAYS };
  const answer = await scoreClient.read(ScoreProgressDocument, variables);
  const { target, fixesToReach } = required(
    Object.values(answer).find(isPresent)?.score,
    "the subject's score",
  );
  return {
    ...subject.target,
    daysMet: required(target, "the subject's target").daysMet,
    fixes: fixesToReach,
  };
}

export function targetLines(subject: ScoreNode, progress: Progress | null, styled: Styler): string[] {
  if (!progress) return [];
  const { value, met, daysMet } = progress;
  const title = styled("bold", styled(met ? "green" : "red", `Target ${value} ${met ? "met" : "missed"}`));
  const reason = met ? "" : `: ${whyMissed(subject, value)}`;
  return [`${title}${reason} (met on ${daysMet} of the last ${DAYS} days)`, ...fixLines(progress, styled)];
}

export function whyMissed({ value, confidence }: ScoreNode, target: number, show = figure): string {
  if (value === null) return "there is no score";
  if (reaches(value, target)) return `${show(value)} reaches it, but is unverified; see assay gaps`;
  return `${figureUnder(value, target)} is under it${confidence?.low ? ", and unverified" : ""}`;
}

function fixLines({ fixes }: Progress, styled: Styler): string[] {
  if (!fixes || fixes.value === null) return [];
  const { losses, value, reached } = fixes;
  if (losses.length === 0) return reached ? [] : ["No fix to a check would raise the score"];
  const nodes = losses.slice(0, FIXES_SHOWN);
  return [
    `Fixing ${count(losses.length, "check")} would bring the score to ${reached ? "" : "only "}${figure(value)}:`,
    ...nodes.map(({ label, points }) => `${columns(figure(points))}  ${printable(label)}`),
    ...rest({ totalCount: losses.length, nodes }, styled, `${columns("")}  `, "; --json lists them all"),
  ];
}
