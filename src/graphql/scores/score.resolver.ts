import { Args, FieldResolver, ID, Resolver, Root } from "type-graphql";
import type { MaybePromise } from "../../model/maybe-promise.js";
import type { Subject } from "../../model/subjects.js";
import type { Instant } from "../../model/time.js";
import { removedAt } from "../../reads/removals.js";
import type { Score } from "../../rollup/score-loader.js";
import type { DimensionScore } from "../../rollup/scores.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import type { Evidence } from "../../scoring/evidence.js";
import { Loaders } from "../common/loaders.js";
import { optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { isPlaceholder } from "../federation/placeholders.js";
import { ScoreOptionArgs, optionsOf } from "./score.args.js";
import { DimensionScoreType, ScoreEvidenceType, ScoreType } from "./score.type.js";
import { ScoredType } from "./scored.type.js";

@Resolver(() => ScoredType)
export class ScoredResolver {
  @FieldResolver(
    () => ID,
    required(
      "An opaque key for a client's cache: unique across all kinds, and unchanged by a rename or a restore.",
    ),
  )
  assayNodeId(@Root() subject: Subject): string {
    return `assay:${subject.subjectKind}:${isPlaceholder(subject) ? `unknown:${subject.id}` : subject.uid}`;
  }

  @FieldResolver(
    () => ScoreType,
    optional(
      "Its quality score. Null only for an id from another subgraph that Assay does not know, or on an error.",
    ),
  )
  score(
    @Root() subject: Subject,
    @Args(() => ScoreOptionArgs) args: ScoreOptionArgs,
    @Loaders() loaders: RequestLoaders,
  ): MaybePromise<Score> | null {
    return isPlaceholder(subject) ? null : loaders.scores.of(subject, optionsOf(args));
  }

  @FieldResolver(
    () => DateTime,
    optional(
      "When it, or the asset or attribute that holds it, was removed; for a check, retired. Null if it is present now.",
    ),
  )
  removedAt(@Root() subject: Subject, @Loaders() loaders: RequestLoaders): MaybePromise<Instant | null> {
    return isPlaceholder(subject) ? null : removedAt(loaders, subject);
  }
}

@Resolver(() => ScoreType)
export class ScoreResolver {
  @FieldResolver(() => [DimensionScoreType], required("The subject's score in each dimension that has one."))
  dimensions(@Root() score: Score, @Loaders() loaders: RequestLoaders): MaybePromise<DimensionScore[]> {
    return loaders.scores.dimensionsOf(score);
  }

  @FieldResolver(() => ScoreEvidenceType, required("What the score rests on, and what it does not show."))
  evidence(@Root() score: Score, @Loaders() loaders: RequestLoaders): MaybePromise<Evidence> {
    return loaders.scores.evidenceOf(score);
  }
}
