import { ArgsType, Field } from "type-graphql";
import type { ScoreArgs } from "../../rollup/score-options.js";
import { QualityDimension, ScoreModel } from "../common/enums.js";
import { type Maybe, optional } from "../common/options.js";
import { DateTime } from "../common/scalars.js";

@ArgsType()
export class ScoreOptionArgs {
  @Field(() => ScoreModel, optional("The model to score with. The `defaultModel` setting by default."))
  model: Maybe<ScoreModel>;

  @Field(() => DateTime, optional("Score with the results, weights and members of this moment, not of now."))
  asOf: Maybe<Date>;

  @Field(() => QualityDimension, optional("Count only the checks of this dimension."))
  dimension: Maybe<QualityDimension>;
}

export function optionsOf({ model, dimension, asOf }: Partial<ScoreOptionArgs>): ScoreArgs {
  return { model, dimension, asOf: asOf?.getTime() };
}
