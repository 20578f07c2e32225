import { ArgsType, Field, Float, ID, InputType } from "type-graphql";
import type { AssetFilter, AssetOrder } from "../../reads/lists/assets.js";
import { PageArgs } from "../common/connection.type.js";
import { defineEnum } from "../common/define-enum.js";
import { AssetKind, QualityDimension, ScoreBand, ScoreModel } from "../common/enums.js";
import { about, type Maybe, optional } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { SubjectRefInput } from "../common/subject-ref.js";

export const AssetOrderEnum = defineEnum<AssetOrder>(
  "AssetOrder",
  "An order for a list of assets or groups. Ties go by id.",
  {
    ID: "By id, ignoring letter case.",
    SCORE_ASC: "Lowest score first, and those without a score last.",
    SCORE_DESC: "Highest score first, and those without a score last.",
    ATTENTION:
      "Highest criticality × (100 − score) first, and those without a score last. A group is as critical as its most critical asset.",
  },
);

@InputType("AssetFilter", about("Keeps the assets that meet every condition given."))
export class AssetFilterInput implements AssetFilter {
  @Field(() => [ID], optional("Has one of these ids or aliases."))
  ids: Maybe<string[]>;

  @Field(() => String, optional("Its id or name contains this text, ignoring letter case."))
  search: Maybe<string>;

  @Field(() => [AssetKind], optional("Is of one of these kinds."))
  kinds: Maybe<AssetKind[]>;

  @Field(() => [SubjectRefInput], optional("Is a member of every one of these groups."))
  inGroups: Maybe<SubjectRefInput[]>;

  @Field(() => String, optional("Has this owner, ignoring letter case."))
  owner: Maybe<string>;

  @Field(() => [ScoreBand], optional("Its score is in one of these bands."))
  bands: Maybe<ScoreBand[]>;

  @Field(() => Float, optional("Has a score, and it is under this value."))
  scoreBelow: Maybe<number>;

  @Field(() => Boolean, optional("True keeps assets with a score, and false those without."))
  scored: Maybe<boolean>;

  @Field(() => Boolean, optional("True keeps assets with a failing check or monitor, and false the rest."))
  failing: Maybe<boolean>;
}

@ArgsType()
export class AssetListArgs extends PageArgs {
  @Field(() => AssetFilterInput, optional("Which assets to keep."))
  filter: Maybe<AssetFilter>;

  @Field(() => AssetOrderEnum, optional("How to order the assets.", AssetOrderEnum.ID))
  orderBy: Maybe<AssetOrder>;

  @Field(() => ScoreModel, optional("The model of the scores that the filter and the order use."))
  model: Maybe<ScoreModel>;

  @Field(() => QualityDimension, optional("Filter and order by the score of this dimension alone."))
  dimension: Maybe<QualityDimension>;

  @Field(
    () => DateTime,
    optional("Take the members, and the scores to filter and order by, from this moment."),
  )
  asOf: Maybe<Date>;
}

@ArgsType()
export class LineageArgs extends PageArgs {
  @Field(() => Boolean, optional("True follows lineage all the way, and false takes one step.", false))
  transitive: Maybe<boolean>;
}
