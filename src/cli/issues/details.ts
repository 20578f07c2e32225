import { InputError } from "../../model/errors.js";
import { asFlag } from "../choices.js";
import type { Client } from "../client.js";
import {
  IssueActivityDocument,
  type IssueActivityQuery,
  IssueDetailsDocument,
  type IssueDetailsQuery,
} from "../generated/operations.js";
import { showTime } from "../score/moments.js";
import { allPages } from "../score/pages.js";
import type { Styler } from "../score/style.js";
import { rest } from "../score/table.js";
import { printable } from "../terminal.js";
import { count } from "../wording.js";
import { issueTable } from "./rows.js";

type Activity = NonNullable<IssueActivityQuery["issue"]>["activity"]["nodes"][number];
type IssueDetails = NonNullable<IssueDetailsQuery["issue"]> & { activity: Activity[] };

export async function fetchDetails(client: Client, id: string): Promise<IssueDetails> {
  const { issue } = await client.request(IssueDetailsDocument, { id });
  if (!issue) throw InputError.at("", `no issue has the id "${id}"; assay issues --state all lists them`);
  const activity = await allPages(
    async (after) => (await client.request(IssueActivityDocument, { id, after })).issue?.activity,
  );
  return { ...issue, activity };
}

export function detailLines(issue: IssueDetails, zone: string, styled: Styler): string[] {
  const { check, upstreamIssues, activity } = issue;
  const facts = Object.entries({
    Status: asFlag(issue.status),
    Assignee: issue.assignee ?? "nobody",
    Note: issue.note,
    Opened: showTime(issue.openedAt, zone),
    Closed: issue.closedAt && showTime(issue.closedAt, zone),
    Muted: check.mute && `until ${showTime(check.mute.until, zone)}`,
    // Once the issue has closed, its check's latest result is no longer about it.
    Latest: !issue.closedAt && check.latestResult && describeResult(check.latestResult, zone),
  });
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ["", styled("bold", title), ...lines] : [];
  const upstream = upstreamIssues.nodes.length > 0 ? issueTable(upstreamIssues.nodes, zone, styled) : [];
  return [
    styled("bold", printable(issue.id)),
    ...facts.flatMap(([label, text]) => (text ? hanging(`${label.padEnd("Assignee".length)}  `, text) : [])),
    ...section("Likely cause: open issues upstream, nearest first", [
      ...upstream,
      ...rest(upstreamIssues, styled, ""),
    ]),
    ...section(
      "Activity",
      activity.flatMap((one) => activityLines(one, zone)),
    ),
  ];
}

function describeResult(result: NonNullable<IssueDetails["check"]["latestResult"]>, zone: string): string {
  const { outcome, at, failed, message } = result;
  const rows = failed ? `, with ${count(failed, "failing row")}` : "";
  return `${outcome ?? "No outcome"} at ${showTime(at, zone)}${rows}${message ? `: ${message}` : ""}`;
}

function activityLines({ kind, at, by, text }: Activity, zone: string): string[] {
  const author = by === null ? "" : `${printable(by)}: `;
  return hanging(`${showTime(at, zone)}  ${asFlag(kind).padEnd("comment".length)}  `, author + text);
}

/** Further lines are indented, so that none of a user's text can pass for a line of Assay's. */
function hanging(label: string, text: string): string[] {
  return text
    .split(/\r?\n/)
    .map((line, index) => (index === 0 ? label : " ".repeat(label.length)) + printable(line));
}
