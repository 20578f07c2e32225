import { Args, FieldResolver, Resolver, Root } from "type-graphql";
import { andThen } from "../../model/maybe-promise.js";
import type { Placed, ScorePart } from "../../reads/explanations.js";
import type { CheckResult } from "../../reads/results.js";
import type { Score } from "../../rollup/score-loader.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import type { Leaf } from "../../scoring/explain/losses.js";
import { type Page, pageOf } from "../common/connection.js";
import { PageArgs } from "../common/connection.type.js";
import { Loaders } from "../common/loaders.js";
import { required } from "../common/options.js";
import { CheckResultConnection } from "../results/result.type.js";
import { ScoreType } from "../scores/score.type.js";
import { LargestArgs } from "./explanation.args.js";
import { ScoreLossConnection, ScorePartConnection, ScorePartType } from "./explanation.type.js";

@Resolver(() => ScoreType)
export class ScoreBreakdownResolver {
  @FieldResolver(
    () => ScorePartConnection,
    required("Its direct inputs, with the one that costs most first."),
  )
  parts(
    @Root() score: Score,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() { explanations }: RequestLoaders,
  ): Page<ScorePart> {
    return andThen(explanations.stepOf(score), (step) => pageOf(explanations.partsOf(step), args));
  }

  @FieldResolver(
    () => ScoreLossConnection,
    required("Everything that costs it points, however deep, largest first."),
  )
  losses(
    @Root() score: Score,
    @Args(() => LargestArgs) args: LargestArgs,
    @Loaders() { explanations }: RequestLoaders,
  ): Page<Placed<Leaf>> {
    return andThen(explanations.stepOf(score), (step) => pageOf(explanations.lossesOf(step), args));
  }

  @FieldResolver(
    () => CheckResultConnection,
    required("The results that it was computed from, grouped by asset."),
  )
  results(
    @Root() score: Score,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() { explanations }: RequestLoaders,
  ): Page<CheckResult> {
    return andThen(explanations.stepOf(score), (step) => pageOf(explanations.resultsOf(step), args));
  }
}

@Resolver(() => ScorePartType)
export class ScorePartResolver {
  @FieldResolver(
    () => ScorePartConnection,
    required("Its own direct inputs, with the one that costs it most first."),
  )
  parts(
    @Root() { step }: ScorePart,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<ScorePart> {
    return pageOf(loaders.explanations.partsOf(step), args);
  }

  @FieldResolver(() => CheckResultConnection, required("The results that its value was computed from."))
  results(
    @Root() { step }: ScorePart,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<CheckResult> {
    return pageOf(loaders.explanations.resultsOf(step), args);
  }
}
