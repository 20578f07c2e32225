import { Command } from "commander";
import { listChoices, oneOf } from "../choices.js";
import { withClient } from "../client.js";
import { addModelOption } from "../gate/flags.js";
import { addConnectionOptions } from "../options.js";
import { fetchReport } from "../report/fetch-report.js";
import { reportAsHtml } from "../report/html.js";
import { reportAsMarkdown } from "../report/markdown.js";
import { findSubject } from "../score/find-subject.js";
import { parseSince } from "../score/moments.js";
import { pinOptions, scoreClientOf } from "../score/score-client.js";
import {
  addAsOfOption,
  addKindOption,
  addTimeZoneOption,
  requireSomeData,
  resolveFlags,
  type SubjectFlags,
} from "../score/subject-flags.js";
import type { Terminal } from "../terminal.js";

const FORMATS = ["html", "markdown"] as const;

interface Flags extends SubjectFlags<(typeof FORMATS)[number]> {
  since: string;
}

export function reportCommand(terminal: Terminal): Command {
  const command = new Command("report")
    .description("print one page for a review: the score, what changed, what to fix and the issues")
    .argument("[id]", "an asset, attribute, check, pipeline or group (default: the organization)")
    .option("--since <time>", "the start of the period: a date, a time or a span", "7d")
    .option("--format <name>", listChoices(FORMATS), oneOf(FORMATS), "html");
  for (const add of [addKindOption, addAsOfOption, addTimeZoneOption, addModelOption]) add(command);

  return addConnectionOptions(command).action(async (id: string | undefined, given: Flags) => {
    const flags = resolveFlags(given);
    requireSomeData(command, flags);
    const report = await withClient(flags, async (client) => {
      const scoreClient = scoreClientOf(client, await pinOptions(client, flags));
      const since = parseSince(flags.since, flags.timeZone, scoreClient.pinned.asOf);
      const subject = await findSubject(scoreClient, id, flags.kind);
      return fetchReport(client, scoreClient, { subject, since, timeZone: flags.timeZone });
    });
    for (const line of (flags.format === "html" ? reportAsHtml : reportAsMarkdown)(report))
      terminal.out(line);
  });
}
