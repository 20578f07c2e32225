import { isPresent } from "../../model/collections.js";
import { asFlag } from "../choices.js";
import { printable } from "../terminal.js";
import { count, figure, signed } from "../wording.js";
import type { Details, Head, Part } from "./details.js";
import { showTime } from "./moments.js";
import { type Styler, styleOf } from "./style.js";
import type { ScoreNode } from "./tree.js";

const BARS = "▁▂▃▄▅▆▇█";
/** The bars span at least this many points, so that a wobble does not look like a collapse. */
const LEAST_RANGE = 5;

/** What follows the tree. It comes last because the end is what stays on the screen. */
export function renderSummary(subject: ScoreNode, details: Details, zone: string, styled: Styler): string[] {
  const sections = [
    [headline(subject, details, zone, styled), ...trend(details, styled), ...caveats(details, styled)],
    calculation(details, styled),
    losses(details, styled),
    change(subject, details, zone, styled),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : []));
}

function headline({ id, value }: ScoreNode, { model, asOf }: Details, zone: string, styled: Styler): string {
  const verdict = value === null ? "has no score" : `scores ${figure(value)}`;
  return `${styled("bold", `${printable(id)} ${verdict}`)} as of ${showTime(asOf, zone)} (${asFlag(model)} model)`;
}

function trend({ history }: Details, styled: Styler): string[] {
  const values = history.points.map(({ value }) => value).filter(isPresent);
  if (values.length < 2) return [];
  const points = history.points.slice(history.points.findIndex(({ value }) => value !== null));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const range = Math.max(high - low, LEAST_RANGE);
  const barOf = (value: number): string =>
    BARS.charAt(Math.round((1 - (high - value) / range) * (BARS.length - 1)));
  const bars = points.map(({ value, band }) => styled(styleOf(band), value === null ? "·" : barOf(value)));
  const extent = low === high ? "no change" : `low ${figure(low)}, high ${figure(high)}`;
  return [`${bars.join("")}  ${count(points.length, history.interval.toLowerCase())}, ${extent}`];
}

function caveats({ evidence }: Details, styled: Styler): string[] {
  const { checks, failingChecks, failingUncounted, erroredChecks, skippedChecks, expiredChecks } = evidence;
  const states = Object.entries({
    failing: failingChecks,
    errored: erroredChecks,
    skipped: skippedChecks,
    expired: expiredChecks,
  })
    .flatMap(([state, amount]) => (amount > 0 ? `${amount} ${state}` : []))
    .join(", ");
  const covered =
    evidence.attributes > 1
      ? `; ${evidence.checkedAttributes} of ${evidence.attributes} attributes checked`
      : "";
  const outside = count(failingUncounted, "failing monitor or build is", "failing monitors or builds are");
  return [
    ...(checks > 0 ? [`${count(checks, "check")}${states && ` (${states})`}${covered}`] : []),
    ...(failingUncounted > 0
      ? [styled("yellow", `${outside} outside this score; --fail-on fail,warn,error names them`)]
      : []),
  ];
}

function calculation({ parts }: Details, styled: Styler): string[] {
  if (!parts || parts.totalCount === 0) return [];
  const counts = ({ value, pointsLost }: Part): boolean => value !== null || pointsLost > 0;
  const rows = (head: Head<Part>, indent: string): string[] => [
    ...head.nodes
      .filter(counts)
      .flatMap((part) => [
        `${columns(figure(part.pointsLost), figure(part.value), figure(part.weight))}  ${indent}${printable(part.label)}`,
        ...(part.parts && part.pointsLost > 0 ? rows(part.parts, `${indent}  `) : []),
      ]),
    ...rest({ ...head, nodes: head.nodes.filter(counts) }, styled, `${columns("", "", "")}  ${indent}`),
  ];
  return [
    styled("bold", "How it adds up"),
    styled("dim", `${columns("lost", "score", "weight")}  (an indented part costs the part that holds it)`),
    ...rows(parts, ""),
  ];
}

function losses(details: Details, styled: Styler): string[] {
  const { nodes } = details.losses;
  if (nodes.length === 0) return [];
  return [
    styled("bold", "Largest losses, in points"),
    ...nodes.map(({ label, points }) => `${columns(figure(points))}  ${printable(label)}`),
    ...rest(details.losses, styled, `${columns("")}  `),
  ];
}

function change({ value }: ScoreNode, details: Details, zone: string, styled: Styler): string[] {
  if (!details.change) return [];
  const { from, delta, causes } = details.change;
  const title = styled("bold", `Since ${showTime(from.asOf, zone)}`);
  if (delta === null)
    return [
      `${title}: nothing to compare, as there ${from.value === null ? "was no score then" : "is no score now"}`,
    ];
  return [
    `${title}: ${signed(delta)}, from ${figure(from.value)} to ${figure(value)}`,
    ...causes.nodes.map(({ kind, label, before, after, points }) => {
      const how = kind === "RESULT" ? `${figure(before)} → ${figure(after)}` : kind.toLowerCase();
      return `${styled(points < 0 ? "red" : "green", columns(signed(points)))}  ${printable(label)}  ${styled("dim", `(${how})`)}`;
    }),
    ...rest(causes, styled, `${columns("")}  `),
  ];
}

function rest({ totalCount, nodes }: Head<unknown>, styled: Styler, indent: string): string[] {
  return totalCount > nodes.length ? [indent + styled("dim", `and ${totalCount - nodes.length} more`)] : [];
}

function columns(...cells: string[]): string {
  return cells.map((cell) => cell.padStart("-100.00".length)).join(" ");
}
