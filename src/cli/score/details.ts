import { isPresent, required } from "../../model/collections.js";
import { GROUP_KINDS } from "../../model/vocabulary.js";
import {
  type PartFragment,
  ScoreDetailsDocument,
  ScoreStandingsDocument,
  type StandingFragment,
  type DetailsFragment,
} from "../generated/operations.js";
import { historySince } from "./moments.js";
import { allPages } from "./pages.js";
import type { Lens, Reader } from "./reader.js";
import { assetsOf, type ScoreNode } from "./tree.js";

/** The first items of a list, and how long the whole is. */
export interface Head<Item> {
  totalCount: number;
  nodes: Item[];
}

export interface Part extends PartFragment {
  parts?: Head<Part>;
}

type Score = NonNullable<StandingFragment["score"]>;

/** What is said of the subject itself, beside its tree. `--json` prints these fields. */
export interface Details extends Lens {
  evidence: Score["evidence"];
  losses: Score["losses"];
  history: { interval: string; points: NonNullable<DetailsFragment["scoreHistory"]> };
  change?: NonNullable<StandingFragment["scoreChange"]>;
  parts?: Head<Part>;
}

interface Question {
  since?: string;
  explain?: boolean;
  timeZone: string;
}

const LOSSES = { usual: 5, explained: 100 };

export async function fetchDetails(reader: Reader, subject: ScoreNode, question: Question): Promise<Details> {
  const { score, scoreHistory, scoreChange, explained } = await askAbout(reader, subject, question);
  const { evidence, losses } = required(score, "the subject's score");
  const { interval } = historySince(question.since, reader.lens.asOf);
  return {
    ...reader.lens,
    evidence,
    losses,
    history: { interval, points: scoreHistory ?? [] },
    change: scoreChange ?? undefined,
    parts: explained?.parts,
  };
}

/** The rows of a report: each of the subject's assets, worst first, or else the subject alone. */
export async function fetchStandings(
  reader: Reader,
  subject: ScoreNode,
  question: Question,
  each: boolean,
): Promise<StandingFragment[]> {
  if (!each) return [await askAbout(reader, subject, question)];
  const variables = { filter: assetsOf(subject), losses: 1, ...changeSince(reader, question) };
  return allPages(
    async (after) => (await reader.read(ScoreStandingsDocument, { ...variables, after })).assets,
  );
}

async function askAbout(
  reader: Reader,
  { kind, id }: ScoreNode,
  question: Question,
): Promise<DetailsFragment> {
  const { explain = false, since, timeZone } = question;
  const groupKind = GROUP_KINDS.find((known) => known === kind);
  const answer = await reader.read(ScoreDetailsDocument, {
    id,
    ...(groupKind ? { GROUP: true, groupKind } : { [kind]: true }),
    losses: explain ? LOSSES.explained : LOSSES.usual,
    explain,
    timeZone,
    ...changeSince(reader, question),
    ...historySince(since, reader.lens.asOf),
  });
  return required(Object.values(answer).find(isPresent), `the subject ${id}`);
}

/** GraphQL wants a value for `since` even when the field that takes it is left out. */
function changeSince({ lens }: Reader, { since }: Question): { since: string; withChange: boolean } {
  return { since: since ?? lens.asOf, withChange: since !== undefined };
}
