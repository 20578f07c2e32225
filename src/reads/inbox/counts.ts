import type { CatalogAsOf } from "../../model/catalog/catalog-as-of.js";
import { compare, remember, required } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { Asset } from "../../model/subjects.js";
import type { IssueTally, TallyKind } from "../../store/queries/issue-counts.js";

export type IssueGrouping = "STATUS" | "ASSIGNEE" | "DIMENSION" | "DOMAIN" | "ASSET";

export interface IssueCount {
  key: string | null;
  count: number;
}

export const TALLY_FOR: Record<IssueGrouping, TallyKind> = {
  STATUS: "status",
  ASSIGNEE: "assignee",
  DIMENSION: "dimension",
  DOMAIN: "asset",
  ASSET: "asset",
};

/** Largest first, then by key. Keys that differ only in letter case are one, as they are to the filter. */
export function countsFrom(catalog: CatalogAsOf, by: IssueGrouping, tallies: IssueTally[]): IssueCount[] {
  const counts = new Map<string | null, IssueCount>();
  for (const { key: stored = null, assetNo, count } of tallies) {
    const keys =
      assetNo == null
        ? [stored]
        : keysOf(catalog, by, required(catalog.asset(assetNo), "the asset of an issue"));
    for (const key of keys) {
      const total = remember(counts, key && fold(key), () => ({ key, count: 0 }));
      total.count += count;
      // Tallies come in no order, and the spelling should not change between requests.
      if (key !== null && total.key !== null && key < total.key) total.key = key;
    }
  }
  return [...counts]
    .sort(([a, ofA], [b, ofB]) => ofB.count - ofA.count || compare(a ?? "", b ?? ""))
    .map(([, count]) => count);
}

function keysOf(catalog: CatalogAsOf, by: IssueGrouping, asset: Asset): (string | null)[] {
  if (by === "ASSET") return [asset.id];
  if (by === "ASSIGNEE") return [catalog.ownerOf(asset)];
  const domains = catalog.groupsOf(asset).filter(({ subjectKind }) => subjectKind === "DOMAIN");
  return domains.length > 0 ? domains.map(({ id }) => id) : [null];
}
