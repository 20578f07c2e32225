import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Resolver, Root } from "type-graphql";
import { InputError } from "../../model/errors.js";
import type { Activity } from "../../reads/issue-activity.js";
import type { ListedIssue } from "../../reads/issues.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { type Page, pageOf } from "../common/connection.js";
import { PageArgs } from "../common/connection.type.js";
import { Loaders } from "../common/loaders.js";
import { required } from "../common/options.js";
import type { RequestContext } from "../context.js";
import { ActivityConnection } from "./activity.type.js";
import { ISSUE_ID } from "./issue.args.js";
import { IssueType } from "./issue.type.js";
import { BulkTriageArgs, TriageArgs } from "./triage.args.js";

async function afterWrite(context: RequestContext, id: string, path: string): Promise<ListedIssue> {
  const issue = await context.session.use(({ issues }) => issues.find(id));
  if (issue) return issue;
  throw InputError.at(path, "the change was stored, but a later write has taken the issue away");
}

@Resolver(() => IssueType)
export class TriageResolver {
  @Mutation(
    () => IssueType,
    required(
      "Judges, assigns or annotates an issue; what you leave out stays. DIMENSIONAL and TEST_HEALTH scores follow at once, past ones too.",
    ),
  )
  async triageIssue(
    @Args(() => TriageArgs) triage: TriageArgs,
    @Ctx() context: RequestContext,
  ): Promise<ListedIssue> {
    await context.write((writer) => writer.triageIssue(triage, { by: context.caller.name }));
    return afterWrite(context, triage.id, "id");
  }

  @Mutation(
    () => [IssueType],
    required("Triages several issues alike, all or none, and returns one issue for each id, in their order."),
  )
  async triageIssues(
    @Args(() => BulkTriageArgs) triage: BulkTriageArgs,
    @Ctx() context: RequestContext,
  ): Promise<ListedIssue[]> {
    await context.write((writer) => writer.triageIssues(triage, { by: context.caller.name }));
    return Promise.all(triage.ids.map((id, index) => afterWrite(context, id, `ids[${index}]`)));
  }

  @Mutation(() => IssueType, required("Adds a comment to an issue's `activity`. It changes no score."))
  async commentOnQualityIssue(
    @Arg("id", () => ID, required(ISSUE_ID)) id: string,
    @Arg("text", () => String, required("Plain text, which must not be blank.")) text: string,
    @Ctx() context: RequestContext,
  ): Promise<ListedIssue> {
    await context.write((writer) => writer.commentOnIssue({ id, text }, { by: context.caller.name }));
    return afterWrite(context, id, "id");
  }

  @FieldResolver(
    () => ActivityConnection,
    required("Its comments and triage, and its check's mutes, oldest first."),
  )
  activity(
    @Root() issue: ListedIssue,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<Activity> {
    return pageOf(loaders.issueActivity.of(issue), args);
  }
}
