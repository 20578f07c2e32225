import { createCaches, noLookups } from "../loading/cache.js";
import { DatabaseSnapshot } from "../loading/database-snapshot.js";
import type { RequestBudget } from "../loading/request-budget.js";
import type { CatalogHistory } from "../model/catalog/catalog-history.js";
import { distinct, required } from "../model/collections.js";
import type { ValidRun } from "../model/input/run.js";
import type { Clock, Instant } from "../model/time.js";
import type { ScoreModel } from "../model/vocabulary.js";
import { sortedById } from "../reads/lists/list.js";
import { RequestLoaders } from "../reads/request-loaders.js";
import type { AssetSnapshot } from "../scoring/asset-snapshot.js";
import type { CatalogIndex } from "../store/catalog-index.js";
import type { Transaction } from "../store/store.js";
import { alignRuns } from "./align/index.js";
import { applyRuns } from "./apply-runs.js";
import { checkChanges } from "./check-changes.js";
import { describeAsset, isUnchecked, listChecks, listDownstream } from "./lists.js";
import type { DiffSubject, QualityDiff } from "./quality-diff.js";
import { NO_SCORE, scoresOf } from "./scores.js";

export interface DiffRequest {
  runs: ValidRun[];
  model: ScoreModel | null;
  budget: RequestBudget;
  clock: Clock;
}

const CACHE_MEGABYTES = 128;

/** Applies the runs and compares the state that they leave with the one before. The caller rolls back. */
export async function compareRuns(transaction: Transaction, request: DiffRequest): Promise<QualityDiff> {
  const { sql, catalogIndex: stored } = transaction;
  const now = request.clock();
  // Caches go by revision, so each state has its own, and none is shared with other requests.
  const read = (catalogIndex: CatalogIndex, at: Instant): RequestLoaders =>
    new RequestLoaders(
      new DatabaseSnapshot(
        { sql, catalogIndex },
        at,
        createCaches(CACHE_MEGABYTES, noLookups()),
        request.budget,
      ),
    );

  const runs = await alignRuns(transaction, request.runs, now);
  const before = read(stored, now);
  const known = await snapshotsOf(before, assetsConcerned(runs, stored.history));
  await sql.rows("SAVEPOINT before_runs");
  const { catalogIndex, redefined } = await applyRuns(transaction, runs, now);
  const after = read(catalogIndex, now);

  const created = catalogIndex.history
    .entries()
    .filter(({ kind, no }) => kind === "ASSET" && !before.catalog.asset(no));
  const changed = [...known.keys(), ...created.map(({ no }) => no)].filter(
    (no) => catalogIndex.revisions[no] !== stored.revisions[no],
  );
  const touched = [...(await snapshotsOf(after, changed))].flatMap(([no, snapshot]) => {
    const old = known.get(no);
    const changes = checkChanges(old, snapshot, {
      storedUntil: stored.newestAt,
      redefined: redefined.get(no) ?? [],
    });
    const [wasThere, isThere] = [old?.layout.asset.removed === false, !snapshot.layout.asset.removed];
    const isTouched =
      wasThere !== isThere ||
      changes.some(
        ({ result, isNew, edits, lists }) =>
          result || isNew || edits.length > 0 || lists.includes("removedChecks"),
      );
    return isTouched ? { no, layout: snapshot.layout, changes, isNew: !wasThere } : [];
  });
  const changes = touched.flatMap((asset) => asset.changes);
  const checks = await listChecks(after, changes);

  const assets = touched.map(({ no }) => no);
  const domains = distinct([before, after].flatMap((state) => domainsOf(state, assets)));
  const model = request.model ?? before.catalog.settings.defaultModel;
  const scoresAfter = await scoresOf(after, [...assets, ...domains], model);
  // Only now is it known what to score in the state before, which is scored at the same moment.
  await sql.rows("ROLLBACK TO before_runs");
  const scoresBefore = await scoresOf(read(stored, after.snapshot.now), [...assets, ...domains], model);

  const describe = (no: number): DiffSubject => {
    const { id, name } = required(after.catalog.asset(no) ?? after.catalog.group(no), `entry number ${no}`);
    return {
      id,
      name,
      before: scoresBefore.byNo.get(no) ?? NO_SCORE,
      after: scoresAfter.byNo.get(no) ?? NO_SCORE,
    };
  };
  const unchecked = touched.filter(({ isNew, layout }) => isNew && isUnchecked(layout));
  return {
    model,
    checksRun: changes.filter(({ result, after }) => result && after !== "SKIPPED").length,
    before: scoresBefore.whole,
    after: scoresAfter.whole,
    assets: sortedById(assets.map(describe)),
    domains: sortedById(domains.map(describe)),
    ...checks,
    uncheckedAssets: sortedById(unchecked.map(({ layout }) => describeAsset(after.catalog, layout.asset))),
    downstream: listDownstream(after.catalog, changes),
  };
}

/** The stored assets whose checks the runs could change. */
function assetsConcerned(runs: ValidRun[], history: CatalogHistory): number[] {
  const named = runs.flatMap(({ results, observed }) => [
    ...(results ?? []).map(({ asset }) => asset),
    ...(observed?.assets ?? []).map(({ id }) => id),
  ]);
  const sources = distinct(
    runs.filter(({ complete, errored }) => complete || errored).map(({ source }) => source ?? ""),
  );
  const entries = runs.some(({ observed }) => observed?.settings)
    ? history.entries()
    : [
        ...distinct(named).flatMap((id) => history.find("ASSET", id) ?? []),
        ...sources.flatMap((source) => history.ofSource(source)),
      ];
  return distinct(entries.filter(({ kind }) => kind === "ASSET").map(({ no }) => no));
}

async function snapshotsOf(
  { catalog, assetSnapshots }: RequestLoaders,
  numbers: number[],
): Promise<Map<number, AssetSnapshot>> {
  const present = numbers.filter((no) => catalog.asset(no));
  return new Map(await Promise.all(present.map(async (no) => [no, await assetSnapshots.of(no)] as const)));
}

function domainsOf({ catalog }: RequestLoaders, assets: number[]): number[] {
  const groups = assets.flatMap((no) => catalog.asset(no) ?? []).flatMap((asset) => catalog.groupsOf(asset));
  return groups.filter(({ subjectKind }) => subjectKind === "DOMAIN").map(({ no }) => no);
}
