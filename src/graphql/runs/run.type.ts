import { Field, ID, ObjectType } from "type-graphql";
import type { Instant } from "../../model/time.js";
import { connectionType } from "../common/connection.type.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";

@ObjectType("Run", about("One execution of a checking tool, as it was recorded."))
export class RunType {
  @Field(() => ID, required("The id under which it was recorded."))
  id!: string;

  @Field(() => String, optional("The tool or project that produced it."))
  source: Maybe<string>;

  @Field(() => DateTime, required("When it ran."))
  at!: Instant;

  @Field(() => DateTime, required("When Assay received it."))
  recordedAt!: Instant;

  @Field(() => String, optional("The name of the caller that sent it, when that is known."))
  recordedBy: Maybe<string>;

  @Field(() => Boolean, required("Whether it was retracted, so that its results count in no score."))
  retracted!: boolean;
}

export const RunConnection = connectionType("Run", "runs", () => RunType);
