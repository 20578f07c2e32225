import { ArgsType, Field } from "type-graphql";
import type { AssetOrder } from "../../reads/lists/assets.js";
import { AssetOrderEnum } from "../assets/asset.args.js";
import { PageAsOfArgs } from "../common/as-of.args.js";
import { ScoreModel } from "../common/enums.js";
import { type Maybe, optional } from "../common/options.js";

@ArgsType()
export class GroupListArgs extends PageAsOfArgs {
  @Field(() => AssetOrderEnum, optional("How to order them. By id by default."))
  orderBy: Maybe<AssetOrder>;

  @Field(() => ScoreModel, optional("The model of the scores that the order uses."))
  model: Maybe<ScoreModel>;
}
