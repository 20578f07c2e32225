import { Field, Float } from "type-graphql";
import type { Properties } from "../../model/vocabulary.js";
import { AssetType } from "../assets/asset.type.js";
import { connectionType } from "../common/connection.type.js";
import { type Maybe, optional, required } from "../common/options.js";
import { JsonValue } from "../common/scalars.js";
import { SubjectType } from "../scores/scored.type.js";

@SubjectType(
  "ATTRIBUTE",
  "A column, with the id `asset#column`, or a key inside a JSON column, with the id `asset#column#path`.",
)
export class AttributeType {
  @Field(() => AssetType, required("The asset that it belongs to."))
  asset!: AssetType;

  @Field(() => [AttributeType], required("The keys inside a JSON column, each scored as an attribute."))
  keys!: AttributeType[];

  @Field(() => String, optional("The type as the database spells it, when a source has reported one."))
  dataType: Maybe<string>;

  @Field(() => Float, required("Its weight in its parent's score. 0 leaves it out."))
  weight!: number;

  @Field(() => Boolean, required("Whether it is marked as a critical data element."))
  critical!: boolean;

  @Field(() => JsonValue, required("An object of the names and values that were declared or observed."))
  properties!: Properties;
}

export const AttributeConnection = connectionType("Attribute", "attributes", () => AttributeType);
