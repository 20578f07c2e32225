import { ArgsType, Field, Float, ID, InputType, Int } from "type-graphql";
import type { WhatIf } from "../../reads/changes.js";
import { MAX_HISTORY_POINTS, type ScoreInterval } from "../../rollup/history.js";
import { AFTER, FIRST } from "../common/connection.type.js";
import { defineEnum } from "../common/define-enum.js";
import { QualityDimension, ScoreModel } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { SubjectRefInput } from "../common/subject-ref.js";

const DEFAULT_LARGEST = 10;
export const DEFAULT_POINTS = 30;

@ArgsType()
export class LargestArgs {
  @Field(() => Int, optional(FIRST, DEFAULT_LARGEST))
  first: Maybe<number>;

  @Field(() => String, optional(AFTER))
  after: Maybe<string>;
}

const ScoreIntervalEnum = defineEnum<ScoreInterval>(
  "ScoreInterval",
  "What each point of a history stands for.",
  {
    RUN: "The time of a run that reported on the subject; for a pipeline, the end of one of its runs.",
    DAY: "The end of a day.",
    WEEK: "The end of a week, which starts on Monday.",
    MONTH: "The end of a month.",
  },
);

@ArgsType()
class OneModelArgs {
  @Field(
    () => ScoreModel,
    optional("The model for every score in the answer. The `defaultModel` setting by default."),
  )
  model: Maybe<ScoreModel>;
}

@ArgsType()
export class ScoreHistoryArgs extends OneModelArgs {
  @Field(() => QualityDimension, optional("Follow this dimension alone."))
  dimension: Maybe<QualityDimension>;

  @Field(() => ScoreIntervalEnum, optional("The spacing of the points.", "DAY"))
  interval: Maybe<ScoreInterval>;

  @Field(() => Int, optional(`How many points, up to ${MAX_HISTORY_POINTS}.`, DEFAULT_POINTS))
  last: Maybe<number>;

  @Field(() => DateTime, optional("Where the history ends. Now by default."))
  until: Maybe<Date>;

  @Field(
    () => String,
    optional("Whose calendar to follow, such as `Europe/Berlin`. The `timeZone` setting by default."),
  )
  timeZone: Maybe<string>;
}

@ArgsType()
export class ScoreChangeArgs extends OneModelArgs {
  @Field(() => DateTime, required("The earlier moment."))
  from!: Date;

  @Field(() => DateTime, optional("The later moment. Now by default."))
  to: Maybe<Date>;
}

@InputType("WeightInput", about("A weight to suppose."))
class WeightInput {
  @Field(() => SubjectRefInput, required("A check or an attribute."))
  subject!: SubjectRefInput;

  @Field(() => Float, required("Its supposed weight. 0 leaves it out."))
  weight!: number;
}

@ArgsType()
export class WhatIfArgs extends OneModelArgs implements WhatIf {
  @Field(() => SubjectRefInput, required("Whose score to look at."))
  subject!: SubjectRefInput;

  @Field(() => [ID], optional("Checks to suppose passing in full, with no issues."))
  fixChecks: Maybe<string[]>;

  @Field(() => [WeightInput], optional("Weights to suppose in place of the real ones."))
  weights: Maybe<WeightInput[]>;
}
