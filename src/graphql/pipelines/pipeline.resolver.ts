import { Arg, Args, FieldResolver, ID, Query, Resolver, Root } from "type-graphql";
import type { PipelineRun } from "../../model/facts.js";
import type { MaybePromise } from "../../model/maybe-promise.js";
import type { Asset, Pipeline } from "../../model/subjects.js";
import { BY_ID, listOf, sortedById } from "../../rollup/lists/list.js";
import type { View } from "../../rollup/view.js";
import type { Signal } from "../../scoring/pipeline/signals.js";
import { AssetConnection, AssetType } from "../assets/asset.type.js";
import { type Page, pageOf } from "../common/connection.js";
import { PageArgs, ShortPageArgs } from "../common/connection.type.js";
import { CurrentView } from "../common/current-view.js";
import { type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { isPlaceholder } from "../federation/placeholders.js";
import {
  PipelineConnection,
  PipelineRunConnection,
  PipelineSignalType,
  PipelineType,
} from "./pipeline.type.js";

@Resolver(() => PipelineType)
export class PipelineResolver {
  @Query(
    () => PipelineType,
    optional("One pipeline, or null if it is unknown. A removed one is still found."),
  )
  pipeline(
    @Arg("id", () => ID, required("Its id or an alias, in any letter case.")) id: string,
    @CurrentView() view: View,
  ): Maybe<Pipeline> {
    return view.subjects.pipeline(id);
  }

  @Query(() => PipelineConnection, required("All pipelines that are not removed, by id."))
  pipelines(@Args(() => PageArgs) args: PageArgs, @CurrentView() { estate }: View): Page<Pipeline> {
    return pageOf(listOf(estate.pipelines(), BY_ID), args);
  }

  @FieldResolver(
    () => [ID],
    required("Other ids that find this pipeline, such as a scheduler's name for it."),
  )
  aliases(@Root() pipeline: Pipeline, @CurrentView() view: View): string[] {
    return view.subjects.aliasesOf(pipeline);
  }

  @FieldResolver(() => [PipelineSignalType], required("The six signals behind its score."))
  signals(
    @Root() pipeline: Pipeline,
    @Arg("asOf", () => DateTime, optional("Show them as they stood at this moment, not now."))
    asOf: Maybe<Date>,
    @CurrentView() view: View,
  ): MaybePromise<Signal[]> {
    return isPlaceholder(pipeline) ? [] : view.pipelines.signalsOf(pipeline, asOf?.getTime());
  }

  @FieldResolver(() => PipelineRunConnection, required("Its runs in every status, newest first."))
  runs(
    @Root() pipeline: Pipeline,
    @Args(() => ShortPageArgs) args: ShortPageArgs,
    @CurrentView() view: View,
  ): Page<PipelineRun> {
    return pageOf({ ...view.pipelines.runsOf(pipeline), name: "pipeline runs" }, args);
  }

  @FieldResolver(() => AssetConnection, required("The assets that it reads, by id."))
  inputs(
    @Root() pipeline: Pipeline,
    @Args(() => PageArgs) args: PageArgs,
    @CurrentView() { estate }: View,
  ): Page<Asset> {
    return pageOf(listOf(estate.assetsOfPipeline(pipeline, "inputs"), BY_ID), args);
  }

  @FieldResolver(() => AssetConnection, required("The assets that it writes, by id."))
  outputs(
    @Root() pipeline: Pipeline,
    @Args(() => PageArgs) args: PageArgs,
    @CurrentView() { estate }: View,
  ): Page<Asset> {
    return pageOf(listOf(estate.assetsOfPipeline(pipeline, "outputs"), BY_ID), args);
  }
}

@Resolver(() => AssetType)
export class AssetPipelinesResolver {
  @FieldResolver(() => [PipelineType], required("The pipelines that write it, by id."))
  pipelines(@Root() asset: Asset, @CurrentView() { estate }: View): Pipeline[] {
    return sortedById(estate.writersOf(asset));
  }
}
