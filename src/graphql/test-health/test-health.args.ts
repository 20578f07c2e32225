import { ArgsType, Field } from "type-graphql";
import type { AssetFilter } from "../../reads/lists/assets.js";
import type { PeriodLength } from "../../reads/test-analytics.js";
import { AssetFilterInput } from "../assets/asset.args.js";
import { defineEnum } from "../common/define-enum.js";
import { type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";

const PeriodLengthEnum = defineEnum<PeriodLength>(
  "PeriodLength",
  "A stretch of the calendar in the `timeZone` setting.",
  {
    WEEK: "From Monday to Sunday.",
    MONTH: "From the first day of a month to its last.",
  },
);

@ArgsType()
export class TestAnalyticsArgs {
  @Field(() => DateTime, required("A moment in the first period."))
  from!: Date;

  @Field(() => DateTime, required("A moment in the last period. There may be up to 520 periods."))
  to!: Date;

  @Field(() => PeriodLengthEnum, optional("How long each period is.", PeriodLengthEnum.WEEK))
  interval: Maybe<PeriodLength>;

  @Field(() => AssetFilterInput, optional("Count only the checks that read these assets."))
  filter: Maybe<AssetFilter>;

  @Field(() => Boolean, optional("True adds every asset upstream of those that the filter keeps.", false))
  includeUpstream: Maybe<boolean>;
}
