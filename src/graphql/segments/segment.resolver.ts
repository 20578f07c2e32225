import { Args, ArgsType, Field, FieldResolver, Resolver, Root } from "type-graphql";
import { andThen, type MaybePromise } from "../../model/maybe-promise.js";
import type { Asset } from "../../model/subjects.js";
import { listOf } from "../../reads/lists/list.js";
import type { CheckResult } from "../../reads/results.js";
import { type Segment, type SegmentAttribute, segmentsOf, WORST_FIRST } from "../../reads/segments.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { AssetType } from "../assets/asset.type.js";
import { type Page, pageOf } from "../common/connection.js";
import { PageArgs } from "../common/connection.type.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { isPlaceholder } from "../federation/placeholders.js";
import { CheckResultType } from "../results/result.type.js";
import { SegmentAttributeType, SegmentConnection } from "./segment.type.js";

@ArgsType()
class SegmentListArgs extends PageArgs {
  @Field(() => String, required("The grouping column, as its checks name it, in any letter case."))
  groupBy!: string;

  @Field(() => DateTime, optional("Show the segments as they stood at this moment, not now."))
  asOf: Maybe<Date>;
}

@Resolver(() => AssetType)
export class AssetSegmentsResolver {
  @FieldResolver(
    () => SegmentConnection,
    required("Its score for each value of a grouping column, worst first."),
  )
  segments(
    @Root() asset: Asset,
    @Args(() => SegmentListArgs) args: SegmentListArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Segment> {
    const segments = isPlaceholder(asset)
      ? []
      : segmentsOf(loaders, asset, args.groupBy, args.asOf?.getTime());
    return andThen(segments, (found) => pageOf(listOf(found, WORST_FIRST), args));
  }
}

@Resolver(() => SegmentAttributeType)
export class SegmentAttributeResolver {
  @FieldResolver(() => [CheckResultType], required("The result of each of its checks in this segment."))
  results(
    @Root() { results }: SegmentAttribute,
    @Loaders() loaders: RequestLoaders,
  ): MaybePromise<CheckResult[]> {
    return loaders.results.describe(results);
  }
}
