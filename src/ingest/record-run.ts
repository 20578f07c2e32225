import { isAlive } from "../model/catalog/catalog-history.js";
import { groupBy, sum } from "../model/collections.js";
import { fold } from "../model/ids.js";
import type { ValidRun } from "../model/input/run.js";
import { saveArrival } from "../store/queries/arrivals.js";
import { savePipelineReports } from "../store/queries/pipeline-writes.js";
import { saveProfiles } from "../store/queries/profile-writes.js";
import { saveResults, markSuperseded } from "../store/queries/result-writes.js";
import { extendSpans, spansOf, spansOfRun } from "../store/queries/run-spans.js";
import { runsKeyed, saveRun } from "../store/queries/runs.js";
import { observedChanges } from "./audit/catalog-changes.js";
import { patchesOf } from "./catalog/patches.js";
import { brokenRules, takenAliases } from "./catalog/rules.js";
import { advanceLatest } from "./latest.js";
import { refresh } from "./refresh.js";
import { hasMoved, type Sending } from "./observed/run-listings.js";
import { recordObservations, tooManyRemoved } from "./observed/record.js";
import { numberFacts } from "./run-facts.js";
import { receiptOf, type Write, type Written } from "./write.js";

export async function recordRun(write: Write, input: ValidRun): Promise<Written> {
  const { sql, workspace, now } = write;
  const sending = await openRun(write, input);
  const { run, at, earlier } = sending;
  const patches = await patchesOf(workspace, input.observed ?? {}, "observed.");
  const { results, profiles, pipelineReports } = await numberFacts(workspace, input, at);
  const facts = [...results, ...profiles, ...pipelineReports];

  const saved = [
    await saveResults(sql, run.no, results, { isFirstSending: !earlier }),
    await saveProfiles(sql, run.no, profiles),
    await savePipelineReports(sql, run.no, pipelineReports),
  ];
  const spans = spansOf(facts);
  await extendSpans(sql, run.no, spans);
  const moved = hasMoved(sending);
  const changedIn = new Set(saved.flatMap(({ createdIn, updatedIn }) => [...createdIn, ...updatedIn]));
  const touched = moved
    ? await spansOfRun(sql, run.no)
    : new Map([...spans].filter(([no]) => changedIn.has(no)));

  const corrected = saved.flatMap(({ updatedIn }) => [...updatedIn]);
  const observedAnew = await recordObservations(write, { ...sending, patches, facts, corrected });
  const source = run.source ?? "";
  const knownBefore = workspace.assetsOf(source);
  const { history, counts } = await workspace.save();
  const problems = [
    ...(input.complete && !input.force
      ? tooManyRemoved(knownBefore, workspace.assetsOf(source), source)
      : []),
    ...brokenRules(patches, history, [Math.max(at, now)]),
  ];
  for (const problem of problems) workspace.problems.push(problem);
  const resultsOf = groupBy(moved ? [] : results, ({ entryNo }) => entryNo);
  const advanced = await advanceLatest(write, run.no, resultsOf);
  // No other run can have reported a result that is later than all of its check's.
  if (touched.size > advanced.size) await markSuperseded(sql, run.no);
  await refresh(write, touched, advanced);
  if (history.alertRules().some(isAlive)) await saveArrival(sql, write.revision, run.no);

  const [created, updated] = [sum(saved, (one) => one.created), sum(saved, (one) => one.updated)];
  const sent = sum([input.results, input.profiles, input.pipelineRuns], (list) => list?.length ?? 0);
  const times = [
    ...facts.map((fact) => fact.at),
    ...pipelineReports.map(({ startedAt, finishedAt }) => finishedAt ?? startedAt ?? at),
  ];
  return {
    receipt: receiptOf(
      { created, updated, unchanged: sent - created - updated },
      { runId: run.id, catalog: counts, warnings: takenAliases(patches, history) },
    ),
    changed: !earlier || moved || observedAnew || touched.size > 0,
    changes: await observedChanges(workspace, history),
    newestFactAt: times.reduce((newest, time) => Math.max(newest, time), at),
  };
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
  });
  return { run, at, earlier, complete: input.complete ?? false };
}
