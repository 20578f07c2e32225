import { Field, ObjectType } from "type-graphql";
import type { Instant } from "../../model/time.js";
import type { Activity, ActivityKind } from "../../reads/issue-activity.js";
import { connectionType } from "../common/connection.type.js";
import { defineEnum } from "../common/define-enum.js";
import { about, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";

const Kind = defineEnum<ActivityKind>("QualityIssueActivityKind", "What was done about an issue.", {
  COMMENT: "Someone commented on it.",
  TRIAGE: "Its status, assignee or note was changed.",
  MUTE: "Its check was muted, before it opened or while it was open.",
  UNMUTE: "That mute was ended, or ran out.",
});

@ObjectType("QualityIssueActivity", about("One thing that was done about an issue."))
class ActivityType implements Activity {
  @Field(() => Kind, required("Tells a person's comment from Assay's account of a change."))
  kind!: ActivityKind;

  @Field(() => DateTime, required("When it was done."))
  at!: Instant;

  @Field(() => String, optional("The name of the caller's token, or null if there was none."))
  by!: string | null;

  @Field(() => String, required("The comment as it was sent, or what changed, in words. It is plain text."))
  text!: string;
}

export const ActivityConnection = connectionType("QualityIssueActivity", "activities", () => ActivityType);
