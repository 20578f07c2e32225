import { ArgsType, Field, ObjectType } from "type-graphql";
import type { Instant } from "../../model/time.js";
import type { AuditEntry } from "../../reads/audit.js";
import { connectionType, PageArgs } from "../common/connection.type.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime, JsonValue } from "../common/scalars.js";
import { SubjectRefInput } from "../common/subject-ref.js";

const ACTIONS: Record<AuditEntry["action"], string> = {
  CREATED:
    "`applyCatalog` added the subject. A new asset has one entry, which counts its attributes and checks",
  DECLARED: "`applyCatalog` changed or removed the subject, or declared a value that runs had only observed",
  OBSERVED: "a run changed or removed a subject that was already known",
  RENAMED: "`renameSubject` or a run gave the subject another id, or merged another asset into it",
  SETTINGS_CHANGED: "the organization's settings changed",
  DEFINITION_CHANGED: "the measures for one kind of subject changed",
  ALERT_RULE_CHANGED: "the alert rule named in `after` was added, changed or removed",
  ISSUE_TRIAGED: "one of the check's issues got another status, assignee or note",
  CHECK_MUTED: "the check was muted; `before` has the mute that this replaced, if any",
  CHECK_UNMUTED: "the check's mute was ended early",
  RUN_RETRACTED: "a run was taken out of all scores",
  RESULT_DELETED: "one of the check's results was taken out of all scores",
  RESULTS_PRUNED: "`assay prune` deleted facts from before `effectiveAt`; `after` counts them",
};

const ACTION_LIST = Object.entries(ACTIONS).map(([action, meaning]) => `- \`${action}\`: ${meaning}.`);

@ObjectType("AuditEntry", about("One change that can move a score."))
export class AuditEntryType {
  @Field(() => DateTime, required("When Assay stored the change. The entries of one write share this time."))
  at!: Instant;

  @Field(() => DateTime, required("When the change took effect, or the time of the run or result taken out."))
  effectiveAt!: Instant;

  @Field(() => String, optional("The name of the caller that made it, when that is known."))
  by: Maybe<string>;

  @Field(() => String, required(["What happened:", "", ...ACTION_LIST].join("\n")))
  action!: string;

  @Field(
    () => JsonValue,
    optional("The changed fields as they were, with null for one that was not set. Null for a new subject."),
  )
  before: Maybe<object>;

  @Field(() => JsonValue, optional("The same fields as the change left them. Null for a deleted result."))
  after: Maybe<object>;
}

export const AuditEntryConnection = connectionType("AuditEntry", "audit entries", () => AuditEntryType);

@ArgsType()
export class AuditLogArgs extends PageArgs {
  @Field(
    () => SubjectRefInput,
    optional(
      "Keeps one subject's entries, with those of the attributes and checks in it. Settings, definitions, alert rules and retractions belong to the organization; a retraction also shows for each asset, group and pipeline that its run spoke of.",
    ),
  )
  subject: Maybe<SubjectRefInput>;

  @Field(() => DateTime, optional("Keeps the entries stored at or after this time."))
  from: Maybe<Date>;

  @Field(() => DateTime, optional("Keeps the entries stored at or before this time."))
  to: Maybe<Date>;
}
