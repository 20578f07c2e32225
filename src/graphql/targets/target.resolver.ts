import { Arg, FieldResolver, Int, Resolver, Root } from "type-graphql";
import type { MaybePromise } from "../../model/maybe-promise.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { daysMet, isMet, type ScoreTarget, targetOf } from "../../reads/targets.js";
import { MAX_HISTORY_POINTS } from "../../rollup/history.js";
import type { Score } from "../../rollup/score-loader.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { DEFAULT_POINTS } from "../explanations/explanation.args.js";
import { ScoreType } from "../scores/score.type.js";
import { ScoreTargetType } from "./target.type.js";

@Resolver(() => ScoreType)
export class ScoreTargetResolver {
  @FieldResolver(
    () => ScoreTargetType,
    optional("The subject's target at that time. Null if it had none, and for the score of one dimension."),
  )
  target(@Root() score: Score, @Loaders() loaders: RequestLoaders): ScoreTarget | null {
    return targetOf(loaders, score);
  }
}

@Resolver(() => ScoreTargetType)
export class TargetProgressResolver {
  @FieldResolver(
    () => Boolean,
    required("Whether the score reaches the target, with a confidence that is not low."),
  )
  met(@Root() target: ScoreTarget, @Loaders() loaders: RequestLoaders): MaybePromise<boolean> {
    return isMet(loaders, target);
  }

  @FieldResolver(
    () => Int,
    required("How many days ended with the target of that day met. The score's own day counts as it stands."),
  )
  daysMet(
    @Root() target: ScoreTarget,
    @Arg(
      "last",
      () => Int,
      optional(`How many days to look at, up to ${MAX_HISTORY_POINTS}.`, DEFAULT_POINTS),
    )
    last: Maybe<number>,
    @Loaders() loaders: RequestLoaders,
  ): MaybePromise<number> {
    return daysMet(loaders, target, last ?? DEFAULT_POINTS);
  }
}
