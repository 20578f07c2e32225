import { Args, FieldResolver, Query, Resolver, Root } from "type-graphql";
import type { MaybePromise } from "../../model/maybe-promise.js";
import type { Subject } from "../../model/subjects.js";
import { changeIf, changeOver, type ScoreChange } from "../../rollup/changes.js";
import type { Placed } from "../../rollup/explanations.js";
import type { Score } from "../../rollup/scoreboard.js";
import type { View } from "../../rollup/view.js";
import type { Cause } from "../../scoring/explain/causes.js";
import { type Page, pageOf } from "../common/connection.js";
import { CurrentView } from "../common/current-view.js";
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
    optional("Its score over time, oldest first. Each point uses the catalog of its own moment."),
  )
  scoreHistory(
    @Root() subject: Subject,
    @Args(() => ScoreHistoryArgs) { interval, last, until, ...rest }: ScoreHistoryArgs,
    @CurrentView() view: View,
  ): MaybePromise<Score[]> | null {
    const args = {
      ...rest,
      interval: interval ?? "DAY",
      last: last ?? DEFAULT_POINTS,
      until: until?.getTime(),
    };
    return isPlaceholder(subject) ? null : view.history.of(subject, args);
  }

  @FieldResolver(() => ScoreChangeType, optional("How its score moved between two moments, and why."))
  scoreChange(
    @Root() subject: Subject,
    @Args(() => ScoreChangeArgs) { from, to, model }: ScoreChangeArgs,
    @CurrentView() view: View,
  ): MaybePromise<ScoreChange> | null {
    return isPlaceholder(subject)
      ? null
      : changeOver(view, subject, { model, from: from.getTime(), to: to?.getTime() });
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
  whatIf(@Args(() => WhatIfArgs) args: WhatIfArgs, @CurrentView() view: View): Promise<Maybe<ScoreChange>> {
    return changeIf(view, args);
  }

  @FieldResolver(
    () => ScoreCauseConnection,
    required("What moved it, the largest gain or loss first. Empty if either score is null."),
  )
  causes(
    @Root() change: ScoreChange,
    @Args(() => LargestArgs) args: LargestArgs,
    @CurrentView() view: View,
  ): Page<Placed<Cause>> {
    return pageOf(view.explanations.causesOf(change), args);
  }
}
