import { Command } from "commander";
import { InputError } from "../../model/errors.js";
import { type Client, withClient } from "../client.js";
import { gapsOf, summarize } from "../gaps/fetch-gaps.js";
import { gapLines, type GapReport, gapsAsCsv, gapsAsJson } from "../gaps/report.js";
import { addModelOption } from "../gate/flags.js";
import { addConnectionOptions, wholeNumberFrom } from "../options.js";
import { findSubject } from "../score/find-subject.js";
import { pinOptions, scoreClientOf } from "../score/score-client.js";
import { stylerFor } from "../score/style.js";
import {
  addSubjectOptions,
  requireSomeData,
  resolveFlags,
  type SubjectFlags,
} from "../score/subject-flags.js";
import { jsonLines, type Terminal } from "../terminal.js";

interface Flags extends SubjectFlags {
  limit?: number;
}

const GAPS_IN_TEXT = 20;

export function gapsCommand(terminal: Terminal): Command {
  const command = new Command("gaps")
    .description("list what to test or repair next, so that more of a score is verified")
    .argument("[id]", "an asset, attribute, check or group (default: the organization)")
    .option(
      "--limit <gaps>",
      `how many to list (default: ${GAPS_IN_TEXT} in text, else all)`,
      wholeNumberFrom(1),
    );
  addSubjectOptions(command, "csv has a row for each gap");

  return addConnectionOptions(addModelOption(command)).action(
    async (id: string | undefined, given: Flags) => {
      const flags = resolveFlags(given);
      requireSomeData(command, flags);
      const report = await withClient(flags, (client) => fetchReport(client, id, flags));
      const lines = {
        text: () => gapLines(report, flags.timeZone, stylerFor(terminal)),
        csv: () => gapsAsCsv(report),
        json: () => jsonLines(gapsAsJson(report)),
      }[flags.format]();
      for (const line of lines) terminal.out(line);
    },
  );
}

async function fetchReport(client: Client, id: string | undefined, flags: Flags): Promise<GapReport> {
  const scoreClient = scoreClientOf(client, await pinOptions(client, flags));
  const subject = await findSubject(scoreClient, id, flags.kind);
  if (subject.kind === "PIPELINE") {
    throw InputError.at(
      "",
      `the pipeline "${subject.id}" has no gaps: its own score covers silence; see assay score`,
    );
  }
  const gaps = await gapsOf(scoreClient, subject);
  return {
    ...scoreClient.pinned,
    subject,
    summary: await summarize(scoreClient, gaps, subject),
    totalCount: gaps.length,
    nodes: gaps.slice(0, flags.limit ?? (flags.format === "text" ? GAPS_IN_TEXT : Infinity)),
  };
}
