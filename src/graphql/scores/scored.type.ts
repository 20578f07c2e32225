import { Directive, Field, ID, InterfaceType, ObjectType } from "type-graphql";
import { SubjectKind } from "../common/enums.js";
import { about, required } from "../common/options.js";

/** The object type that serves each kind of subject. */
export const TYPE_NAMES: Record<SubjectKind, string> = {
  CHECK: "Check",
  ATTRIBUTE: "Attribute",
  ASSET: "Asset",
  PIPELINE: "Pipeline",
  DOMAIN: "Domain",
  DATA_PRODUCT: "DataProduct",
  TAG: "Tag",
  APPLICATION: "Application",
  DATASTORE: "Datastore",
  TERM: "Term",
  ORGANIZATION: "Organization",
};

@InterfaceType("Scored", about("Anything that has a quality score, from one check to the organization."))
export abstract class ScoredType {
  @Field(
    () => ID,
    required("Unique within its kind, and spelled as first sent. Look-ups ignore letter case."),
  )
  id!: string;

  @Field(() => String, required("The name to show."))
  name!: string;

  @Field(() => SubjectKind, required("Which kind of subject this is."))
  subjectKind!: SubjectKind;
}

type AbstractClass = abstract new () => object;

/** Declares the type of a kind of subject: it implements Scored and is a federation entity, keyed by id. */
export function SubjectType(
  kind: SubjectKind,
  description: string,
  ...interfaces: AbstractClass[]
): ClassDecorator {
  return (target) => {
    Directive('@key(fields: "id")')(target);
    ObjectType(TYPE_NAMES[kind], { description, implements: [ScoredType, ...interfaces] })(target);
  };
}
