import { asFlag } from "../choices.js";
import { csvTable, rounded } from "../score/csv.js";
import { showTime } from "../score/moments.js";
import type { PinnedOptions } from "../score/score-client.js";
import type { Styler } from "../score/style.js";
import { columns, rest } from "../score/table.js";
import type { Gap, ScoreNode } from "../score/tree.js";
import { printable } from "../terminal.js";
import { figure } from "../wording.js";
import { describeBuilds, describeTotal, faultOf, describeScore } from "./causes.js";
import type { GapSummary, OwnedGap } from "./fetch-gaps.js";

export interface GapReport extends PinnedOptions {
  subject: ScoreNode;
  summary: GapSummary;
  totalCount: number;
  nodes: OwnedGap[];
}

const ACTIONS: Record<Gap["kind"], string> = {
  MUTED: "fix",
  NEVER_RAN: "run",
  ERRORED: "repair",
  SKIPPED: "run",
  STALE: "run",
  UNCHECKED_ASSET: "test",
  UNCHECKED_ATTRIBUTE: "test",
};

export function gapLines(report: GapReport, zone: string, styled: Styler): string[] {
  const { subject, summary, nodes, model, asOf } = report;
  const headline = subject.confidence?.low
    ? styled("yellow", `Unverified: ${describeScore(subject)}`)
    : describeScore(subject);
  const head = `${styled("bold", headline)} as of ${showTime(asOf, zone)} (${asFlag(model)} model)`;
  if (!subject.confidence) return [head, "It has no confidence, as nothing in it counts under this model."];
  if (nodes.length === 0) return [head, "No gaps: every check that counts has a recent result."];

  const line = (gap: OwnedGap): string => {
    const owner = gap.asset?.effectiveOwner;
    const task = `${ACTIONS[gap.kind].padEnd("repair".length)}  ${printable(gap.subjectId)}`;
    const notes = [faultOf(gap, asOf), ...(owner ? [`owner ${printable(owner)}`] : [])];
    return `${columns(figure(gap.points))}  ${task}  ${styled("dim", `(${notes.join("; ")})`)}`;
  };
  return [
    head,
    "",
    styled("bold", "What is missing, in points of confidence"),
    ...describeBuilds(summary).map((builds) => `${columns("")}  ${builds}`),
    ...summary.totals.map((total) => `${columns(figure(total.points))}  ${describeTotal(total, asOf)}`),
    "",
    styled("bold", "What to do next, and the points that it would gain"),
    ...nodes.map(line),
    ...rest(report, styled, `${columns("")}  `, "; --limit shows more"),
  ];
}

export function gapsAsCsv({ nodes, model, asOf }: GapReport): string[] {
  return csvTable(nodes, {
    kind: (gap) => gap.kind,
    id: (gap) => gap.subjectId,
    label: (gap) => gap.label,
    asset: (gap) => gap.asset?.id,
    owner: (gap) => gap.asset?.effectiveOwner,
    since: (gap) => gap.since,
    points: (gap) => rounded(gap.points),
    model: () => model,
    as_of: () => asOf,
  });
}

export function gapsAsJson({ subject, summary, totalCount, nodes, model, asOf }: GapReport): object {
  const { children, ...scored } = subject;
  const gaps = nodes.map(({ asset, ...gap }) => ({
    ...gap,
    asset: asset?.id ?? null,
    owner: asset?.effectiveOwner ?? null,
  }));
  return { ...scored, model, asOf, gaps: { ...summary, totalCount, nodes: gaps } };
}
