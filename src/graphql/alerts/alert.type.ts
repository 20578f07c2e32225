import { ArgsType, Field, ID, ObjectType } from "type-graphql";
import type { Instant } from "../../model/time.js";
import { connectionType, PageArgs } from "../common/connection.type.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { AlertCondition } from "./alert-rule.type.js";

@ObjectType(
  "Alert",
  about(
    "A stretch of time in which a rule's condition held. It appears a moment after the write that causes it.",
  ),
)
export class AlertType {
  @Field(() => ID, required("Its webhook messages carry this as `alertId`."))
  id!: string;

  @Field(() => ID, required("The rule that raised it, which may since have been changed or removed."))
  ruleId!: string;

  @Field(() => AlertCondition, required("The condition that held."))
  condition!: AlertCondition;

  @Field(
    () => String,
    required("What was wrong when it was raised: a sentence, and a line for each main cause."),
  )
  message!: string;

  @Field(() => DateTime, required("When Assay found that the condition held."))
  raisedAt!: Instant;

  @Field(() => DateTime, optional("When Assay found that it had ended, or null while it is open."))
  resolvedAt: Maybe<Instant>;

  @Field(
    () => DateTime,
    optional("When the channel accepted its first message. Null until then, and for a rule with no channel."),
  )
  deliveredAt: Maybe<Instant>;

  @Field(
    () => String,
    optional("Why the last attempt to send one of its messages failed. Null again once an attempt succeeds."),
  )
  deliveryError: Maybe<string>;
}

export const AlertConnection = connectionType("Alert", "alerts", () => AlertType);

@ArgsType()
export class AlertListArgs extends PageArgs {
  @Field(() => Boolean, optional("True keeps the alerts that are open, and false those that are resolved."))
  open: Maybe<boolean>;
}

@ObjectType("ChannelTest", about("How a test message fared."))
export class ChannelTestType {
  @Field(() => Boolean, required("Whether the receiver accepted it."))
  delivered!: boolean;

  @Field(() => String, optional("Why it was not delivered, or null if it was."))
  error: Maybe<string>;
}
