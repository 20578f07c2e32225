import { styleText } from "node:util";
import type { ScoreBand, ScoreStatus } from "../../model/vocabulary.js";
import { printable } from "../terminal.js";
import { kindInWords, type ScoreNode } from "./tree.js";

type Style = "green" | "yellow" | "red" | "dim";
type Paint = (style: Style, text: string) => string;

const BAND_STYLES: Record<ScoreBand, Style> = { GREEN: "green", AMBER: "yellow", RED: "red" };

const REASONS: Record<ScoreStatus, string | undefined> = {
  CALCULATED: undefined,
  PROPAGATED: "from upstream",
  NO_CHECKS: "no checks that count",
  NO_RESULTS: "no results yet",
  EXPIRED: "results too old",
  NOT_SCORABLE: "does not count towards scores",
};

/** One line for each node. Scores come first, so they line up however long or wide the names are. */
export function* renderTree(root: ScoreNode, { colour }: { colour: boolean }): Generator<string> {
  const paint: Paint = (style, text) => (colour ? styleText(style, text, { validateStream: false }) : text);

  function* lines(node: ScoreNode, branch: string, indent: string, parent?: ScoreNode): Generator<string> {
    const label = printable(labelOf(node, parent));
    const notes = notesOn(node, parent).join(", ");
    yield `${scoreCell(node, paint)}  ${branch}${label}${notes && paint("dim", `  (${notes})`)}`;
    for (const [index, child] of node.children.entries()) {
      const [fork, rail] = index === node.children.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
      yield* lines(child, indent + fork, indent + rail, node);
    }
  }
  yield* lines(root, "", "");
}

/** The band is a word too, so a pipe or a colour-blind reader loses nothing. */
function scoreCell({ value, band }: ScoreNode, paint: Paint): string {
  const cell = `${(value?.toFixed(2) ?? "-").padStart(6)} ${(band?.toLowerCase() ?? "").padEnd(5)}`;
  return paint(band ? BAND_STYLES[band] : "dim", cell);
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
