import type { Batch } from "../../import/format.js";
import type { BatchSummary } from "../../import/record.js";
import { distinct, isPresent, sum } from "../../model/collections.js";
import type { ScoreModel } from "../../model/vocabulary.js";
import type { Client } from "../client.js";
import { GateRunDocument } from "../generated/operations.js";
import { allPages } from "../score/pages.js";
import { pinOptions, scoreClientOf } from "../score/score-client.js";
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

function holdsOtherFacts(batch: Batch | undefined): boolean {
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
    const assets = await scoresOf(scoreClientOf(client, { ...pinned, asOf }), { ids });
    const values = assets.map(({ value }) => value).filter(isPresent);
    const mean = values.length > 0 ? sum(values, (value) => value) / values.length : null;
    return {
      model: pinned.model,
      whole: { id: "assets with these results", value: mean },
      assets,
      gatedOutcomes,
      idle: runs.filter((_, index) => !reported[index]?.some(ran)).map(({ name }) => name),
    };
  };
}

function resultsOf(client: Client, id: string): Promise<Result[]> {
  return allPages(async (after) => (await client.request(GateRunDocument, { id, after })).run?.results);
}

/** After an error or a skip, a check's score is an earlier one, which says nothing of this run. */
function ran({ outcome }: Result): boolean {
  return outcome !== "SKIPPED" && outcome !== "ERROR";
}
