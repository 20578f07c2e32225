import { Command } from "commander";
import { InputError } from "../../model/errors.js";
import { parseIssueId } from "../../model/issue-id.js";
import { listChoices, oneOf } from "../choices.js";
import { type Client, withClient } from "../client.js";
import type { QualityIssueGrouping, QualityIssueOrder } from "../generated/operations.js";
import { detailLines, fetchDetails } from "../issues/details.js";
import { addFilterOptions, type FilterFlags, filterOf } from "../issues/filter.js";
import { countLines, countsAsCsv, fetchCounts, fetchIssues, inboxLines } from "../issues/inbox.js";
import { issuesAsCsv } from "../issues/rows.js";
import { addConnectionOptions, wholeNumberFrom } from "../options.js";
import { type Styler, stylerFor } from "../score/style.js";
import {
  addKindOption,
  addReportOptions,
  requireSomeData,
  resolveFlags,
  type SubjectFlags,
} from "../score/subject-flags.js";
import { jsonLines, type Terminal } from "../terminal.js";

interface Flags extends SubjectFlags, FilterFlags {
  order?: QualityIssueOrder;
  countBy?: QualityIssueGrouping;
  limit?: number;
}

type Report = Record<Flags["format"], () => string[]>;

const ORDERS: QualityIssueOrder[] = ["NEWEST", "OLDEST", "ATTENTION"];
const GROUPINGS: QualityIssueGrouping[] = ["STATUS", "ASSIGNEE", "DIMENSION", "DOMAIN", "ASSET"];
const ISSUES_IN_TEXT = 20;

export function issuesCommand(terminal: Terminal): Command {
  const command = new Command("issues")
    .description("list open issues, or show one with its likely cause and its activity")
    .argument("[id]", "an issue, or an asset, attribute, check or group (default: the organization)");
  addFilterOptions(addKindOption(command))
    .option("--order <order>", `${listChoices(ORDERS)} (default: newest)`, oneOf(ORDERS))
    .option("--count-by <field>", `print counts instead, by ${listChoices(GROUPINGS)}`, oneOf(GROUPINGS))
    .option(
      "--limit <issues>",
      `how many to list (default: ${ISSUES_IN_TEXT} in text, else all)`,
      wholeNumberFrom(1),
    );
  const listOptions = [...command.options];
  addReportOptions(command, "csv has a row for each issue");

  return addConnectionOptions(command).action(async (id: string | undefined, given: Flags) => {
    const flags = resolveFlags(given);
    const isIssue = id !== undefined && parseIssueId(id)?.check.includes("@");
    const forLists = listOptions.find(
      (option) => command.getOptionValueSource(option.attributeName()) === "cli",
    );
    // `--status fixed` must not look as if it had triaged the issue.
    if (isIssue && forLists)
      throw InputError.at(
        forLists.long ?? "",
        "is for a list, and the id names one issue; assay triage changes it",
      );
    requireSomeData(command, flags);
    const styled = stylerFor(terminal);
    const report = await withClient(flags, (client) =>
      isIssue ? reportOnIssue(client, id, flags, styled) : reportOnList(client, id, flags, styled),
    );
    for (const line of report[flags.format]()) terminal.out(line);
  });
}

async function reportOnIssue(client: Client, id: string, flags: Flags, styled: Styler): Promise<Report> {
  const issue = await fetchDetails(client, id);
  return {
    text: () => detailLines(issue, flags.timeZone, styled),
    csv: () => issuesAsCsv([issue]),
    json: () => jsonLines(issue),
  };
}

async function reportOnList(
  client: Client,
  id: string | undefined,
  flags: Flags,
  styled: Styler,
): Promise<Report> {
  const filter = await filterOf(client, id, flags);
  const counts = await fetchCounts(client, filter, flags.countBy ?? "STATUS");
  const noun = flags.state === "all" ? "issue" : `${flags.state} issue`;
  if (flags.countBy) {
    return {
      text: () => countLines(counts, noun, styled),
      csv: () => countsAsCsv(counts),
      json: () => jsonLines(counts),
    };
  }
  const limit = flags.limit ?? (flags.format === "text" ? ISSUES_IN_TEXT : Infinity);
  const inbox = { ...counts, nodes: await fetchIssues(client, filter, flags.order ?? "NEWEST", limit) };
  return {
    text: () => inboxLines(inbox, noun, flags.timeZone, styled),
    csv: () => issuesAsCsv(inbox.nodes),
    json: () => jsonLines(inbox),
  };
}
