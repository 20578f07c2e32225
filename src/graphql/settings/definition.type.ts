import { Field, Float, ObjectType } from "type-graphql";
import type { Instant } from "../../model/time.js";
import { MeasureOperation, SubjectKind } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";

@ObjectType("FieldTest", about("Holds when a field has one of the given values."))
class FieldTestType {
  @Field(() => String, required("The field or property that is tested."))
  field!: string;

  @Field(() => [String], required("The values that match, compared as text in any letter case."))
  in!: string[];
}

@ObjectType("MeasureFilter", about("Keeps a check by a field of it, or of what it checks."))
class MeasureFilterType extends FieldTestType {
  @Field(() => SubjectKind, required("Whose field is tested: CHECK, ATTRIBUTE or ASSET."))
  on!: SubjectKind;
}

@ObjectType("Condition", about("A test of the subject being scored, which can change a measure's weight."))
class ConditionType {
  @Field(() => [FieldTestType], required("The condition matches when every one of these holds."))
  all!: FieldTestType[];

  @Field(() => Float, required("The measure's weight on a match."))
  weight!: number;
}

@ObjectType("Measure", about("Picks some of the checks beneath a subject and makes one score of them."))
class MeasureType {
  @Field(() => String, required("The name to show for the measure."))
  name!: string;

  @Field(() => Float, required("Its weight among the measures."))
  weight!: number;

  @Field(() => MeasureOperation, required("How its checks are combined."))
  operation!: MeasureOperation;

  @Field(() => [MeasureFilterType], required("A check must pass all of these."))
  filters!: MeasureFilterType[];

  @Field(() => Boolean, required("Whether it takes in the checks of every asset upstream too."))
  includeUpstream!: boolean;

  @Field(() => [ConditionType], required("Tried in order; the first match decides the weight."))
  conditions!: ConditionType[];

  @Field(() => Boolean, required("Whether it is skipped for a subject that matches no condition."))
  onlyMatching!: boolean;

  @Field(() => DateTime, optional("The time before which it sees no result, if there is one."))
  effectiveFrom: Maybe<Instant>;
}

@ObjectType("Definition", about("How the MEASURES model scores one kind of subject."))
export class DefinitionType {
  @Field(() => SubjectKind, required("The kind that it applies to."))
  subjectKind!: SubjectKind;

  @Field(() => [MeasureType], required("In the order in which they were declared."))
  measures!: MeasureType[];
}
