import { isPresent, required } from "../../model/collections.js";
import { formatInstant } from "../../model/time.js";
import type { Client } from "../client.js";
import type { OwnedGap } from "../gaps/fetch-gaps.js";
import {
  type IssueFilter,
  type ListedIssueFragment,
  type OwnedLossesFragment,
  type RankedSubjectFragment,
  ReportAssetsDocument,
  ReportDomainsDocument,
  ReportIssuesDocument,
  ReportTasksDocument,
} from "../generated/operations.js";
import { scopeOf } from "../issues/filter.js";
import { type Details, fetchDetails, type Head } from "../score/details.js";
import { fetchTree } from "../score/fetch-tree.js";
import type { ScoreClient } from "../score/score-client.js";
import { assetsOf, nodeOf, type ScoreNode, selecting, worstFirst } from "../score/tree.js";

/** How many items each list shows. */
export const LISTED = 10;

/** A subject beneath that of the report. Only domains and assets have an owner and a change. */
export type Ranked = ScoreNode & { owner?: string | null; delta?: number | null };

export interface Ranking extends Head<Ranked> {
  of: "Domains" | "Assets" | "Attributes and checks";
}

export interface Issues {
  opened: Head<ListedIssueFragment>;
  closed: Head<ListedIssueFragment>;
  openAtEnd: number;
}

export interface Report {
  subject: ScoreNode;
  since: string;
  timeZone: string;
  details: Details;
  losses: NonNullable<OwnedLossesFragment["score"]>["losses"];
  gaps: Head<OwnedGap> | undefined;
  rankings: Ranking[];
  /** A pipeline has none. */
  issues: Issues | undefined;
}

export async function fetchReport(
  client: Client,
  scoreClient: ScoreClient,
  { subject, since, timeZone }: Pick<Report, "subject" | "since" | "timeZone">,
): Promise<Report> {
  const details = await fetchDetails(scoreClient, subject, { since, timeZone, listed: LISTED });
  const tasks = await scoreClient.read(ReportTasksDocument, { ...selecting(subject), first: LISTED });
  const { losses, confidence } = required(Object.values(tasks).find(isPresent)?.score, "the subject's score");
  return {
    subject,
    since,
    timeZone,
    details,
    losses,
    gaps: confidence?.gaps,
    rankings: (await rankingsOf(scoreClient, subject, since)).filter(({ totalCount }) => totalCount > 0),
    issues: subject.kind === "PIPELINE" ? undefined : await issuesOf(client, subject, since, details.asOf),
  };
}

async function rankingsOf(scoreClient: ScoreClient, subject: ScoreNode, since: string): Promise<Ranking[]> {
  if (["ASSET", "ATTRIBUTE", "CHECK", "PIPELINE"].includes(subject.kind)) {
    const { children } = await fetchTree(scoreClient, subject, 1);
    return [
      {
        of: "Attributes and checks",
        totalCount: children.length,
        nodes: worstFirst(children).slice(0, LISTED),
      },
    ];
  }
  const variables = { since, first: LISTED };
  const { assets } = await scoreClient.read(ReportAssetsDocument, {
    ...variables,
    filter: assetsOf(subject),
  });
  if (subject.kind !== "ORGANIZATION") return [ranking("Assets", assets)];
  const { domains } = await scoreClient.read(ReportDomainsDocument, variables);
  return [ranking("Domains", domains), ranking("Assets", assets)];
}

function ranking(
  of: Ranking["of"],
  { totalCount, nodes }: Head<RankedSubjectFragment & { owner: string | null }>,
): Ranking {
  const ranked = nodes.map((node) => ({
    ...nodeOf(node),
    owner: node.owner,
    delta: node.scoreChange?.delta,
  }));
  return { of, totalCount, nodes: ranked };
}

/** The period leaves out its first moment, so that consecutive reports count no issue twice. */
async function issuesOf(client: Client, subject: ScoreNode, since: string, asOf: string): Promise<Issues> {
  const list = async (filter: IssueFilter, first = LISTED): Promise<Head<ListedIssueFragment>> =>
    (await client.request(ReportIssuesDocument, { filter: { ...scopeOf(subject), ...filter }, first }))
      .issues;
  const justAfter = (time: string): string => formatInstant(Date.parse(time) + 1);
  const stillOpen = await list({ openedTo: asOf, open: true }, 0);
  const closedLater = await list({ openedTo: asOf, closedFrom: justAfter(asOf) }, 0);
  return {
    opened: await list({ openedFrom: justAfter(since), openedTo: asOf }),
    closed: await list({ closedFrom: justAfter(since), closedTo: asOf }),
    openAtEnd: stillOpen.totalCount + closedLater.totalCount,
  };
}
