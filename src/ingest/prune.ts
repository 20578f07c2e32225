import { CatalogAsOf } from "../model/catalog/catalog-as-of.js";
import { chunksOf, sum } from "../model/collections.js";
import { MAX_DECAY_DAYS } from "../model/input/model-settings.js";
import { lastPeriods } from "../model/periods.js";
import { DAY, formatInstant, type Instant } from "../model/time.js";
import { WEEKS } from "../scoring/models/test-health.js";
import type { Change } from "../store/queries/audit.js";
import { refreshLatest } from "../store/queries/read-model.js";
import {
  forgetErroredSuites,
  pruneListings,
  prunePipelineRuns,
  pruneProfiles,
  pruneResults,
  pruneSpans,
} from "../store/queries/prune.js";
import { deleteUnusedValues } from "../store/queries/source-values.js";
import { baselinesOf } from "./baselines.js";
import { Origins, originSettingsIn } from "./identity/origins.js";
import { sourceHistoriesOf } from "./observed/source-history.js";
import { receiptOf, type Write, type Written } from "./write.js";
import { deleteUnusedDefinitions } from "../store/queries/check-definitions.js";

export interface Pruned {
  removed: Record<"results" | "profiles" | "pipelineRuns" | "issues", number>;
  /** Those from before the date that are still needed. */
  keptResults: number;
}

/** The most that `decayDays` can be set to, so that raising it later finds its facts. */
const LONGEST_DECAY = MAX_DECAY_DAYS * DAY;
const ENTRIES_AT_ONCE = 20;

/** Deletes the facts from before a time that no score from now on, no open issue, no alert and no replay of the catalog reads. */
export async function prune(write: Write, before: Instant): Promise<Written & { pruned: Pruned }> {
  const { sql, workspace, revision, now } = write;
  const { history } = workspace;
  const catalog = new CatalogAsOf(history, now);
  const weeks = lastPeriods(WEEKS, now, "WEEK", catalog.settings.timeZone);
  const windows = { decayFrom: now - LONGEST_DECAY, weeks: weeks.map(({ start }) => start) };
  const observed = history.entries().filter(({ head }) => head.sources?.length);

  const removed = { results: 0, profiles: 0, pipelineRuns: 0, issues: 0 };
  const total = (): number => sum(Object.values(removed), (count) => count);
  let keptResults = 0;
  let listings = 0;
  for (const chunk of chunksOf(observed, ENTRIES_AT_ONCE)) {
    const entries = chunk.map(({ no }) => no);
    await workspace.load(entries);
    const opened = entries.map((no) => workspace.numbered(no));
    const changes = (await sourceHistoriesOf(sql, opened, new Origins(originSettingsIn(history)))).flatMap(
      (one) => one.changes,
    );
    const retainedFacts = [
      ...changes.flatMap(({ entryNo, at, subject }) =>
        subject ? [{ entryNo, at, checkNo: subject[0], attributeNo: subject[1] }] : [],
      ),
      ...(await baselinesOf(sql, catalog, opened)),
    ];
    const pruning = { entries, before, ...windows, retainedFacts };
    listings += await pruneListings(
      sql,
      pruning,
      changes.filter(({ kind }) => kind === "PARTIAL"),
    );
    const earlier = total();
    const { results, issues, found } = await pruneResults(sql, pruning);
    keptResults += found - results;
    removed.results += results;
    removed.issues += issues;
    removed.profiles += await pruneProfiles(sql, pruning);
    removed.pipelineRuns += await prunePipelineRuns(sql, pruning);
    if (total() === earlier) continue;
    await pruneSpans(sql, pruning);
    await deleteUnusedValues(sql, entries);
    await deleteUnusedDefinitions(sql, entries);
    await refreshLatest(sql, entries, revision);
  }

  await forgetErroredSuites(sql, before);

  const change: Change = {
    action: "RESULTS_PRUNED",
    effectiveAt: before,
    before: null,
    after: { prunedBefore: formatInstant(before), ...removed },
  };
  return {
    receipt: receiptOf({ removed: total() }, {}),
    changed: total() + listings > 0,
    changes: [change],
    pruned: { removed, keptResults },
  };
}
