import { groupBy, isPresent, required } from "../../model/collections.js";
import { gapsOf, type GapSummary, summarize } from "../gaps/fetch-gaps.js";
import {
  type PartFragment,
  ScoreDetailsDocument,
  ScoreReportRowsDocument,
  type ReportRowFragment,
  type DetailsFragment,
} from "../generated/operations.js";
import { historySince } from "./moments.js";
import { type MutedFailure, mutedFailures } from "./muted.js";
import { allPages } from "./pages.js";
import type { PinnedOptions, ScoreClient } from "./score-client.js";
import { fetchProgress, type Progress } from "./target.js";
import { assetsOf, type ScoreNode, selecting } from "./tree.js";

/** The first items of a list, and how long the whole is. */
export interface Head<Item> {
  totalCount: number;
  nodes: Item[];
}

export interface Part extends PartFragment {
  parts?: Head<Part>;
}

type Score = NonNullable<ReportRowFragment["score"]>;

/** What is said of the subject itself, beside its tree. `--json` prints these fields. */
export interface Details extends PinnedOptions {
  evidence: Score["evidence"];
  losses: Score["losses"];
  history: { interval: string; points: NonNullable<DetailsFragment["scoreHistory"]> };
  change?: NonNullable<ReportRowFragment["scoreChange"]>;
  parts?: Head<Part>;
  gaps: GapSummary;
  muted: MutedFailure[];
  target: Progress | null;
}

interface Question {
  since?: string;
  explain?: boolean;
  /** How many losses and causes to list. */
  listed?: number;
  timeZone: string;
}

const LOSSES = { usual: 5, explained: 100 };

export async function fetchDetails(
  scoreClient: ScoreClient,
  subject: ScoreNode,
  question: Question,
): Promise<Details> {
  const { score, scoreHistory, scoreChange, explained } = await askAbout(scoreClient, subject, question);
  const { evidence, losses } = required(score, "the subject's score");
  const { interval } = historySince(question.since, scoreClient.pinned.asOf);
  return {
    ...scoreClient.pinned,
    evidence,
    losses,
    history: { interval, points: scoreHistory ?? [] },
    change: scoreChange ?? undefined,
    parts: explained?.parts,
    gaps: await summarize(scoreClient, await gapsOf(scoreClient, subject), subject),
    muted: await mutedFailures(scoreClient, subject),
    target: await fetchProgress(scoreClient, subject),
  };
}

export type ReportRow = ReportRowFragment & { mutedFailures: number };

/** The rows of a report: each of the subject's assets, worst first, or else the subject alone. */
export async function fetchReportRows(
  scoreClient: ScoreClient,
  subject: ScoreNode,
  question: Question,
  each: boolean,
): Promise<ReportRow[]> {
  if (!each) {
    const muted = await mutedFailures(scoreClient, subject);
    return [{ ...(await askAbout(scoreClient, subject, question)), mutedFailures: muted.length }];
  }
  const variables = { filter: assetsOf(subject), losses: 1, ...changeSince(scoreClient, question) };
  const rows = await allPages(
    async (after) => (await scoreClient.read(ScoreReportRowsDocument, { ...variables, after })).assets,
  );
  const muted = groupBy(await mutedFailures(scoreClient), ({ asset }) => asset);
  return rows.map((row) => ({ ...row, mutedFailures: muted.get(row.id)?.length ?? 0 }));
}

async function askAbout(
  scoreClient: ScoreClient,
  subject: ScoreNode,
  question: Question,
): Promise<DetailsFragment> {
  const { explain = false, since, timeZone } = question;
  const answer = await scoreClient.read(ScoreDetailsDocument, {
    ...selecting(subject),
    losses: question.listed ?? (explain ? LOSSES.explained : LOSSES.usual),
    explain,
    timeZone,
    ...changeSince(scoreClient, question),
    ...historySince(since, scoreClient.pinned.asOf),
  });
  return required(Object.values(answer).find(isPresent), `the subject ${subject.id}`);
}

/** GraphQL wants a value for `since` even when the field that takes it is left out. */
function changeSince({ pinned }: ScoreClient, { since }: Question): { since: string; withChange: boolean } {
  return { since: since ?? pinned.asOf, withChange: since !== undefined };
}
