import type { ScoreStatus } from "../../model/vocabulary.js";
import { isLapsed } from "../../scoring/confidence/gaps.js";
import { describeGap, faultOf } from "../gaps/causes.js";
import { printable } from "../terminal.js";
import { count, figure, percent } from "../wording.js";
import { ratingOf, type Styler } from "./style.js";
import { kindInWords, type ScoreNode, worstFirst } from "./tree.js";

const REASONS: Record<ScoreStatus, string | undefined> = {
  CALCULATED: undefined,
  PROPAGATED: "from upstream",
  NO_CHECKS: "no checks that count",
  NO_RESULTS: "no results yet",
  EXPIRED: "results too old",
  NOT_SCORABLE: "does not count towards scores",
};

const HEADING = " score       confidence";
const NO_SCORE_CELL = " ".repeat(HEADING.length);
const NAMES_IN_A_FOLD = 6;

/** Worst first. Scores lead each line, so they line up however long or wide the names are. */
export function* renderTree(root: ScoreNode, asOf: string, styled: Styler): Generator<string> {
  const isCloseUp = root.kind === "ASSET" || root.kind === "ATTRIBUTE";
  const isQuiet = (node: ScoreNode): boolean => isUnchecked(node) || (!isCloseUp && isPerfect(node));

  function* lines(node: ScoreNode, branch: string, indent: string, parent?: ScoreNode): Generator<string> {
    const label = printable(labelOf(node, parent));
    const notes = [...notesOn(node, parent), ...targetNote(node), ...gapNote(node, asOf)].join(", ");
    yield `${scoreCell(node, styled)}  ${branch}${label}${notes && styled("dim", `  (${notes})`)}`;

    const folds = node.kind === "ASSET" || node.kind === "ATTRIBUTE";
    const quiet = folds ? node.children.filter(isQuiet) : [];
    const shown = worstFirst(folds ? node.children.filter((child) => !isQuiet(child)) : node.children);
    // In a group's tree, an asset's own line is enough when all of its attributes are folded away.
    const hasFold = quiet.length > 0 && (isCloseUp || shown.length > 0);
    for (const [index, child] of shown.entries()) {
      const [fork, rail] = index === shown.length - 1 && !hasFold ? ["└─ ", "   "] : ["├─ ", "│  "];
      yield* lines(child, indent + fork, indent + rail, node);
    }
    if (hasFold) yield `${NO_SCORE_CELL}  ${indent}└─ ${styled("dim", describeFold(quiet, isCloseUp))}`;
  }
  yield styled("dim", HEADING);
  yield* lines(root, "", "");
}

function isUnchecked({ kind, status, confidence, children }: ScoreNode): boolean {
  const isMuted = confidence?.largestGap?.kind === "MUTED";
  return kind === "ATTRIBUTE" && status === "NO_CHECKS" && !isMuted && children.every(isUnchecked);
}

function isPerfect({ kind, value }: ScoreNode): boolean {
  return kind === "ATTRIBUTE" && value === 100;
}

function describeFold(nodes: ScoreNode[], withNames: boolean): string {
  const unchecked = nodes.filter(isUnchecked).map(({ name }) => printable(name));
  const perfect = nodes.length - unchecked.length;
  if (perfect > 0) {
    const low = nodes.filter((node) => !isUnchecked(node) && node.confidence?.low).length;
    return `${count(perfect, "attribute")} at 100${low > 0 ? ` (${low} unverified)` : ""}${unchecked.length > 0 ? `, ${unchecked.length} unchecked` : ""}`;
  }
  const names = unchecked.slice(0, NAMES_IN_A_FOLD).concat(unchecked.length > NAMES_IN_A_FOLD ? ["…"] : []);
  return `${count(unchecked.length, "unchecked attribute")}${withNames ? `: ${names.join(", ")}` : ""}`;
}

/** The band is a word too, so a pipe or a colour-blind reader loses nothing. */
function scoreCell(node: ScoreNode, styled: Styler): string {
  const { value, confidence } = node;
  const { word, style } = ratingOf(node);
  const score = styled(style, `${figure(value).padStart(6)} ${word.padEnd("unverified".length)}`);
  const verified = (confidence ? percent(confidence.value) : "-").padStart(6);
  return score + styled(confidence?.low && value !== null ? "yellow" : "dim", verified);
}

function targetNote({ target }: ScoreNode): string[] {
  return target ? [`target ${target.value} ${target.met ? "met" : "missed"}`] : [];
}

/** Where there is no score because nothing is checked or has run, the status has said so already. */
function gapNote({ id, value, band, confidence }: ScoreNode, asOf: string): string[] {
  const gap = confidence?.low && confidence.largestGap;
  if (!gap || (value === null && !isLapsed(gap.kind))) return [];
  const note = gap.subjectId === id ? faultOf(gap, asOf) : describeGap(gap, asOf);
  return [band === "AMBER" || band === "RED" ? `unverified: ${note}` : note];
}

/** The id, which is what the command takes, except beneath an asset, where it would repeat the lines above. */
function labelOf({ id, name }: ScoreNode, parent: ScoreNode | undefined): string {
  return parent?.kind === "ASSET" || parent?.kind === "ATTRIBUTE" ? name : id;
}

function notesOn({ kind, value, status }: ScoreNode, parent: ScoreNode | undefined): string[] {
  const obvious = kind === "ORGANIZATION" || (parent && (kind === "ASSET" || kind === "ATTRIBUTE"));
  const reason = status && (kind === "PIPELINE" && value === null ? "no finished runs yet" : REASONS[status]);
  return [...(obvious ? [] : [kindInWords(kind)]), ...(reason ? [reason] : [])];
}
