import { Field, Float, InputType, Int } from "type-graphql";
import { WEIGHED_DIMENSIONS } from "../../model/vocabulary.js";
import { CheckState, Propagation, QualityDimension, ScoreModel } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";

@InputType("DimensionWeightInput", about("How much one dimension matters under DIMENSIONAL."))
class DimensionWeightInput {
  @Field(() => QualityDimension, required(`One of ${WEIGHED_DIMENSIONS.join(", ")}.`))
  dimension!: QualityDimension;

  @Field(() => Float, required("From 0 to 2 in steps of 0.1, and 1 by default. 0 leaves the dimension out."))
  weight!: number;
}

@InputType(
  "DimensionalInput",
  about(
    "Settings of the DIMENSIONAL model. An asset takes each from itself, else its datastore, else the organization.",
  ),
)
export class DimensionalInput {
  @Field(
    () => Int,
    optional("For how many days a result or profile counts, from 7 to 180 and 180 by default."),
  )
  decayDays: Maybe<number>;

  @Field(() => [DimensionWeightInput], optional("Replaces the list. Every asset must keep a weight above 0."))
  weights: Maybe<DimensionWeightInput[]>;
}

@InputType("SettingsInput", about("Changes to the settings that all scores share."))
export class SettingsInput {
  @Field(() => ScoreModel, optional("The model for queries that name none, WEIGHTED by default."))
  defaultModel: Maybe<ScoreModel>;

  @Field(
    () => Float,
    optional("The score of a WARN result that counted no rows, from 0 to 100 and 50 by default."),
  )
  warnScore: Maybe<number>;

  @Field(() => Boolean, optional("Whether ignored rows lower a score under RULE_AVERAGE, true by default."))
  countIgnoredRows: Maybe<boolean>;

  @Field(
    () => Int,
    optional(
      "Days until a result expires, from 1 to 36,500; by default none does. WEIGHTED and RULE_AVERAGE drop an expired result, and MEASURES takes it as 0.",
    ),
  )
  maxResultAgeDays: Maybe<number>;

  @Field(() => CheckState, optional("The state of undeclared checks: ACTIVE, the default, or DRAFT."))
  newChecks: Maybe<CheckState>;

  @Field(() => Propagation, optional("How scores from upstream are combined, MEAN by default."))
  propagation: Maybe<Propagation>;

  @Field(() => Float, optional("The lowest GREEN score, from 0 to 100 and 90 by default."))
  greenFrom: Maybe<number>;

  @Field(() => Float, optional("The lowest AMBER score, from 0 to 100 and 70 by default."))
  amberFrom: Maybe<number>;

  @Field(
    () => String,
    optional("The IANA zone in which weeks and months begin, such as `Europe/Berlin`. UTC by default."),
  )
  timeZone: Maybe<string>;

  @Field(
    () => [[String]],
    optional("Lists of origins that are spellings of one place. It applies to stored results too."),
  )
  sameOrigins: Maybe<string[][]>;

  @Field(
    () => [String],
    optional("Origins whose results are left out, such as staging. It applies to stored results too."),
  )
  ignoreOrigins: Maybe<string[]>;

  @Field(() => Int, optional("Hours until a result no longer counts towards confidence, 168 by default."))
  staleAfterHours: Maybe<number>;

  @Field(() => Float, optional("A confidence below this is low. From 0 to 100, and 50 by default."))
  minConfidence: Maybe<number>;

  @Field(() => Float, optional("The score that the organization should reach, from 0 to 100."))
  target: Maybe<number>;

  @Field(() => DimensionalInput, optional("DIMENSIONAL settings for assets and datastores that give none."))
  dimensional: Maybe<DimensionalInput>;
}
