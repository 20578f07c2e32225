import { Field, Float, ObjectType } from "type-graphql";
import { about, type Maybe, optional, required } from "../common/options.js";
import { ScoreLossType } from "../explanations/explanation.type.js";

@ObjectType("ScoreTarget", about("The score that a subject should reach."))
export class ScoreTargetType {
  @Field(() => Float, required("From 0 to 100, as declared at the score's time."))
  value!: number;
}

@ObjectType("ScoreFixPlan", about("Checks to fix, and the score that fixing them would give."))
export class ScoreFixPlanType {
  @Field(
    () => [ScoreLossType],
    required(
      "The checks, with what each costs now, largest first. One that a worse input of a minimum hides costs 0. Empty if the score already reaches the value.",
    ),
  )
  losses!: ScoreLossType[];

  @Field(() => Float, optional("The score with them fixed, as `whatIf` gives it. Null if there is no score."))
  value: Maybe<number>;

  @Field(
    () => Boolean,
    required("False if fixing checks cannot reach the value. The plan then gets as close as it can."),
  )
  reached!: boolean;
}
