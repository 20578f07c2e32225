import { Field, Float, ID, InputType } from "type-graphql";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime, SafeInt } from "../common/scalars.js";

@InputType("AttributeValueCountInput", about("One of a column's commonest values."))
class AttributeValueCountInput {
  @Field(() => String, required("The value, as text."))
  value!: string;

  @Field(() => SafeInt, required("How many rows had it."))
  count!: number;
}

@InputType("ProfileInput", about("What a scan of one column found. The DIMENSIONAL model reads it."))
export class ProfileInput {
  @Field(() => ID, required("The id or an alias of the asset that was scanned."))
  asset!: string;

  @Field(() => String, required("The column that was scanned."))
  attribute!: string;

  @Field(() => DateTime, optional("When the scan ran, at most 5 minutes ahead. The run's time by default."))
  at: Maybe<Date>;

  @Field(() => SafeInt, required("How many rows were scanned."))
  rows!: number;

  @Field(() => SafeInt, optional("How many of them were null, from 0 to `rows`. It gives COMPLETENESS."))
  nulls: Maybe<number>;

  @Field(() => SafeInt, optional("How many different values there were."))
  distinct: Maybe<number>;

  @Field(() => String, optional("The column's type. A change of type takes CONSISTENCY to 0."))
  dataType: Maybe<string>;

  @Field(
    () => Float,
    optional("The percentage of values that fit the type, from 0 to 100. A fall lowers CONSISTENCY."),
  )
  typeMatch: Maybe<number>;

  @Field(() => Float, optional("The median value. A change of more than 10% lowers CONSISTENCY."))
  median: Maybe<number>;

  @Field(() => Float, optional("The lowest number."))
  min: Maybe<number>;

  @Field(() => Float, optional("The highest number."))
  max: Maybe<number>;

  @Field(() => Float, optional("The mean of the numbers."))
  mean: Maybe<number>;

  @Field(() => Float, optional("The sample standard deviation of the numbers."))
  stddev: Maybe<number>;

  @Field(
    () => [SafeInt],
    optional(
      "Up to 100 counts in equal steps from `min` to `max`. A step includes its lower end, and the last includes `max` too.",
    ),
  )
  histogram: Maybe<number[]>;

  @Field(
    () => [AttributeValueCountInput],
    optional("Up to 100 of the commonest values. Reading them needs the write role."),
  )
  frequentValues: Maybe<AttributeValueCountInput[]>;
}
