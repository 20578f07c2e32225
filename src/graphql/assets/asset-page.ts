import type { Asset, Collection } from "../../model/subjects.js";
import { listAssets } from "../../rollup/lists/assets.js";
import type { View } from "../../rollup/view.js";
import { type Page, pageOf } from "../common/connection.js";
import { lensOf } from "../scores/score.args.js";
import type { AssetListArgs } from "./asset.args.js";

export function pageOfAssets(view: View, collection: Collection, args: AssetListArgs): Page<Asset> {
  const query = { filter: args.filter ?? {}, orderBy: args.orderBy ?? "ID", lens: lensOf(args) };
  return pageOf(listAssets(view, collection, query), args);
}
