import { Arg, FieldResolver, Float, Int, Resolver, Root } from "type-graphql";
import type { MaybePromise } from "../../model/maybe-promise.js";
import { fixesToReach, type FixPlan } from "../../reads/fix-plans.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { daysMet, isMet, type ScoreTarget, targetOf } from "../../reads/targets.js";
import { MAX_HISTORY_POINTS } from "../../rollup/history.js";
import type { Score } from "../../rollup/score-loader.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { DEFAULT_POINTS } from "../explanations/explanation.args.js";
import { ScoreType } from "../scores/score.type.js";
import { ScoreFixPlanType, ScoreTargetType } from "./target.type.js";

@Resolver(() => ScoreType)
export class ScoreTargetResolver {
  @FieldResolver(
    () => ScoreTargetType,
    optional("The subject's target at that time. Null if it had none, and for the score of one dimension."),
  )
  target(@Root() score: Score, @Loaders() loaders: RequestLoaders): ScoreTarget | null {
    return targetOf(loaders, score);
  }

  @FieldResolver(
    () => ScoreFixPlanType,
    optional(
      "The fewest checks that, scoring 100, would bring it to a value. That is exact under WEIGHTED and RULE_AVERAGE, except for a group that holds an asset scored by MINIMUM propagation. Elsewhere the choice is greedy, largest losses first, and a smaller set may exist.",
    ),
  )
  fixesToReach(
    @Root() score: Score,
    @Arg("value", () => Float, required("The score to reach, from 0 to 100.")) value: number,
    @Loaders() loaders: RequestLoaders,
  ): Promise<FixPlan> {
    return fixesToReach(loaders, score, value);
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
