import type { Command } from "commander";
import { InputError } from "../../model/errors.js";
import {
  type Dimension,
  DIMENSIONS,
  ISSUE_STATUSES,
  type IssueStatus,
  type SubjectKind,
} from "../../model/vocabulary.js";
import { listChoices, oneOf, someOf } from "../choices.js";
import type { Client } from "../client.js";
import type { IssueFilter } from "../generated/operations.js";
import { findSubject } from "../score/find-subject.js";
import { parseAsOf, parseSince } from "../score/moments.js";
import { pinOptions, scoreClientOf } from "../score/score-client.js";
import type { ScoreNode } from "../score/tree.js";

const STATES = ["open", "closed", "all"] as const;

export interface FilterFlags {
  kind?: SubjectKind;
  state: (typeof STATES)[number];
  status?: IssueStatus[];
  assignee?: string;
  dimension?: Dimension[];
  search?: string;
  since?: string;
  until?: string;
  timeZone: string;
}

export function addFilterOptions(command: Command): Command {
  return command
    .option("--state <state>", listChoices(STATES), oneOf(STATES), "open")
    .option("--status <statuses>", `any of ${listChoices(ISSUE_STATUSES)}`, someOf(ISSUE_STATUSES))
    .option("--assignee <name>", "assigned to this person or team, by triage or as the owner")
    .option("--dimension <dimensions>", `any of ${listChoices(DIMENSIONS)}`, someOf(DIMENSIONS))
    .option("--search <text>", "with this text in its check's id or name, its asset's name or its note")
    .option("--since <time>", "opened since a date, a time, or a span ago such as 7d")
    .option("--until <time>", "opened up to a time, or the end of a date");
}

export async function filterOf(
  client: Client,
  id: string | undefined,
  flags: FilterFlags,
): Promise<IssueFilter> {
  const { state, since, until, timeZone } = flags;
  const pinned = await pinOptions(client, {});
  return {
    ...scopeOf(await findSubject(scoreClientOf(client, pinned), id, flags.kind)),
    open: state === "all" ? null : state === "open",
    statuses: flags.status,
    assignee: flags.assignee,
    dimensions: flags.dimension,
    search: flags.search,
    openedFrom: since === undefined ? null : parseSince(since, timeZone, pinned.asOf),
    openedTo: until === undefined ? null : parseAsOf(until, timeZone, "--until"),
  };
}

export function scopeOf({ kind, id }: ScoreNode): IssueFilter {
  switch (kind) {
    case "ORGANIZATION":
      return {};
    case "ASSET":
      return { assets: [id] };
    case "ATTRIBUTE":
      return { attributes: [id] };
    case "CHECK":
      return { checks: [id] };
    case "PIPELINE":
      throw InputError.at(
        "",
        `the pipeline "${id}" has no issues, since only checks do; name one of its assets`,
      );
    default:
      return { inGroups: [{ kind, id }] };
  }
}
