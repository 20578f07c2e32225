import { Field, Float, ObjectType } from "type-graphql";
import type { Instant } from "../../model/time.js";
import { connectionType } from "../common/connection.type.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime, SafeInt } from "../common/scalars.js";

@ObjectType("AttributeProfile", about("Statistics of one attribute's values at one time."))
export class AttributeProfileType {
  @Field(() => DateTime, required("When they were measured."))
  at!: Instant;

  @Field(() => SafeInt, required("How many rows were read."))
  rows!: number;

  @Field(() => SafeInt, optional("How many of those had no value."))
  nulls: Maybe<number>;

  @Field(() => SafeInt, optional("How many different values there were."))
  distinct: Maybe<number>;

  @Field(() => String, optional("The type that the values had."))
  dataType: Maybe<string>;

  @Field(
    () => Float,
    optional("The percentage of values that fit the type, from 0 to 100. A fall lowers CONSISTENCY."),
  )
  typeMatch: Maybe<number>;

  @Field(() => Float, optional("The middle value of a numeric attribute."))
  median: Maybe<number>;
}

export const AttributeProfileConnection = connectionType(
  "AttributeProfile",
  "profiles",
  () => AttributeProfileType,
);
