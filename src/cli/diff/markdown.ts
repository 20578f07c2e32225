import type { DiffScoreFragment as Score } from "../generated/operations.js";
import { code, inCell } from "../markdown.js";
import { ratingOf, type Style } from "../score/style.js";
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
import { type Item, sectionsOf } from "./sections.js";

/** GitHub takes 65,536 characters in a comment. This leaves room for a job to add some, however they are counted. */
const MAX_BYTES = 60_000;
const MAX_ROWS = 500;
const UNFOLDED_ROWS = 10;

const LIGHTS: Partial<Record<Style, string>> = { green: "🟢 ", yellow: "🟡 ", red: "🔴 " };

interface Fold {
  title: string;
  head: string[];
  rows: string[];
}

/** Every list is cut to the same length, the longest at which the whole fits, so that none crowds out another. */
export function markdownLines(report: DiffReport): string[] {
  const sections = sectionsOf(report);
  const reasons = sections.flatMap(({ items }) => items.filter(({ reason }) => reason));
  const top = [
    `## ${verdictOf(report)}: ${summaryOf(report)}`,
    ...(reasons.length > 0 ? ["", ...firstRows(reasons.map(itemLine), UNFOLDED_ROWS, "below")] : []),
    ...report.cautions.flatMap((caution) => ["", `> ${caution}`]),
    "",
    ...tableHead(""),
    scoreRow(report, "**Touched assets**"),
    "",
    describeBasis(report),
  ];
  const scores = (title: string, kind: string, rows: ScoreRow[]): Fold => ({
    title,
    head: tableHead(kind),
    rows: rows.map((row) => scoreRow(row, inCell(row.id))),
  });
  const folds = [
    ...sections.map(({ title, items }) => ({ title, head: [], rows: items.map(itemLine) })),
    scores("Domains", "Domain", largestDropFirst(report.domains)),
    scores("Assets whose score or confidence changes", "Asset", changedAssets(report)),
    {
      title: "Warnings about the files",
      head: [],
      rows: report.warnings.map((warning) => `- ${code(warning)}`),
    },
  ].filter(({ rows }) => rows.length > 0);

  for (let limit = MAX_ROWS; ; limit = Math.floor(limit * 0.9)) {
    const lines = [...top, ...folds.flatMap((fold) => foldLines(fold, limit))];
    if (limit === 0 || Buffer.byteLength(lines.join("\n")) <= MAX_BYTES) return lines;
  }
}

function verdictOf({ passed, after }: DiffReport): string {
  if (!passed) return "❌ Data quality failed";
  return after.confidence?.low ? "⚠️ Data quality passed, unverified" : "✅ Data quality passed";
}

function foldLines({ title, head, rows }: Fold, limit: number): string[] {
  const shown = firstRows(rows, limit, "left out to fit a comment; `--format json` lists them all");
  return [
    "",
    `<details><summary>${title} (${rows.length})</summary>`,
    "",
    ...head,
    ...shown,
    "",
    "</details>",
  ];
}

function firstRows(rows: string[], limit: number, where: string): string[] {
  return rows.length > limit ? [...rows.slice(0, limit), "", `${rows.length - limit} more ${where}.`] : rows;
}

function itemLine({ id, parts, reason }: Item): string {
  const words = parts.map((part) => (typeof part === "string" ? part : code(part.quoted)));
  return `- ${reason ? "❌ " : ""}${code(id)} ${words.join("")}`;
}

function tableHead(kind: string): string[] {
  return [
    `| ${kind} | Before | Confidence | After | Confidence | Change |`,
    "| :-- | --: | :-- | --: | :-- | --: |",
  ];
}

function scoreRow(row: Omit<ScoreRow, "id">, name: string): string {
  const cells = (score: Score): string =>
    `${LIGHTS[ratingOf(score).style] ?? ""}${figure(score.value)} | ${describeConfidence(score)}`;
  return `| ${name} | ${cells(row.before)} | ${cells(row.after)} | ${describeChange(row)} |`;
}
