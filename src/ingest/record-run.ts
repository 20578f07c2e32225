import { isDeepStrictEqual } from "node:util";
import { isAlive } from "../model/catalog/catalog-history.js";
import { distinct, groupBy, sum } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { fold } from "../model/ids.js";
import type { ValidRun } from "../model/input/run.js";
import { saveArrival } from "../store/queries/arrivals.js";
import { deleteUnusedDefinitions, saveDefinitions } from "../store/queries/check-definitions.js";
import { savePipelineReports } from "../store/queries/pipeline-writes.js";
import { saveProfiles } from "../store/queries/profile-writes.js";
import {
  deleteResults,
  deleteResultsSentAgain,
  markSuperseded,
  type NewResult,
  pooledResultsOf,
  saveResults,
} from "../store/queries/result-writes.js";
import { extendSpans, spansOf, spansOfRun } from "../store/queries/run-spans.js";
import { runsKeyed, saveRun } from "../store/queries/runs.js";
import { observedChanges } from "./audit/catalog-changes.js";
import { type BatchResult, poolBatches, poolOf } from "./batches.js";
import { patchesOf } from "./catalog/patches.js";
import { patternWarnings } from "./catalog/pattern-warnings.js";
import { takenUrns } from "./catalog/urns.js";
import { brokenRules, takenAliases } from "./catalog/rules.js";
import { suiteField } from "./identity/suite-listings.js";
import { advanceLatest } from "./latest.js";
import { refresh } from "./refresh.js";
import { hasMoved, type Sending } from "./observed/run-listings.js";
import { recordObservations, tooManyRemoved } from "./observed/record.js";
import { renameHints } from "./rename/hints.js";
import { findMoves } from "./rename/moves.js";
import { numberFacts } from "./run-facts.js";
import { endedFailures, removedMembers, secondOrigins } from "./warnings.js";
import { receiptOf, type Write, type Written } from "./write.js";

export async function recordRun(write: Write, input: ValidRun): Promise<Written> {
  const { sql, workspace, now } = write;
  const sending = await openRun(write, input);
  const { run, at, earlier } = sending;
  const source = run.source ?? "";
  workspace.namesAsOf = at;
  await findMoves(write, input, source, at);
  const observed = await patchesOf(workspace, input.observed ?? {}, "observed.");
  const numbered = await numberFacts(workspace, input, at);
  const { profiles, pipelineReports } = numbered;
  const { results, replaced } = await withBatches(write, sending, numbered);
  const facts = [...results, ...profiles, ...pipelineReports];

  await deleteResults(sql, run.no, replaced);
  await saveDefinitions(sql, numbered.definitions);
  const saved = [
    await saveResults(sql, run.no, results, { isFirstSending: !earlier }),
    await saveProfiles(sql, run.no, profiles),
    await savePipelineReports(sql, run.no, pipelineReports),
  ];
  const spans = spansOf([...facts, ...replaced]);
  await extendSpans(sql, run.no, spans);
  const moved = hasMoved(sending);
  const changedIn = new Set(saved.flatMap(({ createdIn, updatedIn }) => [...createdIn, ...updatedIn]));
  const touched = moved
    ? await spansOfRun(sql, run.no)
    : new Map([...spans].filter(([no]) => changedIn.has(no)));

  const corrected = [
    ...saved.flatMap(({ updatedIn }) => [...updatedIn]),
    ...replaced.map(({ entryNo }) => entryNo),
  ];
  await deleteUnusedDefinitions(sql, distinct(corrected));
  const patches = observed.concat(numbered.patches);
  const observedAnew = await recordObservations(write, { ...sending, patches, facts, corrected });
  await markErrored(write, sending, changedIn.size > 0);
  const knownBefore = workspace.assetsOf(source);
  const { history, counts } = await workspace.save(Math.min(at, earlier?.at ?? at));
  const problems = [
    ...(input.complete && !input.force
      ? tooManyRemoved(knownBefore, workspace.assetsOf(source), source)
      : []),
    ...brokenRules(observed, history, [Math.max(at, now)]),
  ];
  for (const problem of problems) workspace.problems.push(problem);

  const resultsOf = groupBy(results, ({ entryNo }) => entryNo);
  const fingerprinted = [...resultsOf].filter(([, own]) => own.every(({ fingerprintNo }) => fingerprintNo));
  const resent = earlier
    ? await deleteResultsSentAgain(
        sql,
        run.no,
        fingerprinted.map(([no]) => no),
      )
    : 0;
  for (const no of moved || resent > 0 ? [...resultsOf.keys()] : workspace.reassigned.keys())
    resultsOf.delete(no);
  for (const { entryNo } of replaced) resultsOf.delete(entryNo);
  const advanced = await advanceLatest(write, run.no, resultsOf);
  // No other run can have reported a result that is later than all of its check's.
  if (touched.size > advanced.size) await markSuperseded(sql, run.no);
  await refresh(write, touched, advanced);
  if (history.alertRules().some(isAlive)) await saveArrival(sql, write.revision, run.no);

  const created = sum(saved, (one) => one.created) - resent - replaced.length;
  const updated = sum(saved, (one) => one.updated) + resent + replaced.length;
  const pooledAway = numbered.results.length + numbered.batches.length - results.length;
  const sent =
    sum([input.results, input.profiles, input.pipelineRuns], (list) => list?.length ?? 0) - pooledAway;
  const times = [
    ...facts.map((fact) => fact.at),
    ...pipelineReports.map(({ startedAt, finishedAt }) => finishedAt ?? startedAt ?? at),
  ];
  const warnings = [
    ...takenAliases(observed, history),
    ...patternWarnings(observed, history),
    ...takenUrns(workspace),
    ...secondOrigins(write, results, history),
    ...(await endedFailures(write)),
    ...removedMembers(write, history),
    ...renameHints(workspace),
  ];
  return {
    receipt: receiptOf(
      { created, updated, unchanged: sent - created - updated },
      { runId: run.id, catalog: counts, warnings },
    ),
    changed: !earlier || moved || observedAnew || touched.size + workspace.reassigned.size > 0,
    changes: await observedChanges(workspace, history),
    newestFactAt: times.reduce((newest, time) => Math.max(newest, time), at),
  };
}

async function withBatches(
  { sql, workspace }: Write,
  { run, earlier }: Sending,
  { results, batches }: { results: NewResult[]; batches: BatchResult[] },
): Promise<{ results: NewResult[]; replaced: NewResult[] }> {
  if (batches.length === 0) return { results, replaced: [] };
  const stored = earlier
    ? await pooledResultsOf(sql, run.no, distinct(batches.map(({ entryNo }) => entryNo)))
    : [];
  const pooled = poolBatches(batches, stored, (no) => workspace.numbered(no));
  const timed = (result: NewResult): string => `${result.at} ${poolOf(result)}`;
  const unbatched = new Set(results.map(timed));
  if (pooled.results.some((result) => unbatched.has(timed(result)))) {
    throw InputError.at(
      "results",
      "has results for one check and time both with a batch and with none; give each a batch",
    );
  }
  return { results: results.concat(pooled.results), replaced: pooled.replaced };
}

/** A run with errors may lack a whole asset of its suites, so it bears on every asset of its source. */
async function markErrored(
  { workspace }: Write,
  { run, earlier }: Sending,
  hasNewFacts: boolean,
): Promise<void> {
  if (run.erroredSuites === null || (!hasNewFacts && isDeepStrictEqual(run, { ...earlier }))) return;
  const assets = workspace.history.ofSource(run.source ?? "").filter(({ kind }) => kind === "ASSET");
  await workspace.load(assets.map(({ no }) => no));
  for (const { no } of assets)
    workspace.numbered(no).dirty ||= workspace.numbered(no).fingerprints.all.length > 0;
}

/** What a sending says of its own suites replaces what an earlier one said of them. */
function erroredSuitesOf({ results, errored, partial }: ValidRun, earlier: string[] | null): string[] | null {
  if (!errored && earlier === null) return null;
  const sent = new Set(
    (results ?? []).flatMap(({ suite, origin }) => (suite ? suiteField(suite, origin ?? null) : [])),
  );
  const others = (earlier ?? []).filter((suite) => !sent.has(suite));
  return (errored && !partial ? [...others, ...sent] : others).sort();
}

/** Finds or starts the run. `at` is the time of this sending; the run keeps the latest that it was given. */
async function openRun({ sql, now, by }: Write, input: ValidRun): Promise<Sending> {
  const key = fold(input.id);
  const [stored] = await runsKeyed(sql, [key]);
  const earlier = stored?.retracted ? undefined : stored;
  const at = input.at ?? earlier?.at ?? now;
  const run = await saveRun(sql, {
    no: stored?.no,
    id: stored?.id ?? input.id,
    key,
    source: input.source ?? earlier?.source ?? null,
    at: Math.max(at, earlier?.at ?? at),
    completeAt: input.complete ? at : (earlier?.completeAt ?? null),
    recordedAt: earlier?.recordedAt ?? now,
    recordedBy: earlier ? earlier.recordedBy : by,
    retracted: false,
    erroredSuites: erroredSuitesOf(input, earlier?.erroredSuites ?? null),
  });
  return { run, at, earlier, complete: input.complete ?? false };
}
