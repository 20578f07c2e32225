import { ArgsType, Field, InputType } from "type-graphql";
import type { CheckFilter } from "../../reads/lists/checks.js";
import { PageArgs } from "../common/connection.type.js";
import { CheckOutcome, CheckState, QualityDimension } from "../common/enums.js";
import { about, type Maybe, optional } from "../common/options.js";
import { DateTime } from "../common/scalars.js";

@InputType("CheckFilter", about("Keeps the checks that meet every condition given."))
class CheckFilterInput implements CheckFilter {
  @Field(() => String, optional("Has this key, ignoring letter case: one rule wherever it runs."))
  key: Maybe<string>;

  @Field(() => [QualityDimension], optional("Measures one of these dimensions."))
  dimensions: Maybe<QualityDimension[]>;

  @Field(() => [CheckState], optional("Is in one of these states."))
  states: Maybe<CheckState[]>;

  @Field(() => [CheckOutcome], optional("Its latest result has one of these outcomes."))
  outcomes: Maybe<CheckOutcome[]>;

  @Field(() => Boolean, optional("True keeps the muted checks, and false the others."))
  muted: Maybe<boolean>;

  @Field(() => DateTime, optional("Existed at this moment. The other conditions are then judged as of it."))
  asOf: Maybe<Date>;
}

@ArgsType()
export class CheckListArgs extends PageArgs {
  @Field(() => CheckFilterInput, optional("Which checks to keep."))
  filter: Maybe<CheckFilter>;
}
