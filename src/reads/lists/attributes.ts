import type { CatalogAsOf } from "../../model/catalog/catalog-as-of.js";
import { isPresent } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import { all, type MaybePromise, andThen } from "../../model/maybe-promise.js";
import type { Asset, Attribute, Group } from "../../model/subjects.js";
import type { Instant } from "../../model/time.js";
import type { ScoreArgs } from "../../rollup/score-options.js";
import type { RequestLoaders } from "../request-loaders.js";
import { byScore, type List, listOf, type Order } from "./list.js";

export type AttributeOrder = "POSITION" | "NAME" | "SCORE_ASC";

const ORDERS: Record<"POSITION" | "NAME", Order<Attribute>> = {
  POSITION: { name: "position", keyShape: ["number"], keyOf: ({ no }) => [no] },
  NAME: { name: "name", keyShape: ["string"], keyOf: ({ name }) => [fold(name)] },
};

/** An asset's top-level attributes, as they were at a time. The default is now. */
export function attributesAt(
  loaders: RequestLoaders,
  asset: Asset,
  asOf?: Instant,
): MaybePromise<Attribute[]> {
  if (asOf === undefined) return loaders.subjects.attributesOf(asset);
  return andThen(loaders.assetSnapshots.at(asset.no, asOf), ({ layout }) => layout.attributes);
}

/** The attributes that a group listed, as they were at the catalog's time. */
export function listedAttributes(
  { assetSnapshots }: RequestLoaders,
  catalog: CatalogAsOf,
  { no }: Group,
): MaybePromise<Attribute[]> {
  const group = catalog.group(no);
  const attributes = (group ? catalog.attributesOf(group) : []).map(({ asset, attribute = -1 }) =>
    andThen(assetSnapshots.at(asset.no, catalog.at), ({ layout }) => layout.attributeByNo[attribute]),
  );
  return andThen(all(attributes), (found) => found.filter(isPresent).filter(({ removed }) => !removed));
}

/** `attributes` are those of one asset. */
export function listAttributes(
  loaders: RequestLoaders,
  attributes: Attribute[],
  orderBy: AttributeOrder,
  options: ScoreArgs,
): MaybePromise<List<Attribute>> {
  if (orderBy !== "SCORE_ASC") return listOf(attributes, ORDERS[orderBy]);
  return andThen(loaders.scores.ofAll(attributes, options), (scores) =>
    listOf(attributes, byScore(orderBy, scores)),
  );
}
