import { Field, Float, ObjectType } from "type-graphql";
import type { Instant } from "../../model/time.js";
import type { Properties } from "../../model/vocabulary.js";
import { AssetType } from "../assets/asset.type.js";
import { AttributeType } from "../attributes/attribute.type.js";
import { connectionType } from "../common/connection.type.js";
import { CheckRole, CheckState, QualityDimension } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime, JsonValue } from "../common/scalars.js";
import { SubjectType } from "../scores/scored.type.js";

@ObjectType("CheckMute", about("A time in which a check is left out of scores, alerts and gates."))
class CheckMuteType {
  @Field(() => DateTime, required("When it started."))
  since!: Instant;

  @Field(() => DateTime, required("The first moment at which the check counts again."))
  until!: Instant;

  @Field(() => String, required("Why the check was muted."))
  reason!: string;

  @Field(() => String, optional("The name of the caller that muted it, when that is known."))
  by: Maybe<string>;
}

@SubjectType(
  "CHECK",
  "One rule on one asset or attribute. Its id is that subject's id, then `@` and its key.",
)
export class CheckType {
  @Field(() => String, required("Names the rule. Checks on different attributes may share a key."))
  key!: string;

  @Field(
    () => String,
    required("The kind of rule, such as `not_null`. It sets the default dimension and role."),
  )
  type!: string;

  @Field(() => String, optional("The tool or project that reports the check."))
  source: Maybe<string>;

  @Field(() => QualityDimension, required("The aspect of quality that it measures."))
  dimension!: QualityDimension;

  @Field(() => CheckRole, required("Whether it counts toward scores."))
  role!: CheckRole;

  @Field(() => CheckState, required("Where it is in its life. Only an ACTIVE check counts."))
  state!: CheckState;

  @Field(
    () => CheckMuteType,
    optional("Its running mute, or null. A muted check lowers confidence and has no score."),
  )
  mute: Maybe<CheckMuteType>;

  @Field(() => Float, required("Its weight in the score of its attribute or asset. 0 leaves it out."))
  weight!: number;

  @Field(() => Float, required("The score that a result with counts and no outcome needs to pass."))
  threshold!: number;

  @Field(() => String, optional("The column whose values split it into segments, if any does."))
  groupBy: Maybe<string>;

  @Field(() => JsonValue, required("An object of the check's declared or observed names and values."))
  properties!: Properties;

  @Field(() => AssetType, required("The asset that it checks."))
  asset!: AssetType;

  @Field(() => AttributeType, optional("The column or key that it checks, or null for the whole asset."))
  attribute: Maybe<AttributeType>;
}

export const CheckConnection = connectionType("Check", "checks", () => CheckType);
