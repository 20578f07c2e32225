import { Args, FieldResolver, Query, Resolver, Root } from "type-graphql";
import type { MaybePromise } from "../../model/maybe-promise.js";
import type { Subject } from "../../model/subjects.js";
import { changeIf, changeOver, type ScoreChange } from "../../reads/changes.js";
import type { Placed } from "../../reads/explanations.js";
import type { Score } from "../../rollup/score-loader.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import type { Cause } from "../../scoring/explain/causes.js";
import { type Page, pageOf } from "../common/connection.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { isPlaceholder } from "../federation/placeholders.js";
import { ScoreType } from "../scores/score.type.js";
import { ScoredType } from "../scores/scored.type.js";
import {
  DEFAULT_POINTS,
  LargestArgs,
  ScoreChangeArgs,
  ScoreHistoryArgs,
  WhatIfArgs,
} from "./explanation.args.js";
import { ScoreCauseConnection, ScoreChangeType } from "./explanation.type.js";

@Resolver(() => ScoredType)
export class ScoredOverTimeResolver {
  @FieldResolver(
    () => [ScoreType],
    optional("Its trend: the score over time, oldest first. Each point uses the catalog of its own moment."),
  )
  scoreHistory(
    @Root() subject: Subject,
    @Args(() => ScoreHistoryArgs) { interval, last, until, ...rest }: ScoreHistoryArgs,
    @Loaders() loaders: RequestLoaders,
  ): MaybePromise<Score[]> | null {
    const args = {
      ...rest,
      interval: interval ?? "DAY",
      last: last ?? DEFAULT_POINTS,
      until: until?.getTime(),
    };
    return isPlaceholder(subject) ? null : loaders.history.of(subject, args);
  }

  @FieldResolver(() => ScoreChangeType, optional("How its score moved between two moments, and why."))
  scoreChange(
    @Root() subject: Subject,
    @Args(() => ScoreChangeArgs) { from, to, model }: ScoreChangeArgs,
    @Loaders() loaders: RequestLoaders,
  ): MaybePromise<ScoreChange> | null {
    return isPlaceholder(subject)
      ? null
      : changeOver(loaders, subject, { model, from: from.getTime(), to: to?.getTime() });
  }
}

@Resolver(() => ScoreChangeType)
export class ScoreChangeResolver {
  @Query(
    () => ScoreChangeType,
    optional(
      "How a score would move if checks were fixed or weights changed. Nothing is saved. Null for an unknown subject.",
    ),
  )
  whatIf(
    @Args(() => WhatIfArgs) args: WhatIfArgs,
    @Loaders() loaders: RequestLoaders,
  ): Promise<Maybe<ScoreChange>> {
    return changeIf(loaders, args);
  }

  @FieldResolver(
    () => ScoreCauseConnection,
    required("What moved it, the largest gain or loss first. Empty if either score is null."),
  )
  causes(
    @Root() change: ScoreChange,
    @Args(() => LargestArgs) args: LargestArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Placed<Cause>> {
    return pageOf(loaders.explanations.causesOf(change), args);
  }
}
