import { Field, Float, ObjectType } from "type-graphql";
import { about, required } from "../common/options.js";

@ObjectType("ScoreTarget", about("The score that a subject should reach."))
export class ScoreTargetType {
  @Field(() => Float, required("From 0 to 100, as declared at the score's time."))
  value!: number;
}
