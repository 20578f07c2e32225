import type { Batch } from "../../import/format.js";
import type { BatchSummary } from "../../import/record.js";
import { distinct, isPresent, sum } from "../../model/collections.js";
import type { ScoreModel } from "../../model/vocabulary.js";
import { isLow } from "../../scoring/confidence/confidence.js";
import { isLapsed } from "../../scoring/confidence/gaps.js";
import type { Client } from "../client.js";
import { gapsOfAssets, type GapSummary, summarize } from "../gaps/fetch-gaps.js";
import { GateRunDocument, MinConfidenceDocument } from "../generated/operations.js";
import { mutedFailures } from "../score/muted.js";
import { allPages } from "../score/pages.js";
import { pinOptions, scoreClientOf } from "../score/score-client.js";
import type { Confidence } from "../score/tree.js";
import { count, firstFew } from "../wording.js";
import { type GatedOutcome, type Scope, scoresOf } from "./judge.js";

/** A run that is expected to hold results. Its id is null when there was nothing to store. */
interface GatedRun {
  name: string;
  id: string | null;
}

type Result = GatedOutcome & { at: string };

/** Files of other facts, such as a manifest or profiles, may come along with results but cannot pass alone. */
export function importedScope(batches: Batch[], summaries: BatchSummary[], model?: ScoreModel): Scope {
  const withResults = summaries.filter(
    ({ facts }, index) => facts.includes("results") || !holdsOtherFacts(batches[index]),
  );
  const runs = withResults.length > 0 ? withResults : summaries;
  return runScope(
    runs.map(({ file, receipt }) => ({ name: file, id: receipt?.runId ?? null })),
    model,
  );
}

export function holdsOtherFacts(batch: Batch | undefined): boolean {
  const { results, observed, profiles, pipelineRuns } = batch?.run ?? {};
  return Boolean(profiles?.length) || (!results && isPresent(observed ?? pipelineRuns));
}

/** The results of stored runs, and the assets that they are about, as those score now. */
export function runScope(runs: GatedRun[], model?: ScoreModel): Scope {
  return async (client) => {
    const reported: Result[][] = [];
    for (const { id } of runs) reported.push(id === null ? [] : await resultsOf(client, id));
    const gatedOutcomes = reported.flat();

    const pinned = await pinOptions(client, { model });
    // A sender's clock may run a little ahead of the server's, and its results must still count.
    const asOf = gatedOutcomes.reduce((latest, { at }) => (at > latest ? at : latest), pinned.asOf);
    const ids = distinct(gatedOutcomes.map(({ check }) => check.asset.id));
    const scoreClient = scoreClientOf(client, { ...pinned, asOf });
    const assets = await scoresOf(scoreClient, { ids });
    const confidences = assets.map(({ confidence }) => confidence?.value).filter(isPresent);
    const gaps = await summarize(
      scoreClient,
      (await gapsOfAssets(scoreClient, ids)).map((gap) => ({
        ...gap,
        points: gap.points / confidences.length,
      })),
    );
    return {
      ...scoreClient.pinned,
      whole: {
        id: "assets with these results",
        value: meanOf(assets.map(({ value }) => value).filter(isPresent)),
        confidence: await asGroup(client, meanOf(confidences), gaps),
      },
      muted: (await mutedFailures(scoreClient)).filter(({ asset }) => ids.includes(asset)),
      isPipeline: false,
      gaps,
      scored: describeMean(
        assets.filter(({ value }) => value !== null).map(({ id }) => id),
        assets.length,
      ),
      assets,
      gatedOutcomes,
      idle: runs.filter((_, index) => isIdle(reported[index] ?? [])).map(({ name }) => name),
    };
  };
}

function meanOf(values: number[]): number | null {
  return values.length > 0 ? sum(values, (value) => value) / values.length : null;
}

/** As for a group, an asset counts with or without a score: one whose tests all crashed or never ran must not drop out. */
async function asGroup(
  client: Client,
  value: number | null,
  { totals }: GapSummary,
): Promise<Confidence | null> {
  if (value === null) return null;
  const { settings } = await client.request(MinConfidenceDocument, {});
  const lapsed = sum(totals, ({ kind, points }) => (isLapsed(kind) ? points : 0));
  return { value, low: isLow(value, lapsed, settings.minConfidence), largestGap: null };
}

/** An asset's score also rests on checks that these runs did not report, which a reader would not expect. */
function describeMean(scoredIds: string[], total: number): string {
  const assets = `${count(total, "asset")} with these results`;
  if (scoredIds.length === 0) return `the ${assets}`;
  const share = scoredIds.length < total ? `${scoredIds.length} of the` : "the";
  return `${scoredIds.length > 1 ? "the mean of " : ""}${share} ${assets} (${firstFew(scoredIds)}), by all stored checks`;
}

function resultsOf(client: Client, id: string): Promise<Result[]> {
  return allPages(async (after) => (await client.request(GateRunDocument, { id, after })).run?.results);
}

/** The errors of muted checks are expected. */
function isIdle(results: Result[]): boolean {
  return results.length === 0 || !(results.some(ran) || results.every(({ check }) => check.mute));
}

/** After an error or a skip, a check's score is an earlier one, which says nothing of this run. */
function ran({ outcome }: Result): boolean {
  return outcome !== "SKIPPED" && outcome !== "ERROR";
}
