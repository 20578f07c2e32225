import { existsSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../../model/errors.js";
import { SUBJECT_KINDS, type SubjectKind } from "../../model/vocabulary.js";
import { listChoices, oneOf } from "../choices.js";
import { type Client, withClient } from "../client.js";
import { addGateOptions, gateOf, type GateFlags } from "../gate/flags.js";
import { judge } from "../gate/judge.js";
import { subjectScope } from "../gate/subject-scope.js";
import { enforce, type Verdict } from "../gate/verdict.js";
import { addConnectionOptions, type ConnectionOptions, requireZone } from "../options.js";
import { csvLines } from "../score/csv.js";
import { fetchDetails, fetchReportRows } from "../score/details.js";
import { fetchTree } from "../score/fetch-tree.js";
import { findSubject } from "../score/find-subject.js";
import { parseAsOf, parseSince } from "../score/moments.js";
import { stylerFor } from "../score/style.js";
import { pinOptions, scoreClientOf } from "../score/score-client.js";
import { renderTree } from "../score/render.js";
import { renderSummary } from "../score/summary.js";
import { jsonLines, type Terminal } from "../terminal.js";

const FORMATS = ["text", "csv", "json"] as const;

interface Flags extends ConnectionOptions, GateFlags {
  kind?: SubjectKind;
  asOf?: string;
  since?: string;
  timeZone: string;
  depth?: number;
  explain?: boolean;
  format: (typeof FORMATS)[number];
  json?: boolean;
}

export function scoreCommand(terminal: Terminal): Command {
  const command = new Command("score")
    .description("print the score of a subject, what lies beneath it and what costs it points")
    .argument("[id]", "an asset, attribute, check, pipeline or group (default: the organization)")
    .option(
      "--kind <kind>",
      `what the id names, when several things have it: ${listChoices(SUBJECT_KINDS)}`,
      oneOf(SUBJECT_KINDS),
    )
    .option("--as-of <time>", "score this moment; a plain date means the end of that day in --time-zone")
    .option("--since <time>", "say what changed since a date, a time or a span such as 7d")
    .option("--time-zone <zone>", "the zone of dates, and of times without an offset", "UTC")
    .option("--depth <levels>", "how many levels to print beneath the subject (default: all)", parseDepth)
    .option("--explain", "show how the score adds up, and more of its losses and causes")
    .option(
      "--format <name>",
      `${listChoices(FORMATS)}; csv with --each has a row for each asset`,
      oneOf(FORMATS),
      "text",
    )
    .addOption(new Option("--json", "the same as --format json").conflicts("format"));

  return addConnectionOptions(addGateOptions(command)).action(
    async (id: string | undefined, given: Flags) => {
      const flags: Flags = given.json ? { ...given, format: "json" } : given;
      refuseIdleFlags(flags);
      const zone = requireZone(flags.timeZone);
      const asOf = flags.asOf === undefined ? undefined : parseAsOf(flags.asOf, zone);
      if (command.getOptionValueSource("dataDir") === "default") requireSomeData(flags);
      const { lines, verdict } = await withClient(flags, (client) =>
        report(client, id, { ...flags, asOf }, terminal),
      );
      for (const line of lines) terminal.out(line);
      if (verdict) enforce(verdict, { text: terminal.out, csv: terminal.err, json: undefined }[flags.format]);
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
    lines: [...renderTree(tree, styled), ...renderSummary(subject, details, flags.timeZone, styled)],
  };
}

/** Refuses flags that would otherwise be ignored or give a wrong answer. */
function refuseIdleFlags({ format, each, failUnder, failOn, asOf, explain, depth }: Flags): void {
  if (each && failUnder === undefined && format !== "csv") {
    throw InputError.at("--each", "needs --fail-under or --format csv");
  }
  if (failOn && asOf !== undefined) {
    throw InputError.at("--fail-on", "judges the latest results, so it cannot go with --as-of");
  }
  if (format === "csv" && (explain || depth !== undefined)) {
    throw InputError.at("--format", "csv is a flat table; leave out --explain and --depth");
  }
}

/** In the wrong folder, or beside a demo, a new empty database would only say that nothing has a score. */
function requireSomeData({ url, databaseUrl, dataDir }: Flags): void {
  if (url || databaseUrl || existsSync(dataDir)) return;
  throw InputError.at(
    dataDir,
    "there is no database here; run assay import or assay scan first, or name one with --data-dir or --database-url, or a server such as the demo with --url",
  );
}

function parseDepth(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Use a whole number; 0 prints the subject alone.");
  return Number(text);
}
