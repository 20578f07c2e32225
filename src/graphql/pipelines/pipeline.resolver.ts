import { Arg, Args, FieldResolver, ID, Query, Resolver, Root } from "type-graphql";
import type { PipelineRun } from "../../model/facts.js";
import type { MaybePromise } from "../../model/maybe-promise.js";
import type { Asset, Pipeline } from "../../model/subjects.js";
import { BY_ID, listOf, sortedById } from "../../reads/lists/list.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import type { Signal } from "../../scoring/pipeline/signals.js";
import { AssetConnection, AssetType } from "../assets/asset.type.js";
import { PageAsOfArgs } from "../common/as-of.args.js";
import { type Page, pageOf } from "../common/connection.js";
import { PageArgs, ShortPageArgs } from "../common/connection.type.js";
import { Loaders } from "../common/loaders.js";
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
    @Loaders() loaders: RequestLoaders,
  ): Maybe<Pipeline> {
    return loaders.subjects.pipeline(id);
  }

  @Query(() => PipelineConnection, required("All pipelines that are not removed, by id."))
  pipelines(
    @Args(() => PageAsOfArgs) args: PageAsOfArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Pipeline> {
    return pageOf(listOf(loaders.catalogAt(args.asOf?.getTime()).pipelines(), BY_ID), args);
  }

  @FieldResolver(
    () => [ID],
    required("Other ids that find this pipeline, such as a scheduler's name for it."),
  )
  aliases(@Root() pipeline: Pipeline, @Loaders() loaders: RequestLoaders): string[] {
    return loaders.subjects.aliasesOf(pipeline);
  }

  @FieldResolver(() => [PipelineSignalType], required("The six signals behind its score."))
  signals(
    @Root() pipeline: Pipeline,
    @Arg("asOf", () => DateTime, optional("Show them as they stood at this moment, not now."))
    asOf: Maybe<Date>,
    @Loaders() loaders: RequestLoaders,
  ): MaybePromise<Signal[]> {
    return isPlaceholder(pipeline) ? [] : loaders.pipelines.signalsOf(pipeline, asOf?.getTime());
  }

  @FieldResolver(() => PipelineRunConnection, required("Its runs in every status, newest first."))
  runs(
    @Root() pipeline: Pipeline,
    @Args(() => ShortPageArgs) args: ShortPageArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<PipelineRun> {
    return pageOf({ ...loaders.pipelines.runsOf(pipeline), name: "pipeline runs" }, args);
  }

  @FieldResolver(() => AssetConnection, required("The assets that it reads, by id."))
  inputs(
    @Root() pipeline: Pipeline,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() { catalog }: RequestLoaders,
  ): Page<Asset> {
    return pageOf(listOf(catalog.assetsOfPipeline(pipeline, "inputs"), BY_ID), args);
  }

  @FieldResolver(() => AssetConnection, required("The assets that it writes, by id."))
  outputs(
    @Root() pipeline: Pipeline,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() { catalog }: RequestLoaders,
  ): Page<Asset> {
    return pageOf(listOf(catalog.assetsOfPipeline(pipeline, "outputs"), BY_ID), args);
  }
}

@Resolver(() => AssetType)
export class AssetPipelinesResolver {
  @FieldResolver(() => [PipelineType], required("The pipelines that write it, by id."))
  pipelines(@Root() asset: Asset, @Loaders() { catalog }: RequestLoaders): Pipeline[] {
    return sortedById(catalog.writersOf(asset));
  }
}
