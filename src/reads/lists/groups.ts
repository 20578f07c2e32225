import type { CatalogAsOf } from "../../model/catalog/catalog-as-of.js";
import { compare } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import { andThen, type MaybePromise } from "../../model/maybe-promise.js";
import type { Asset, Group } from "../../model/subjects.js";
import type { GroupKind } from "../../model/vocabulary.js";
import type { ScoreArgs } from "../../rollup/score-options.js";
import { attentionOf } from "../../scoring/criticality.js";
import type { RequestLoaders } from "../request-loaders.js";
import type { AssetOrder } from "./assets.js";
import { BY_ID, byRank, byScore, type List, listOf } from "./list.js";

/** The groups at the time that the options give. They are scored only if the order needs it. */
export function listGroups(
  loaders: RequestLoaders,
  kind: GroupKind,
  orderBy: AssetOrder,
  options: ScoreArgs,
): MaybePromise<List<Group>> {
  const catalog = loaders.catalogAt(options.asOf ?? undefined);
  const groups = catalog.scoredGroups().filter(({ subjectKind }) => subjectKind === kind);
  if (orderBy === "ID") return listOf(groups, BY_ID);
  return andThen(loaders.scores.ofAll(groups, options), (scores) =>
    listOf(
      groups,
      orderBy === "ATTENTION"
        ? byRank(orderBy, scores, (value, group) => -groupAttentionOf(catalog, group as Group, value))
        : byScore(orderBy, scores),
    ),
  );
}

/** A group is as critical as the most critical asset that it has a part of. */
function groupAttentionOf(catalog: CatalogAsOf, group: Group, score: number): number {
  return catalog
    .membersOf(catalog.group(group.no) ?? group)
    .reduce((highest, { asset }) => Math.max(highest, attentionOf(catalog, asset, score)), 0);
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
