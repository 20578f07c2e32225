import type { Asset, Collection } from "../../model/subjects.js";
import { listAssets } from "../../reads/lists/assets.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { type Page, pageOf } from "../common/connection.js";
import { optionsOf } from "../scores/score.args.js";
import type { AssetListArgs } from "./asset.args.js";

export function pageOfAssets(
  loaders: RequestLoaders,
  collection: Collection,
  args: AssetListArgs,
): Page<Asset> {
  const query = { filter: args.filter ?? {}, orderBy: args.orderBy ?? "ID", options: optionsOf(args) };
  return pageOf(listAssets(loaders, collection, query), args);
}
