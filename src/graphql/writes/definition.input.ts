import { Field, Float, InputType } from "type-graphql";
import { MeasureOperation, SubjectKind } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";

@InputType("FieldTestInput", about("Holds when a field has one of the given values."))
class FieldTestInput {
  @Field(
    () => String,
    required("One of dimension, type, key, source, critical, kind, owner and tag, or a property's name."),
  )
  field!: string;

  @Field(() => [String], required("The values that match, compared as text in any letter case."))
  in!: string[];
}

@InputType(
  "MeasureFilterInput",
  about("Keeps a check when a field of it, or of what it checks, has one of the given values."),
)
class MeasureFilterInput extends FieldTestInput {
  @Field(() => SubjectKind, required("Whose field is tested: CHECK, ATTRIBUTE or ASSET."))
  on!: SubjectKind;
}

@InputType(
  "ConditionInput",
  about("A test of the subject being scored, which can change a measure's weight."),
)
class ConditionInput {
  @Field(() => [FieldTestInput], required("The condition matches when every one of these holds."))
  all!: FieldTestInput[];

  @Field(() => Float, optional("The measure's weight on a match, from 0 to 1,000,000. Its own by default."))
  weight: Maybe<number>;
}

@InputType("MeasureInput", about("Picks some of the checks beneath a subject and makes one score of them."))
class MeasureInput {
  @Field(() => String, required("The name to show for the measure."))
  name!: string;

  @Field(() => Float, optional("Its weight among the measures, from 0 to 1,000,000 and 100 by default."))
  weight: Maybe<number>;

  @Field(() => MeasureOperation, optional("How its checks are combined, AVERAGE by default."))
  operation: Maybe<MeasureOperation>;

  @Field(
    () => [MeasureFilterInput],
    optional("A check must pass all of these. By default every check is kept."),
  )
  filters: Maybe<MeasureFilterInput[]>;

  @Field(() => Boolean, optional("True takes in the checks of every asset upstream too. False by default."))
  includeUpstream: Maybe<boolean>;

  @Field(() => [ConditionInput], optional("Tried in order; the first match decides the weight."))
  conditions: Maybe<ConditionInput[]>;

  @Field(
    () => Boolean,
    optional("True skips the measure for a subject that matches no condition. False by default."),
  )
  onlyMatching: Maybe<boolean>;

  @Field(
    () => DateTime,
    optional("The measure starts at this time and sees no earlier result. By default it has no start."),
  )
  effectiveFrom: Maybe<Date>;
}

@InputType("DefinitionInput", about("How the MEASURES model scores one kind of subject."))
export class DefinitionInput {
  @Field(() => SubjectKind, required("The kind that it applies to: any but PIPELINE."))
  subjectKind!: SubjectKind;

  @Field(
    () => [MeasureInput],
    required("Up to 100, replacing the list. An empty list restores the default, the mean of all checks."),
  )
  measures!: MeasureInput[];
}
