import type { CatalogHistory } from "../model/catalog/catalog-history.js";
import type { OpenEntry } from "./catalog/open-entry.js";
import type { Workspace } from "./catalog/workspace.js";

export interface FoundAttribute {
  entry: OpenEntry;
  no: number;
}

/** An attribute that exists, by its id, a DataHub URN or an alias. */
export async function findAttribute(
  workspace: Workspace,
  id: string,
  history: CatalogHistory = workspace.history,
): Promise<FoundAttribute | undefined> {
  const named = history.resolveNested(id);
  const aliased = history.holderOf("ATTRIBUTE", id);
  await workspace.load([named?.asset.no, aliased?.entry.no]);
  if (named) {
    const entry = workspace.numbered(named.asset.no);
    for (const place of named.places) {
      const no = place.check === undefined ? entry.find(place) : undefined;
      if (no !== undefined && entry.exists(`#${no}`)) return { entry, no };
    }
  }
  if (aliased?.held.attribute === undefined) return undefined;
  return { entry: workspace.numbered(aliased.entry.no), no: aliased.held.attribute };
}
