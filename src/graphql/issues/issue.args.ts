import { ArgsType, Field, ID, InputType, Int } from "type-graphql";
import type { SubjectRef } from "../../model/subjects.js";
import { type IssueFilter, MAX_SEARCH_LENGTH } from "../../reads/inbox/filter.js";
import type { IssueOrder } from "../../reads/inbox/orders.js";
import { PageArgs } from "../common/connection.type.js";
import { IssueStatus, QualityDimension } from "../common/enums.js";
import { about, type Maybe, optional } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { SubjectRefInput } from "../common/subject-ref.js";
import { QualityIssueOrder } from "./inbox.type.js";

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

  @Field(() => [ID], optional("Is on one of these assets, by id or alias."))
  assets: Maybe<string[]>;

  @Field(() => [ID], optional("Is on one of these attributes, or on a JSON key in one."))
  attributes: Maybe<string[]>;

  @Field(() => [ID], optional("Is of one of these checks."))
  checks: Maybe<string[]>;

  @Field(() => [SubjectRefInput], optional("Is on an asset or attribute in every one of these groups."))
  inGroups: Maybe<SubjectRef[]>;

  @Field(() => [QualityDimension], optional("Its check has one of these dimensions."))
  dimensions: Maybe<QualityDimension[]>;

  @Field(() => DateTime, optional("Opened at or after this time."))
  openedFrom: Maybe<Date>;

  @Field(() => DateTime, optional("Opened at or before this time."))
  openedTo: Maybe<Date>;

  @Field(() => DateTime, optional("Closed at or after this time."))
  closedFrom: Maybe<Date>;

  @Field(() => DateTime, optional("Closed at or before this time."))
  closedTo: Maybe<Date>;

  @Field(
    () => String,
    optional(
      `Its check's id or name, its asset's name or its note contains this text, ignoring letter case. Up to ${MAX_SEARCH_LENGTH} characters.`,
    ),
  )
  search: Maybe<string>;
}

@ArgsType()
export class IssueListArgs extends PageArgs {
  @Field(() => IssueFilterInput, optional("Which issues to keep."))
  filter: Maybe<IssueFilter>;
}

@ArgsType()
export class InboxArgs extends IssueListArgs {
  @Field(() => Int, optional("Like `first`, and in its place, but takes the items from the end."))
  last: Maybe<number>;

  @Field(() => String, optional("End before this cursor, taken from the same list in the same order."))
  before: Maybe<string>;

  @Field(() => QualityIssueOrder, optional("How to sort them. NEWEST by default."))
  orderBy: Maybe<IssueOrder>;
}
