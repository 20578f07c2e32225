import { Field, ID, InputType } from "type-graphql";
import { SubjectKind } from "./enums.js";
import { about, required } from "./options.js";

@InputType("SubjectRef", about("Points at one subject."))
export class SubjectRefInput {
  @Field(() => SubjectKind, required("The subject's kind."))
  kind!: SubjectKind;

  @Field(() => ID, required("The subject's id or alias. That of the organization is `organization`."))
  id!: string;
}
