import { asFlag } from "../choices.js";
import type { ListedIssueFragment } from "../generated/operations.js";
import { csvTable } from "../score/csv.js";
import { showTime } from "../score/moments.js";
import type { Styler } from "../score/style.js";
import { printable } from "../terminal.js";

export type Issue = ListedIssueFragment;

/** A line for each issue, with its id last, since that is long and is what the next command takes. */
export function issueTable(issues: Issue[], zone: string, styled: Styler): string[] {
  const rows = issues.map((issue) => ({
    issue,
    status: asFlag(issue.status),
    assignee: printable(issue.assignee ?? "-"),
  }));
  const widthOf = (column: "status" | "assignee"): number =>
    rows.reduce((width, row) => Math.max(width, row[column].length), column.length);
  const [statusWidth, assigneeWidth] = [widthOf("status"), widthOf("assignee")];
  const line = (status: string, assignee: string, id: string): string =>
    `${status.padEnd(statusWidth)}  ${assignee.padEnd(assigneeWidth)}  ${id}`;
  return [
    styled("bold", line("Status", "Assignee", "Issue")),
    ...rows.map(({ issue, status, assignee }) => {
      const state = stateOf(issue, zone);
      return line(status, assignee, printable(issue.id)) + (state ? `  ${styled("dim", `(${state})`)}` : "");
    }),
  ];
}

function stateOf({ closedAt, check }: Issue, zone: string): string | undefined {
  if (closedAt) return `closed ${showTime(closedAt, zone)}`;
  return check.mute ? `muted until ${showTime(check.mute.until, zone)}` : undefined;
}

export function issuesAsCsv(issues: Issue[]): string[] {
  return csvTable(issues, {
    id: (issue) => issue.id,
    status: (issue) => issue.status,
    assignee: (issue) => issue.assignee,
    note: (issue) => issue.note,
    opened_at: (issue) => issue.openedAt,
    closed_at: (issue) => issue.closedAt,
    check: ({ check }) => check.id,
    asset: ({ check }) => check.asset.id,
    attribute: ({ check }) => check.attribute?.id,
    dimension: ({ check }) => check.dimension,
    muted_until: ({ check }) => check.mute?.until,
  });
}
