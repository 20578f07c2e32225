import { compare } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { Asset, Group } from "../../model/subjects.js";
import type { GroupKind } from "../../model/vocabulary.js";
import type { RequestLoaders } from "../request-loaders.js";
import { BY_ID, type List, listOf } from "./list.js";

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
    .sort((a, b) => compare(a.subjectKind, b.subjectKind) || compare(fold(a.id), fold(b.id)));
}
