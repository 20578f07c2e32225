import type { DiffScoreFragment as Score } from "../generated/operations.js";
import { ratingOf, type Styler } from "../score/style.js";
import { rest } from "../score/table.js";
import { printable } from "../terminal.js";
import { figure } from "../wording.js";
import { type DiffReport, summaryOf } from "./report.js";
import {
  changedAssets,
  describeBasis,
  describeChange,
  describeConfidence,
  largestDropFirst,
  type ScoreRow,
} from "./scores.js";
import { type Item, plainText, sectionsOf } from "./sections.js";

const LISTED = 50;
const SCORE_WIDTH = "100.00".length;
const CONFIDENCE_WIDTH = "100% unverified".length;

/** The verdict comes last, where a terminal and a CI log end. */
export function textLines(report: DiffReport, styled: Styler): string[] {
  const list = <One>(all: One[], line: (one: One) => string): string[] => {
    const nodes = all.slice(0, LISTED);
    return [
      ...nodes.map(line),
      ...rest({ totalCount: all.length, nodes }, styled, "  ", "; --json lists them all"),
    ];
  };
  const cell = (score: Score): string =>
    `${styled(ratingOf(score).style, figure(score.value).padStart(SCORE_WIDTH))} ${describeConfidence(score).padEnd(CONFIDENCE_WIDTH)}`;
  const row = (one: ScoreRow, note = ""): string =>
    `${cell(one.before)} ${cell(one.after)} ${describeChange(one).padStart(SCORE_WIDTH + 1)}  ${printable(one.id)}${note && styled("dim", note)}`;
  const item = ({ id, parts, reason }: Item): string =>
    `  ${reason ? styled("red", "✗") : "·"} ${printable(id)} ${styled("dim", printable(plainText(parts)))}`;
  const heading = ["before", " after"].map((side) => `${side} ${"confidence".padEnd(CONFIDENCE_WIDTH)}`);

  return [
    describeBasis(report),
    "",
    styled("dim", `${heading.join(" ")}  change`),
    row({ ...report, id: "the touched assets" }),
    ...list(largestDropFirst(report.domains), (domain) => row(domain, "  (domain)")),
    ...list(changedAssets(report), (asset) => row(asset)),
    ...sectionsOf(report).flatMap(({ title, items }) => [
      "",
      styled("bold", `${title} (${items.length})`),
      ...list(items, item),
    ]),
    "",
    ...list([...report.cautions, ...report.warnings], (warning) => `Warning: ${printable(warning)}`),
    verdictOf(report, styled),
  ];
}

function verdictOf(report: DiffReport, styled: Styler): string {
  const summary = summaryOf(report);
  if (!report.passed) return `${styled("red", "Gate failed")}: ${summary}`;
  return `${report.after.confidence?.low ? styled("yellow", "Gate passed, unverified") : styled("green", "Gate passed")}: ${summary}`;
}
