import { isPresent } from "../../model/collections.js";
import { asFlag } from "../choices.js";
import { causesOf, describeScore } from "../gaps/causes.js";
import { printable } from "../terminal.js";
import { count, figure, percent, signed } from "../wording.js";
import type { Details, Head, Part } from "./details.js";
import { showTime } from "./moments.js";
import { describeMuted } from "./muted.js";
import { ratingOf, type Styler } from "./style.js";
import { columns, rest } from "./table.js";
import { targetLines } from "./target.js";
import type { ScoreNode } from "./tree.js";

const BARS = "▁▂▃▄▅▆▇█";
/** The bars span at least this many points, so that a wobble does not look like a collapse. */
const LEAST_RANGE = 5;
const MUTES_SHOWN = 3;

/** What precedes the tree when its figures should not be taken at their word. */
export function renderWarning(subject: ScoreNode, { gaps, asOf }: Details, styled: Styler): string[] {
  const low = subject.confidence?.low;
  if (!low && gaps.failedBuilds.length === 0) return [];
  return [
    styled("bold", styled("yellow", `${low ? "Unverified" : "Warning"}: ${describeScore(subject)}`)),
    ...causesOf(gaps, asOf).map((cause) => `  ${cause}`),
    "",
  ];
}

/** What follows the tree. It comes last because the end is what stays on the screen. */
export function renderSummary(subject: ScoreNode, details: Details, zone: string, styled: Styler): string[] {
  const sections = [
    [
      headline(subject, details, zone, styled),
      ...confidenceLine(subject, details, styled),
      ...trend(details, styled),
      ...caveats(details, styled),
      ...mutes(details, zone, styled),
    ],
    calculation(details, styled),
    losses(details, styled),
    targetLines(subject, details.target, styled),
    change(subject, details, zone, styled),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : []));
}

function headline({ id, value }: ScoreNode, { model, asOf }: Details, zone: string, styled: Styler): string {
  const verdict = value === null ? "has no score" : `scores ${figure(value)}`;
  return `${styled("bold", `${printable(id)} ${verdict}`)} as of ${showTime(asOf, zone)} (${asFlag(model)} model)`;
}

function confidenceLine({ confidence }: ScoreNode, { gaps, asOf }: Details, styled: Styler): string[] {
  if (!confidence) return [];
  const level = `Confidence ${percent(confidence.value)}`;
  if (gaps.totals.length === 0) return [`${level}: every check that counts has a recent result`];
  const line = `${level}${confidence.low ? ", unverified" : ""}: ${causesOf(gaps, asOf).join("; ")}`;
  return [`${confidence.low ? styled("yellow", line) : line}  ${styled("dim", "(see assay gaps)")}`];
}

function trend({ history }: Details, styled: Styler): string[] {
  const values = history.points.map(({ value }) => value).filter(isPresent);
  if (values.length < 2) return [];
  const points = history.points.slice(history.points.findIndex(({ value }) => value !== null));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const range = Math.max(high - low, LEAST_RANGE);
  const barOf = (value: number): string =>
    BARS.charAt(Math.round((1 - (high - value) / range) * (BARS.length - 1)));
  const bars = points.map((point) =>
    styled(ratingOf(point).style, point.value === null ? "·" : barOf(point.value)),
  );
  const unverified = points.filter(({ value, confidence }) => value !== null && confidence?.low).length;
  const extent = low === high ? "no change" : `low ${figure(low)}, high ${figure(high)}`;
  return [
    `${bars.join("")}  ${count(points.length, history.interval.toLowerCase())}, ${extent}${unverified > 0 ? `; ${unverified} unverified` : ""}`,
  ];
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

function mutes({ muted }: Details, zone: string, styled: Styler): string[] {
  if (muted.length === 0) return [];
  const nodes = muted.slice(0, MUTES_SHOWN);
  return [
    styled("yellow", `${describeMuted(muted.length)}, and outside this score`),
    ...nodes.map(({ id, until, reason }) => printable(`  ${id} until ${showTime(until, zone)}: ${reason}`)),
    ...rest({ totalCount: muted.length, nodes }, styled, "  "),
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

function change({ value, confidence }: ScoreNode, details: Details, zone: string, styled: Styler): string[] {
  if (!details.change) return [];
  const { from, delta, causes } = details.change;
  const title = styled("bold", `Since ${showTime(from.asOf, zone)}`);
  if (delta === null)
    return [
      `${title}: nothing to compare, as there ${from.value === null ? "was no score then" : "is no score now"}`,
    ];
  const [was, is] = [from.confidence, confidence].map(
    (one) => one && `${percent(one.value)}${one.low ? " (unverified)" : ""}`,
  );
  const verified = was && is ? `; confidence ${was === is ? `still ${is}` : `from ${was} to ${is}`}` : "";
  return [
    `${title}: ${signed(delta)}, from ${figure(from.value)} to ${figure(value)}${verified}`,
    ...causes.nodes.map(({ kind, label, before, after, points }) => {
      const how = kind === "RESULT" ? `${figure(before)} → ${figure(after)}` : kind.toLowerCase();
      return `${styled(points < 0 ? "red" : "green", columns(signed(points)))}  ${printable(label)}  ${styled("dim", `(${how})`)}`;
    }),
    ...rest(causes, styled, `${columns("")}  `),
  ];
}
