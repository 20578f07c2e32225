import { Field, Float, ID, ObjectType } from "type-graphql";
import type { GapKind } from "../../scoring/confidence/gaps.js";
import { ScoreBand } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { EvidenceGapKind } from "../confidence/confidence.type.js";

@ObjectType(
  "QualityDiffGap",
  about("Something to test or repair, which costs a score some of its confidence."),
)
class QualityDiffGapType {
  @Field(() => EvidenceGapKind, required("What is missing."))
  kind!: GapKind;

  @Field(() => String, required("Where it is missing, such as `not_null on orders.email`."))
  label!: string;

  @Field(() => ID, required("The id of the check, attribute or asset."))
  subjectId!: string;

  @Field(() => Float, required("The points of confidence that it costs."))
  points!: number;
}

@ObjectType(
  "QualityDiffConfidence",
  about("How much of a score in a diff is verified by checks that ran lately."),
)
class QualityDiffConfidenceType {
  @Field(() => Float, required("From 0 to 100, not rounded."))
  value!: number;

  @Field(() => Boolean, required("Whether to show the score as unverified, as for `ScoreConfidence`."))
  low!: boolean;

  @Field(() => QualityDiffGapType, optional("What costs it the most, or null if nothing is missing."))
  largestGap: Maybe<QualityDiffGapType>;
}

@ObjectType(
  "QualityDiffScore",
  about("A score on one side of a diff. All of it is null for a subject that does not exist there."),
)
export class QualityDiffScoreType {
  @Field(() => Float, optional("From 0 to 100, not rounded, or null if nothing is scored."))
  value: Maybe<number>;

  @Field(() => ScoreBand, optional("The value as a traffic light, or null without a value."))
  band: Maybe<ScoreBand>;

  @Field(() => QualityDiffConfidenceType, optional("How much of it is verified, or null if nothing can be."))
  confidence: Maybe<QualityDiffConfidenceType>;
}

@ObjectType("QualityDiffSubject", about("An asset or a domain, with its score on both sides of a diff."))
export class QualityDiffSubjectType {
  @Field(() => ID, required("Its id in production."))
  id!: string;

  @Field(() => String, required("Its name for display."))
  name!: string;

  @Field(() => QualityDiffScoreType, required("Its score as production stands."))
  before!: QualityDiffScoreType;

  @Field(() => QualityDiffScoreType, required("Its score with the runs."))
  after!: QualityDiffScoreType;
}
