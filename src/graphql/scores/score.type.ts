import { Field, Float, Int, ObjectType } from "type-graphql";
import type { Instant } from "../../model/time.js";
import { QualityDimension, ScoreBand, ScoreModel, ScoreStatus } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { ScoredType } from "./scored.type.js";

@ObjectType("Score", about("The quality of one subject at one time, under one model."))
export class ScoreType {
  @Field(() => ScoredType, required("What was scored."))
  subject!: ScoredType;

  @Field(() => ScoreModel, required("The model that computed it."))
  model!: ScoreModel;

  @Field(() => QualityDimension, optional("The dimension that it is limited to, or null for all of them."))
  dimension: Maybe<QualityDimension>;

  @Field(() => DateTime, required("The moment that it describes."))
  asOf!: Instant;

  @Field(() => Float, optional("From 0 to 100, not rounded. When it is null, `status` says why."))
  value: Maybe<number>;

  @Field(() => Int, optional("The value to the nearest whole number, with halves going up."))
  rounded: Maybe<number>;

  @Field(() => ScoreBand, optional("The value as a traffic light, or null without a value."))
  band: Maybe<ScoreBand>;

  @Field(() => ScoreStatus, required("Where the value came from, or why there is none."))
  status!: ScoreStatus;
}

@ObjectType("DimensionScore", about("A subject's score over the checks of one dimension."))
export class DimensionScoreType {
  @Field(() => QualityDimension, required("The dimension that was scored."))
  dimension!: QualityDimension;

  @Field(() => Float, required("From 0 to 100, not rounded."))
  value!: number;

  @Field(() => ScoreBand, required("The value as a traffic light."))
  band!: ScoreBand;
}

@ObjectType("ScoreEvidence", about("How much testing stands behind a score, and how recent it is."))
export class ScoreEvidenceType {
  @Field(() => Int, required("How many assets the subject covers."))
  assets!: number;

  @Field(() => Int, required("How many of those assets have a score."))
  scoredAssets!: number;

  @Field(() => Int, required("How many attributes the subject covers."))
  attributes!: number;

  @Field(() => Int, required("How many of those attributes have a check that counts."))
  checkedAttributes!: number;

  @Field(() => Int, required("How many active checks count under this model."))
  checks!: number;

  @Field(() => Int, required("How many of those checks have FAIL or WARN as their latest outcome."))
  failingChecks!: number;

  @Field(() => Int, required("Failing monitors and builds that this model does not count in the score."))
  failingUncounted!: number;

  @Field(() => Int, required("Checks whose latest result is ERROR. Any score they have is an earlier one."))
  erroredChecks!: number;

  @Field(() => Int, required("Checks whose latest result is SKIPPED. Any score they have is an earlier one."))
  skippedChecks!: number;

  @Field(() => Int, required("Checks whose latest scored result is too old to count."))
  expiredChecks!: number;

  @Field(() => DateTime, optional("The time of the oldest result that the score uses."))
  oldestResultAt: Maybe<Instant>;

  @Field(() => DateTime, optional("The time of the newest result that the score uses."))
  newestResultAt: Maybe<Instant>;
}
