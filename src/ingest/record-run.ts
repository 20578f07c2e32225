import { isAlive } from "../model/catalog/catalog-history.js";
import { groupBy, sum } from "../model/collections.js";
import { fold } from "../model/ids.js";
import type { ValidRun } from "../model/input/run.js";
import { BEGINNING, type Instant } from "../model/time.js";
import type { RunRow } from "../store/entities/run.js";
import { saveArrival } from "../store/queries/arrivals.js";
import { savePipelineReports } from "../store/queries/pipeline-writes.js";
import { saveProfiles } from "../store/queries/profile-writes.js";
import { saveResults, settleRivals } from "../store/queries/result-writes.js";
import { entriesOfRun, extendSpans, runsKeyed, saveRun } from "../store/queries/runs.js";
import { observedChanges } from "./audit/catalog-changes.js";
import { describe } from "./catalog/describe.js";
import { brokenRules, takenAliases } from "./catalog/rules.js";
import { advanceLatest } from "./latest.js";
import { refresh } from "./refresh.js";
import { recordObservations } from "./run-catalog.js";
import { numberFacts } from "./run-facts.js";
import { receiptOf, type Write, type Written } from "./write.js";

export async function recordRun(write: Write, input: ValidRun): Promise<Written> {
  const { sql, workspace, now } = write;
  const { run, at, earlier } = await openRun(write, input);
  const remarks = await describe(workspace, input.observed ?? {}, "observed.");
  const { results, profiles, pipelineReports } = await numberFacts(workspace, input, at);
  const facts = [...results, ...profiles, ...pipelineReports];

  const saved = [
    await saveResults(sql, run.no, results, { isFirstSending: !earlier }),
    await saveProfiles(sql, run.no, profiles),
    await savePipelineReports(sql, run.no, pipelineReports),
  ];
  const firstTimes = await extendSpans(sql, run.no, facts);
  // A run's time and source bear on all that it ever said, not only on what is sent now.
  const moved =
    earlier &&
    (earlier.at !== run.at || earlier.source !== run.source || earlier.completeAt !== run.completeAt);
  const revisited = moved ? await entriesOfRun(sql, earlier, workspace.catalog) : [];
  const touched = new Map<number, Instant>();
  for (const no of saved.flatMap(({ createdIn, updatedIn }) => [...createdIn, ...updatedIn])) {
    touched.set(no, firstTimes.get(no) ?? BEGINNING);
  }
  for (const no of revisited) touched.set(no, BEGINNING);

  const observedAnew = await recordObservations(write, {
    runNo: run.no,
    source: run.source ?? "",
    at,
    complete: input.complete ?? false,
    force: input.force ?? false,
    remarks,
    facts: groupBy(facts, ({ entryNo }) => entryNo),
    corrected: new Set([...saved.flatMap(({ updatedIn }) => [...updatedIn]), ...revisited]),
  });
  const { catalog, counts } = await workspace.save();
  for (const problem of brokenRules(remarks, catalog, [Math.max(at, now)])) workspace.problems.push(problem);
  const resultsOf = groupBy(moved ? [] : results, ({ entryNo }) => entryNo);
  const advanced = await advanceLatest(write, run.no, resultsOf);
  // A result that is later than all of its check's has no rival.
  if (touched.size > advanced.size) await settleRivals(sql, run.no);
  await refresh(write, touched, advanced);
  if (catalog.alertRules().some(isAlive)) await saveArrival(sql, write.revision, run.no);

  const [created, updated] = [sum(saved, (one) => one.created), sum(saved, (one) => one.updated)];
  const sent = sum([input.results, input.profiles, input.pipelineRuns], (list) => list?.length ?? 0);
  const times = [
    ...facts.map((fact) => fact.at),
    ...pipelineReports.map(({ startedAt, finishedAt }) => finishedAt ?? startedAt ?? at),
  ];
  return {
    receipt: receiptOf(
      { created, updated, unchanged: sent - created - updated },
      { runId: run.id, catalog: counts, warnings: takenAliases(remarks, catalog) },
    ),
    changed: !earlier || moved || observedAnew || touched.size > 0,
    changes: await observedChanges(workspace, catalog),
    newestFactAt: times.reduce((newest, time) => Math.max(newest, time), at),
  };
}

/** Finds or starts the run. `at` is the time of this sending; the run keeps the latest that it was given. */
async function openRun(
  { sql, now, by }: Write,
  input: ValidRun,
): Promise<{ run: RunRow; at: Instant; earlier: RunRow | undefined }> {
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
  return { run, at, earlier };
}
