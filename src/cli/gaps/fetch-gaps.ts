import { compare, groupBy, isPresent, sum } from "../../model/collections.js";
import {
  AssetGapsDocument,
  FailedBuildsDocument,
  type GapsFragment,
  ScoreGapsDocument,
} from "../generated/operations.js";
import { allPages } from "../score/pages.js";
import type { ScoreClient } from "../score/score-client.js";
import { type Gap, type ScoreNode, selecting } from "../score/tree.js";
import { holds } from "../score/muted.js";

export type OwnedGap = GapsFragment["nodes"][number];

/** All the gaps of one kind. */
export interface GapTotal {
  kind: Gap["kind"];
  count: number;
  points: number;
  /** The most recent `since` among them. */
  latest: string | null;
}

/** Why a confidence falls short of 100. `--json` prints this as `gaps`. */
export interface GapSummary {
  /** The costliest first. */
  totals: GapTotal[];
  /** The assets whose latest build failed, be they beneath the subject or the place of a gap. */
  failedBuilds: string[];
}

/** Largest first. */
export async function gapsOf(scoreClient: ScoreClient, subject: ScoreNode): Promise<OwnedGap[]> {
  return subject.confidence?.largestGap ? allPages((after) => pageOfGaps(scoreClient, subject, after)) : [];
}

/** The points of each gap are those that it costs its own asset. */
export async function gapsOfAssets(scoreClient: ScoreClient, ids: string[]): Promise<OwnedGap[]> {
  const assets = await allPages(
    async (after) => (await scoreClient.read(AssetGapsDocument, { filter: { ids }, after })).assets,
  );
  const found: OwnedGap[][] = [];
  for (const { id, score } of assets) {
    const firstPage = score?.confidence?.gaps;
    if (firstPage)
      found.push(await allPages((after) => pageOfGaps(scoreClient, { kind: "ASSET", id }, after), firstPage));
  }
  return found.flat();
}

async function pageOfGaps(
  scoreClient: ScoreClient,
  subject: Pick<ScoreNode, "kind" | "id">,
  after: string | null,
): Promise<GapsFragment | undefined> {
  const answer = await scoreClient.read(ScoreGapsDocument, { ...selecting(subject), after });
  return Object.values(answer).find(isPresent)?.score?.confidence?.gaps;
}

export async function summarize(
  scoreClient: ScoreClient,
  gaps: OwnedGap[],
  subject?: ScoreNode,
): Promise<GapSummary> {
  const totals = [...groupBy(gaps, ({ kind }) => kind)].map(([kind, alike]) => ({
    kind,
    count: alike.length,
    points: sum(alike, ({ points }) => points),
    latest:
      alike
        .map(({ since }) => since)
        .filter(isPresent)
        .sort()
        .at(-1) ?? null,
  }));
  return {
    totals: totals.sort((a, b) => compare(b.points, a.points)),
    failedBuilds: subject || gaps.length > 0 ? await failedBuildsAmong(scoreClient, gaps, subject) : [],
  };
}

async function failedBuildsAmong(
  scoreClient: ScoreClient,
  gaps: OwnedGap[],
  subject?: ScoreNode,
): Promise<string[]> {
  const builds = await allPages(
    async (after) => (await scoreClient.read(FailedBuildsDocument, { after })).checks,
  );
  const withGaps = new Set(gaps.map(({ asset }) => asset?.id));
  return builds
    .filter((build) => withGaps.has(build.asset.id) || (subject && holds(subject, build)))
    .map(({ asset }) => asset.id);
}
