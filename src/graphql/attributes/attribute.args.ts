import { ArgsType, Field } from "type-graphql";
import type { AttributeOrder } from "../../reads/lists/attributes.js";
import { PageArgs } from "../common/connection.type.js";
import { defineEnum } from "../common/define-enum.js";
import { ScoreModel } from "../common/enums.js";
import { type Maybe, optional } from "../common/options.js";
import { DateTime } from "../common/scalars.js";

const AttributeOrderEnum = defineEnum<AttributeOrder>(
  "AttributeOrder",
  "An order for an asset's attributes.",
  {
    POSITION: "In the order in which they were first named.",
    NAME: "By name, ignoring letter case.",
    SCORE_ASC: "Lowest score first, and attributes without a score last.",
  },
);

@ArgsType()
export class AttributeListArgs extends PageArgs {
  @Field(() => AttributeOrderEnum, optional("How to order the attributes.", AttributeOrderEnum.POSITION))
  orderBy: Maybe<AttributeOrder>;

  @Field(() => ScoreModel, optional("The model of the scores that the order uses."))
  model: Maybe<ScoreModel>;

  @Field(
    () => DateTime,
    optional("Take the attributes, their keys and the scores to order by from this moment."),
  )
  asOf: Maybe<Date>;
}
