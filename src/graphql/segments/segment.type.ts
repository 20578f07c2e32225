import { Field, Float, ObjectType } from "type-graphql";
import { AttributeType } from "../attributes/attribute.type.js";
import { connectionType } from "../common/connection.type.js";
import { about, type Maybe, optional, required } from "../common/options.js";

@ObjectType("SegmentAttribute", about("One column within one segment."))
export class SegmentAttributeType {
  @Field(() => AttributeType, optional("The column, or null for the checks on the asset as a whole."))
  attribute: Maybe<AttributeType>;

  @Field(() => Float, optional("Its score in this segment, or null if no check of it has any weight."))
  value: Maybe<number>;
}

@ObjectType("Segment", about("The rows of an asset that share one value of a grouping column."))
class SegmentType {
  @Field(() => String, required("The value that they share."))
  key!: string;

  @Field(() => Float, optional("The WEIGHTED score of these rows, or null if nothing in it has any weight."))
  value: Maybe<number>;

  @Field(
    () => [SegmentAttributeType],
    required("The columns with a result in it, then the asset's own checks."),
  )
  attributes!: SegmentAttributeType[];
}

export const SegmentConnection = connectionType("Segment", "segments", () => SegmentType);
