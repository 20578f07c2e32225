import { ArgsType, Field, InputType } from "type-graphql";
import type { IssueFilter } from "../../reads/issues.js";
import { PageArgs } from "../common/connection.type.js";
import { IssueStatus } from "../common/enums.js";
import { about, type Maybe, optional } from "../common/options.js";

export const ISSUE_ID =
  "A check's id, then `@` and any moment of the issue, such as `orders@freshness@2026-03-04T10:00:00Z`.";

@InputType("IssueFilter", about("Keeps the issues that meet every condition given."))
class IssueFilterInput implements IssueFilter {
  @Field(() => Boolean, optional("True keeps open issues, and false closed ones."))
  open: Maybe<boolean>;

  @Field(() => [IssueStatus], optional("Has one of these statuses."))
  statuses: Maybe<IssueStatus[]>;

  @Field(() => String, optional("Has this assignee, by triage or as the owner, ignoring letter case."))
  assignee: Maybe<string>;
}

@ArgsType()
export class IssueListArgs extends PageArgs {
  @Field(() => IssueFilterInput, optional("Which issues to keep."))
  filter: Maybe<IssueFilter>;
}
