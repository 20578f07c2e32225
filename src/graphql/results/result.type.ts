import { Field, Float, ObjectType } from "type-graphql";
import type { Instant } from "../../model/time.js";
import type { Json } from "../../model/vocabulary.js";
import { CheckType } from "../checks/check.type.js";
import { connectionType } from "../common/connection.type.js";
import { CheckOutcome } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime, JsonValue, SafeInt } from "../common/scalars.js";

@ObjectType("CheckResult", about("What one check found at one time. A count that was not reported is null."))
export class CheckResultType {
  @Field(() => CheckType, required("The check that produced it."))
  check!: CheckType;

  @Field(() => DateTime, required("When the check ran."))
  at!: Instant;

  @Field(() => String, optional("The value of the check's `groupBy` column that this result covers."))
  segment: Maybe<string>;

  @Field(() => CheckOutcome, optional("The verdict as reported, or else from the counts and the threshold."))
  outcome: Maybe<CheckOutcome>;

  @Field(() => Float, optional("From 0 to 100: the share of judged rows that passed, or else by outcome."))
  score: Maybe<number>;

  @Field(() => Float, optional("A figure that the check measured, such as a row count or a mean."))
  value: Maybe<number>;

  @Field(() => Float, optional("From 0 to 100: the share of rows that passed, when sent in place of counts."))
  passRate: Maybe<number>;

  @Field(() => SafeInt, optional("Rows that met the rule."))
  passed: Maybe<number>;

  @Field(() => SafeInt, optional("Rows that broke the rule."))
  failed: Maybe<number>;

  @Field(() => SafeInt, optional("Rows with a value of the wrong type. They are judged, and do not pass."))
  miscast: Maybe<number>;

  @Field(() => SafeInt, optional("Rows that were null. They are judged unless the check's type skips nulls."))
  empty: Maybe<number>;

  @Field(() => SafeInt, optional("Rows that the check filtered out."))
  ignored: Maybe<number>;

  @Field(() => SafeInt, optional("Rows that the check could not judge."))
  unevaluable: Maybe<number>;

  @Field(() => SafeInt, optional("The sum of passed, failed, miscast, empty, ignored and unevaluable."))
  totalRecords: Maybe<number>;

  @Field(() => SafeInt, optional("Judged rows that passed."))
  validRecords: Maybe<number>;

  @Field(() => SafeInt, optional("Judged rows that did not pass."))
  invalidRecords: Maybe<number>;

  @Field(() => Float, optional("Valid rows as a percentage of judged rows."))
  validPercentage: Maybe<number>;

  @Field(() => Float, optional("Invalid rows as a percentage of judged rows."))
  invalidPercentage: Maybe<number>;
}

@ObjectType("RecordException", about("A failing record that was sent with a result."))
class RecordExceptionType {
  @Field(() => String, optional("What identifies the record in its table, such as a primary key."))
  key: Maybe<string>;

  @Field(() => JsonValue, optional("The record's values, as they were sent."))
  record: Maybe<Json>;
}

export const CheckResultConnection = connectionType("CheckResult", "results", () => CheckResultType);

export const RecordExceptionConnection = connectionType(
  "RecordException",
  "failing records",
  () => RecordExceptionType,
);
