import type { CatalogAsOf } from "../../model/catalog/catalog-as-of.js";
import { compare } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { Asset, Group } from "../../model/subjects.js";
import type { GroupKind } from "../../model/vocabulary.js";
import type { RequestLoaders } from "../request-loaders.js";
import { BY_ID, type List, listOf } from "./list.js";

export function listGroups(catalog: CatalogAsOf, kind: GroupKind): List<Group> {
  return listOf(
    catalog.scoredGroups().filter(({ subjectKind }) => subjectKind === kind),
    BY_ID,
  );
}

export function listChildren({ catalog }: RequestLoaders, domain: Group, kind: GroupKind): List<Group> {
  return listOf(
    catalog.childrenOf(domain).filter(({ subjectKind }) => subjectKind === kind),
    BY_ID,
  );
}

/** By kind, then id. */
export function groupsHolding({ catalog }: RequestLoaders, asset: Asset, kind?: GroupKind | null): Group[] {
  return catalog
    .groupsOf(asset)
    .filter(({ subjectKind }) => kind == null || subjectKind === kind)
    .sort(byKindAndId);
}

/** The groups whose score an asset was a part of at the catalog's time, by kind and then id. */
export function groupsScoring(catalog: CatalogAsOf, asset: Asset): Group[] {
  return catalog.scoredGroupsOf(asset).sort(byKindAndId);
}

function byKindAndId(a: Group, b: Group): number {
  return compare(a.subjectKind, b.subjectKind) || compare(fold(a.id), fold(b.id));
}
