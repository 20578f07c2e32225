import { Args, FieldResolver, Resolver, Root } from "type-graphql";
import { InputError } from "../../model/errors.js";
import type { Asset } from "../../model/subjects.js";
import { type LineageGraph, lineageGraphOf } from "../../reads/lineage-graph.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { AssetType } from "../assets/asset.type.js";
import { Loaders } from "../common/loaders.js";
import { required } from "../common/options.js";
import { AssetLineageGraphType, DEFAULT_STEPS, LineageGraphArgs } from "./lineage.type.js";

@Resolver(() => AssetType)
export class AssetLineageResolver {
  @FieldResolver(() => AssetLineageGraphType, required("The assets around it and their links, for drawing."))
  lineageGraph(
    @Root() asset: Asset,
    @Args(() => LineageGraphArgs) args: LineageGraphArgs,
    @Loaders() loaders: RequestLoaders,
  ): LineageGraph {
    const depths = { up: args.up ?? DEFAULT_STEPS, down: args.down ?? DEFAULT_STEPS };
    for (const [name, steps] of Object.entries(depths)) {
      if (steps < 0) throw InputError.at(name, "must be 0 or more");
    }
    const catalog = loaders.catalogAt(args.asOf?.getTime());
    const start = catalog.asset(asset.no);
    if (!start) return { nodes: [], edges: [], truncated: false };
    const graph = lineageGraphOf(catalog, start, depths);
    // As in any list of assets, `asOf` chooses them, and each is described as it is now.
    return { ...graph, nodes: graph.nodes.map((node) => loaders.catalog.asset(node.no) ?? node) };
  }
}
