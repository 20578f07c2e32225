import { ArgsType, Field } from "type-graphql";
import { PageArgs } from "./connection.type.js";
import { type Maybe, optional } from "./options.js";
import { DateTime } from "./scalars.js";

export const AS_OF = optional(
  "List those of this moment, even if they have been removed since. The default is now.",
);

@ArgsType()
export class PageAsOfArgs extends PageArgs {
  @Field(() => DateTime, AS_OF)
  asOf: Maybe<Date>;
}
