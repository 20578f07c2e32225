import { Directive, Field, ID, ObjectType } from "type-graphql";
import type { Instant } from "../../model/time.js";
import { CheckType } from "../checks/check.type.js";
import { connectionType } from "../common/connection.type.js";
import { IssueStatus } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";

@Directive('@key(fields: "id")')
@ObjectType(
  "Issue",
  about(
    "A stretch of time in which a check did not pass. It follows from the results, in whatever order they arrive.",
  ),
)
export class IssueType {
  @Field(
    () => ID,
    required(
      "The check's id, then `@` and the time it opened. It still finds the issue after a rename, and after a late result moves its start or joins it to another.",
    ),
  )
  id!: string;

  @Field(() => CheckType, required("The check that did not pass."))
  check!: CheckType;

  @Field(() => DateTime, required("The time of its first WARN, FAIL or ERROR."))
  openedAt!: Instant;

  @Field(() => DateTime, optional("When the check next passed or was retired, or null while it is open."))
  closedAt: Maybe<Instant>;

  @Field(() => IssueStatus, required("The verdict of its triage, NEW without one."))
  status!: IssueStatus;

  @Field(() => String, optional("Who should act: as assigned, else the asset's owner, else its domain's."))
  assignee: Maybe<string>;

  @Field(() => String, optional("What was noted in its triage."))
  note: Maybe<string>;
}

export const IssueConnection = connectionType("Issue", "issues", () => IssueType);
