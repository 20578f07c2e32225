import { Command, InvalidArgumentError } from "commander";
import { InputError } from "../../model/errors.js";
import { scoreBadge } from "../../server/badges/svg.js";
import { type Client, withClient } from "../client.js";
import { addGateOptions, gateOf, type GateFlags } from "../gate/flags.js";
import { judge } from "../gate/judge.js";
import { subjectScope } from "../gate/subject-scope.js";
import { enforce, type Verdict } from "../gate/verdict.js";
import { addConnectionOptions } from "../options.js";
import { csvLines } from "../score/csv.js";
import { fetchDetails, fetchReportRows } from "../score/details.js";
import { fetchTree } from "../score/fetch-tree.js";
import { findSubject } from "../score/find-subject.js";
import { parseSince } from "../score/moments.js";
import { stylerFor } from "../score/style.js";
import { pinOptions, scoreClientOf } from "../score/score-client.js";
import { renderTree } from "../score/render.js";
import {
  addSubjectOptions,
  requireSomeData,
  resolveFlags,
  type SubjectFlags,
} from "../score/subject-flags.js";
import { renderSummary, renderWarning } from "../score/summary.js";
import { jsonLines, type Terminal } from "../terminal.js";

const FORMATS = ["text", "csv", "json", "svg"] as const;

interface Flags extends SubjectFlags<(typeof FORMATS)[number]>, GateFlags {
  since?: string;
  depth?: number;
  explain?: boolean;
}

export function scoreCommand(terminal: Terminal): Command {
  const command = new Command("score")
    .description("print the score of a subject, how much of it is verified and what costs it points")
    .argument("[id]", "an asset, attribute, check, pipeline or group (default: the organization)")
    .option("--since <time>", "say what changed since a date, a time or a span such as 7d")
    .option("--depth <levels>", "how many levels to print beneath the subject (default: all)", parseDepth)
    .option("--explain", "show how the score adds up, and more of its losses and causes");
  addSubjectOptions(command, "csv with --each has a row for each asset, and svg is a badge", FORMATS);

  return addConnectionOptions(addGateOptions(command)).action(
    async (id: string | undefined, given: Flags) => {
      refuseIdleFlags(given);
      const flags = resolveFlags(given);
      requireSomeData(command, flags);
      const { lines, verdict } = await withClient(flags, (client) => report(client, id, flags, terminal));
      for (const line of lines) terminal.out(line);
      if (verdict)
        enforce(
          verdict,
          { text: terminal.out, csv: terminal.err, svg: terminal.err, json: undefined }[flags.format],
        );
    },
  );
}

async function report(
  client: Client,
  id: string | undefined,
  flags: Flags,
  terminal: Terminal,
): Promise<{ lines: string[]; verdict?: Verdict }> {
  const pinned = await pinOptions(client, flags);
  const scoreClient = scoreClientOf(client, pinned);
  const since = flags.since === undefined ? undefined : parseSince(flags.since, flags.timeZone, pinned.asOf);
  const question = { ...flags, since };
  const subject = await findSubject(scoreClient, id, flags.kind);
  const gate = gateOf(flags);
  const verdict = gate && (await judge(client, subjectScope(subject, pinned), gate));

  if (flags.format === "svg") return { verdict, lines: [scoreBadge(subject, flags.model)] };
  if (flags.format === "csv") {
    const rows = await fetchReportRows(scoreClient, subject, question, flags.each ?? false);
    return { verdict, lines: csvLines(rows, pinned, since !== undefined) };
  }
  const tree = await fetchTree(scoreClient, subject, flags.depth ?? Infinity);
  const details = await fetchDetails(scoreClient, subject, question);
  if (flags.format === "json") return { verdict, lines: jsonLines({ ...tree, ...details, gate: verdict }) };
  const styled = stylerFor(terminal);
  return {
    verdict,
    lines: [
      ...renderWarning(subject, details, styled),
      ...renderTree(tree, pinned.asOf, styled),
      ...renderSummary(subject, details, flags.timeZone, styled),
    ],
  };
}

/** Refuses flags that would otherwise be ignored or give a wrong answer. */
function refuseIdleFlags({
  format,
  each,
  failUnder,
  minConfidence,
  failOn,
  asOf,
  explain,
  depth,
  since,
}: Flags): void {
  if (each && (failUnder ?? minConfidence) === undefined && format !== "csv") {
    throw InputError.at("--each", "needs --fail-under, --min-confidence or --format csv");
  }
  if (failOn && asOf !== undefined) {
    throw InputError.at("--fail-on", "judges the latest results, so it cannot go with --as-of");
  }
  if (format === "svg" && (explain || (depth ?? since) !== undefined)) {
    throw InputError.at("--format", "svg shows the score alone; leave out --since, --explain and --depth");
  }
  if (format === "csv" && (explain || depth !== undefined)) {
    throw InputError.at("--format", "csv is a flat table; leave out --explain and --depth");
  }
}

function parseDepth(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Use a whole number; 0 prints the subject alone.");
  return Number(text);
}
