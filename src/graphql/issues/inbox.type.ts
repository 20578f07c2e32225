import { Field, Int, ObjectType } from "type-graphql";
import type { IssueGrouping } from "../../reads/inbox/counts.js";
import type { IssueOrder } from "../../reads/inbox/orders.js";
import { defineEnum } from "../common/define-enum.js";
import { about, type Maybe, optional, required } from "../common/options.js";

export const QualityIssueOrder = defineEnum<IssueOrder>(
  "QualityIssueOrder",
  "How a list of issues is sorted.",
  {
    NEWEST: "The last to open comes first.",
    OLDEST: "The first to open comes first.",
    ATTENTION:
      "Open issues by their asset's criticality × the points that their check costs it under the default model, highest first. Closed ones follow, newest first.",
  },
);

export const QualityIssueGrouping = defineEnum<IssueGrouping>(
  "QualityIssueGrouping",
  "What issues are counted by.",
  {
    STATUS: "The verdict of their triage.",
    ASSIGNEE: "Their assignee, by triage or as the owner, ignoring letter case.",
    DIMENSION: "The dimension of their check.",
    DOMAIN:
      "The id of each domain that holds their asset, parent domains too, so an issue can count several times.",
    ASSET: "The id of their asset.",
  },
);

@ObjectType("QualityIssueCount", about("How many issues share one value."))
export class IssueCountType {
  @Field(() => String, optional("The value. Null counts the issues that have no assignee, or no domain."))
  key: Maybe<string>;

  @Field(() => Int, required("How many issues have it."))
  count!: number;
}
