import { groupBy } from "../model/collections.js";
import { fold } from "../model/ids.js";
import type { ValidRun } from "../model/input/run.js";
import type { Instant } from "../model/time.js";
import type { RunRow } from "../store/entities/run.js";
import type { FactClaim } from "../store/queries/fact-claims.js";
import { saveResults, settleRivals } from "../store/queries/result-writes.js";
import { entriesOfRun, extendSpans, runsKeyed, saveRun } from "../store/queries/runs.js";
import { describe } from "./catalog/describe.js";
import { brokenRules, takenAliases } from "./catalog/rules.js";
import { refreshFacts } from "./refresh.js";
import { recordObservations } from "./run-catalog.js";
import { numberResults } from "./run-results.js";
import { receiptOf, type Write, type Written } from "./write.js";

export async function recordRun(write: Write, input: ValidRun): Promise<Written> {
  const { sql, workspace, now } = write;
  const { run, at, earlier } = await openRun(write, input);
  const source = run.source ?? "";
  const remarks = await describe(workspace, input.observed ?? {}, "observed.");
  const results = await numberResults(workspace, input.results ?? [], at);

  const saved = await saveResults(sql, run.no, results);
  await extendSpans(sql, run.no, results);
  // A run's time and source bear on all that it ever said, not only on what is sent now.
  const moved =
    earlier &&
    (earlier.at !== run.at || earlier.source !== run.source || earlier.completeAt !== run.completeAt);
  const revisited = moved ? await entriesOfRun(sql, earlier, workspace.catalog) : [];
  const touched = new Set([...saved.createdIn, ...saved.updatedIn, ...revisited]);
  if (touched.size > 0) await settleRivals(sql, run.no);

  const claims = results.map(({ entryNo, checkNo, at, type, dimension, groupBy }): FactClaim => {
    return { entryNo, checkNo, at, source, type, dimension, groupBy };
  });
  const observedAnew = await recordObservations(write, {
    runNo: run.no,
    source,
    at,
    complete: input.complete ?? false,
    force: input.force ?? false,
    remarks,
    facts: groupBy(claims, ({ entryNo }) => entryNo),
    corrected: new Set([...saved.updatedIn, ...revisited]),
  });
  const { catalog, counts, changed } = await workspace.save();
  for (const problem of brokenRules(remarks, catalog, [Math.max(at, now)])) workspace.problems.push(problem);
  await refreshFacts(write, touched);

  const { created, updated } = saved;
  const unchanged = (input.results?.length ?? 0) - created - updated;
  return {
    receipt: receiptOf(
      { created, updated, unchanged },
      { runId: run.id, catalog: counts, warnings: takenAliases(remarks, catalog) },
    ),
    changed: !earlier || moved || observedAnew || touched.size + changed.length > 0,
    newestFactAt: results.reduce((newest, result) => Math.max(newest, result.at), at),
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
