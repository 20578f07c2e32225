import { ArgsType, Field, ID, Int, ObjectType } from "type-graphql";
import { MAX_LINEAGE_NODES } from "../../reads/lineage-graph.js";
import { AssetType } from "../assets/asset.type.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";

export const DEFAULT_STEPS = 2;

@ArgsType()
export class LineageGraphArgs {
  @Field(() => Int, optional("How many steps to go upstream.", DEFAULT_STEPS))
  up: Maybe<number>;

  @Field(() => Int, optional("How many steps to go downstream.", DEFAULT_STEPS))
  down: Maybe<number>;

  @Field(() => DateTime, optional("Follow the lineage of this moment, not of now."))
  asOf: Maybe<Date>;
}

@ObjectType("AssetLineageEdge", about("One asset is built from another."))
class AssetLineageEdgeType {
  @Field(() => ID, required("The `id` of the upstream node."))
  from!: string;

  @Field(() => ID, required("The `id` of the node that is built from it."))
  to!: string;
}

@ObjectType("AssetLineageGraph", about("The lineage around one asset. It may have cycles."))
export class AssetLineageGraphType {
  @Field(() => [AssetType], required("The asset itself and then the others, each once and nearest first."))
  nodes!: AssetType[];

  @Field(() => [AssetLineageEdgeType], required("Every link between two of the nodes."))
  edges!: AssetLineageEdgeType[];

  @Field(
    () => Boolean,
    required(
      `Whether more than ${MAX_LINEAGE_NODES} assets are within those steps, so that the farthest are left out.`,
    ),
  )
  truncated!: boolean;
}
