import { Field, Float, Int, ObjectType } from "type-graphql";
import { CheckState, Propagation, QualityDimension, ScoreModel } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";

@ObjectType("DimensionWeight", about("How much one dimension matters under DIMENSIONAL."))
class DimensionWeightType {
  @Field(() => QualityDimension, required("The dimension that is weighed."))
  dimension!: QualityDimension;

  @Field(() => Float, required("From 0 to 2. 0 leaves the dimension out."))
  weight!: number;
}

@ObjectType("DimensionalSettings", about("Settings of the DIMENSIONAL model."))
class DimensionalSettingsType {
  @Field(() => Int, required("For how many days a result or profile counts."))
  decayDays!: number;

  @Field(() => [DimensionWeightType], required("One for each dimension that the model weighs."))
  weights!: DimensionWeightType[];
}

@ObjectType(
  "QualityDimensionalOverrides",
  about("The settings of DIMENSIONAL that an asset or a datastore has of its own."),
)
export class DimensionalOverridesType {
  @Field(() => Int, optional("For how many days a result or profile counts, or null if that is inherited."))
  decayDays: Maybe<number>;

  @Field(() => [DimensionWeightType], required("The other dimensions inherit theirs."))
  weights!: DimensionWeightType[];
}

@ObjectType("Settings", about("The settings that all scores share."))
export class SettingsType {
  @Field(() => ScoreModel, required("The model for queries that name none."))
  defaultModel!: ScoreModel;

  @Field(() => Float, required("The score of a WARN result that counted no rows."))
  warnScore!: number;

  @Field(() => Boolean, required("Whether ignored rows lower a score under RULE_AVERAGE."))
  countIgnoredRows!: boolean;

  @Field(() => Int, optional("Days until a result expires, or null if none does."))
  maxResultAgeDays: Maybe<number>;

  @Field(() => CheckState, required("The state in which undeclared checks start."))
  newChecks!: CheckState;

  @Field(() => Propagation, required("How scores from upstream are combined."))
  propagation!: Propagation;

  @Field(() => Float, required("The lowest GREEN score."))
  greenFrom!: number;

  @Field(() => Float, required("The lowest AMBER score."))
  amberFrom!: number;

  @Field(() => String, required("The IANA zone in which weeks and months begin."))
  timeZone!: string;

  @Field(() => [[String]], required("Lists of origins that are spellings of one place."))
  sameOrigins!: string[][];

  @Field(() => [String], required("Origins whose results are left out."))
  ignoreOrigins!: string[];

  @Field(() => Int, required("Hours until a result no longer counts towards confidence."))
  staleAfterHours!: number;

  @Field(() => Float, required("A confidence below this is low."))
  minConfidence!: number;

  @Field(() => Float, optional("The score that the organization should reach, or null if it has no target."))
  target: Maybe<number>;

  @Field(
    () => DimensionalSettingsType,
    required("For the assets and datastores that give none of their own."),
  )
  dimensional!: DimensionalSettingsType;
}
