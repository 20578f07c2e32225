import { Arg, FieldResolver, Float, Resolver, Root } from "type-graphql";
import type { IssueCount, IssueGrouping } from "../../reads/inbox/counts.js";
import type { IssueList, ListedIssue } from "../../reads/issues.js";
import { optional, required } from "../common/options.js";
import type { TwoWayConnection } from "../common/two-way-connection.js";
import { IssueCountType, QualityIssueGrouping } from "./inbox.type.js";
import { IssueConnection } from "./issue.type.js";

export type IssuePage = TwoWayConnection<ListedIssue, IssueList>;

@Resolver(() => IssueConnection)
export class IssueConnectionResolver {
  @FieldResolver(
    () => [IssueCountType],
    required("Counts all the issues that match, over all pages. Largest first, and never 0."),
  )
  counts(
    @Root() { list }: IssuePage,
    @Arg("by", () => QualityIssueGrouping, required("What to count them by.")) by: IssueGrouping,
  ): Promise<IssueCount[]> {
    return list.counts(by);
  }

  @FieldResolver(
    () => Float,
    optional(
      "The median time from opening to closing of all the closed issues that match, or null without one.",
    ),
  )
  medianHoursToClose(@Root() { list }: IssuePage): Promise<number | null> {
    return list.medianHoursToClose();
  }
}
