import type { CatalogAsOf } from "../model/catalog/catalog-as-of.js";
import { isOfType } from "../model/check-types.js";
import { groupBy, remember } from "../model/collections.js";
import type { Layout } from "../model/catalog/layout.js";
import type { Asset } from "../model/subjects.js";
import { sortedById } from "../reads/lists/list.js";
import type { RequestLoaders } from "../reads/request-loaders.js";
import { labelOfLeaf } from "../scoring/explain/labels.js";
import { type CheckChange, isFailing } from "./check-changes.js";
import type { CheckList, DiffAsset, DiffCheck, DownstreamAsset } from "./quality-diff.js";

/** Without a limit, the answer would grow with the failures times the assets that they reach. */
export const MAX_FAILURES_NAMED = 20;

export async function listChecks(
  after: RequestLoaders,
  changes: CheckChange[],
): Promise<Record<CheckList, DiffCheck[]>> {
  const listed = changes.filter(({ lists }) => lists.length > 0);
  const items = sortedById(
    await Promise.all(
      listed.map(async (change) => ({ ...(await describeCheck(after, change)), lists: change.lists })),
    ),
  );
  const list = (name: CheckList): DiffCheck[] => items.filter(({ lists }) => lists.includes(name));
  return {
    newFailures: list("newFailures"),
    fixed: list("fixed"),
    stillFailing: list("stillFailing"),
    removedChecks: list("removedChecks"),
    editedChecks: list("editedChecks"),
  };
}

async function describeCheck(
  { catalog, results }: RequestLoaders,
  { check, before, after, edits, result }: CheckChange,
): Promise<DiffCheck> {
  const [counts] = result ? await results.describe([result]) : [];
  return {
    id: check.id,
    label: labelOfLeaf({ subject: check, aspect: null }, catalog.history),
    assetId: check.asset.id,
    role: check.role,
    state: check.state,
    muted: check.mute !== null,
    before,
    after,
    wasFailing: isFailing(before),
    edits,
    invalidRecords: counts?.invalidRecords,
    totalRecords: counts?.totalRecords,
    value: result?.value,
    message: result && (await results.detailsOf(result)).message,
  };
}

/** That a model builds says nothing of its data, and a dashboard or report has no data of its own to check. */
export function isUnchecked({ asset, checks }: Layout): boolean {
  if (asset.removed || asset.kind === "DASHBOARD" || asset.kind === "REPORT") return false;
  return checks.every((check) => check.state === "RETIRED" || isOfType(check, "model_run"));
}

export function describeAsset(catalog: CatalogAsOf, asset: Asset): DiffAsset {
  const { id, name, kind, filePath } = asset;
  return { id, name, kind, filePath, owner: catalog.ownerOf(asset) };
}

export function listDownstream(catalog: CatalogAsOf, changes: CheckChange[]): DownstreamAsset[] {
  const failing = sortedById(
    changes.filter(({ lists }) => lists.includes("newFailures")).map(({ check }) => check),
  );
  const reached = new Map<number, DownstreamAsset>();
  for (const [failed, checks] of groupBy(failing, ({ asset }) => asset)) {
    for (const asset of catalog.lineageOf(failed, "downstreamOf")) {
      const item = remember(reached, asset.no, (): DownstreamAsset => ({
        ...describeAsset(catalog, asset),
        failures: [],
        failureCount: 0,
      }));
      item.failures.push(...checks.slice(0, MAX_FAILURES_NAMED - item.failures.length).map(({ id }) => id));
      item.failureCount += checks.length;
    }
  }
  return sortedById([...reached.values()]);
}
