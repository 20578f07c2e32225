import { Args, FieldResolver, Resolver, Root } from "type-graphql";
import type { MaybePromise } from "../../model/maybe-promise.js";
import { listGaps, type PlacedGap } from "../../reads/gaps.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import type { ScoreConfidence } from "../../rollup/confidences.js";
import type { Score } from "../../rollup/score-loader.js";
import { type Page, pageOf } from "../common/connection.js";
import { Loaders } from "../common/loaders.js";
import { optional, required } from "../common/options.js";
import { ScoreType } from "../scores/score.type.js";
import { EvidenceGapConnection, GapListArgs, ScoreConfidenceType } from "./confidence.type.js";

@Resolver(() => ScoreType)
export class ScoreConfidenceResolver {
  @FieldResolver(
    () => ScoreConfidenceType,
    optional(
      "How much of the score is verified. Null for a pipeline, a group with no member that can be verified, a removed subject and a check that does not count.",
    ),
  )
  confidence(@Root() score: Score, @Loaders() loaders: RequestLoaders): MaybePromise<ScoreConfidence | null> {
    return loaders.confidences.of(score);
  }
}

@Resolver(() => ScoreConfidenceType)
export class EvidenceGapResolver {
  @FieldResolver(
    () => EvidenceGapConnection,
    required("What is missing, largest first. Among equals, the more critical asset comes first."),
  )
  gaps(
    @Root() { score }: ScoreConfidence,
    @Args(() => GapListArgs) args: GapListArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<PlacedGap> {
    return pageOf(listGaps(loaders, score, args.kinds), args);
  }
}
