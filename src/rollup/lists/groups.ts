import { compare } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { Asset, Group } from "../../model/subjects.js";
import type { GroupKind } from "../../model/vocabulary.js";
import type { View } from "../view.js";
import { BY_ID, type List, listOf } from "./list.js";

export function listChildren({ estate }: View, domain: Group, kind: GroupKind): List<Group> {
  return listOf(
    estate.childrenOf(domain).filter(({ subjectKind }) => subjectKind === kind),
    BY_ID,
  );
}

/** By kind, then id. */
export function groupsHolding({ estate }: View, asset: Asset, kind?: GroupKind | null): Group[] {
  return estate
    .groupsOf(asset)
    .filter(({ subjectKind }) => kind == null || subjectKind === kind)
    .sort((a, b) => compare(a.subjectKind, b.subjectKind) || compare(fold(a.id), fold(b.id)));
}
