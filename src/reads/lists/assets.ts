import type { Subjects } from "../../loading/subjects.js";
import type { CatalogAsOf } from "../../model/catalog/catalog-as-of.js";
import { isPresent } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { fold } from "../../model/ids.js";
import { all, type MaybePromise, andThen } from "../../model/maybe-promise.js";
import type { Asset, Collection, SubjectRef } from "../../model/subjects.js";
import { type AssetKind, GROUP_KINDS, type ScoreBand } from "../../model/vocabulary.js";
import { reaches } from "../../scoring/bands.js";
import { attentionOf } from "../../scoring/criticality.js";
import type { ScoreArgs } from "../../rollup/score-options.js";
import type { Score } from "../../rollup/score-loader.js";
import type { RequestLoaders } from "../request-loaders.js";
import { BY_ID, byRank, byScore, type List, listOf, type Order, type ScoreOrder } from "./list.js";

export type AssetOrder = "ID" | "ATTENTION" | ScoreOrder;

export interface AssetFilter {
  ids?: string[] | null;
  search?: string | null;
  kinds?: AssetKind[] | null;
  inGroups?: SubjectRef[] | null;
  owner?: string | null;
  bands?: ScoreBand[] | null;
  scoreBelow?: number | null;
  scored?: boolean | null;
  failing?: boolean | null;
}

interface AssetQuery {
  filter: AssetFilter;
  orderBy: AssetOrder;
  options: ScoreArgs;
}

/** The members at the time that the options give. They are scored only if the filter or the order needs it. */
export function listAssets(
  loaders: RequestLoaders,
  of: Collection,
  query: AssetQuery,
): MaybePromise<List<Asset>> {
  const { filter, orderBy, options } = query;
  const catalog = loaders.snapshot.catalogAt(options.asOf ?? loaders.snapshot.now);
  const assets = membersAt(catalog, of)
    .map(({ no }) => loaders.catalog.asset(no))
    .filter(isPresent)
    .filter(catalogTest(loaders, catalog, filter));
  const needsScores = [filter.bands, filter.scoreBelow, filter.scored, filter.failing].some(isPresent);
  if (orderBy === "ID" && !needsScores) return listOf(assets, BY_ID);

  const matching = andThen(loaders.scores.ofAll(assets, options), (scores) =>
    keepFailing(loaders, scores.filter(scoreTest(filter)), filter),
  );
  return andThen(matching, (scores) =>
    listOf(
      scores.map(({ subject }) => subject as Asset),
      orderOf(orderBy, scores, catalog),
    ),
  );
}

function orderOf(orderBy: AssetOrder, scores: Score[], catalog: CatalogAsOf): Order<Asset> {
  if (orderBy === "ID") return BY_ID;
  if (orderBy !== "ATTENTION") return byScore(orderBy, scores);
  return byRank(orderBy, scores, (value, subject) => {
    const asset = subject as Asset;
    return -attentionOf(catalog, catalog.asset(asset.no) ?? asset, value);
  });
}

function membersAt(catalog: CatalogAsOf, collection: Collection | undefined): Asset[] {
  const asItWas = collection && "no" in collection ? catalog.group(collection.no) : collection;
  return asItWas ? catalog.assetsOf(asItWas) : [];
}

function catalogTest(
  loaders: RequestLoaders,
  catalog: CatalogAsOf,
  filter: AssetFilter,
): (asset: Asset) => boolean {
  const search = filter.search == null ? null : fold(filter.search);
  const owner = filter.owner == null ? null : fold(filter.owner);
  const kinds = filter.kinds && new Set(filter.kinds);
  const required = (filter.inGroups ?? []).map((ref, index) =>
    membersAt(catalog, groupNamed(loaders.subjects, ref, index)),
  );
  if (filter.ids) required.push(filter.ids.map((id) => loaders.subjects.asset(id)).filter(isPresent));
  const numbers = required.map((assets) => new Set(assets.map(({ no }) => no)));

  return (asset) =>
    numbers.every((allowed) => allowed.has(asset.no)) &&
    (!kinds || kinds.has(asset.kind)) &&
    (owner === null || (asset.owner !== null && fold(asset.owner) === owner)) &&
    (search === null || fold(asset.id).includes(search) || fold(asset.name).includes(search));
}

/** One of a filter's `inGroups`. */
export function groupNamed(
  subjects: Subjects,
  { kind, id }: SubjectRef,
  index: number,
): Collection | undefined {
  const groupKind = GROUP_KINDS.find((known) => known === kind);
  if (groupKind) return subjects.group(groupKind, id);
  throw InputError.at(`filter.inGroups[${index}].kind`, `must be one of ${GROUP_KINDS.join(", ")}`);
}

function scoreTest({ bands, scoreBelow, scored }: AssetFilter): (score: Score) => boolean {
  return ({ value, band }) =>
    (bands == null || (band !== null && bands.includes(band))) &&
    (scoreBelow == null || (value !== null && !reaches(value, scoreBelow))) &&
    (scored == null || scored === (value !== null));
}

function keepFailing(
  loaders: RequestLoaders,
  scores: Score[],
  { failing }: AssetFilter,
): MaybePromise<Score[]> {
  if (failing == null) return scores;
  return andThen(all(scores.map((score) => loaders.scores.evidenceOf(score))), (evidence) => {
    const fails = evidence.map(({ failingChecks, failingUncounted }) => failingChecks + failingUncounted > 0);
    return scores.filter((_, index) => fails[index] === failing);
  });
}
