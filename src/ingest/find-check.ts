import type { CatalogHistory } from "../model/catalog/catalog-history.js";
import { isPresent } from "../model/collections.js";
import type { Workspace } from "./catalog/workspace.js";

interface CheckNumbers {
  entryNo: number;
  checkNo: number;
}

export async function findCheck(
  workspace: Workspace,
  id: string,
  history: CatalogHistory = workspace.history,
): Promise<CheckNumbers | undefined> {
  const named = history.resolveNested(id);
  if (!named) return undefined;
  await workspace.load([named.asset.no]);
  const entry = workspace.numbered(named.asset.no);
  const checkNo = named.places
    .filter(({ check }) => check !== undefined)
    .map((place) => entry.find(place))
    .find(isPresent);
  return checkNo === undefined ? undefined : { entryNo: entry.no, checkNo };
}

/** Loads their assets together. */
export async function findChecks(
  workspace: Workspace,
  ids: readonly string[],
): Promise<(CheckNumbers | undefined)[]> {
  await workspace.load(ids.map((id) => workspace.history.resolveNested(id)?.asset.no));
  return Promise.all(ids.map((id) => findCheck(workspace, id)));
}
