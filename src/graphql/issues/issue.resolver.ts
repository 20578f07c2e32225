import { Arg, Args, FieldResolver, ID, Query, Resolver, Root } from "type-graphql";
import type { RecordException } from "../../model/facts.js";
import type { MaybePromise } from "../../model/maybe-promise.js";
import { type Asset, type Check, type Collection, type Group, ORGANIZATION } from "../../model/subjects.js";
import type { ListedIssue } from "../../reads/issues.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { AssetType } from "../assets/asset.type.js";
import { CheckType } from "../checks/check.type.js";
import { type Page, pageOf } from "../common/connection.js";
import { PageArgs } from "../common/connection.type.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { TwoWayConnection } from "../common/two-way-connection.js";
import { isPlaceholder } from "../federation/placeholders.js";
import { AssetGroupType } from "../groups/group.type.js";
import { RecordExceptionConnection } from "../results/result.type.js";
import type { IssuePage } from "./inbox.resolver.js";
import { InboxArgs, ISSUE_ID, IssueListArgs } from "./issue.args.js";
import { IssueConnection, IssueType } from "./issue.type.js";

async function pageOfIssues(
  { issues }: RequestLoaders,
  subject: Asset | Collection,
  args: IssueListArgs & Partial<InboxArgs>,
): Promise<IssuePage> {
  return new TwoWayConnection(await issues.of(subject, args.filter ?? {}, args.orderBy ?? "NEWEST"), args);
}

@Resolver(() => IssueType)
export class IssueResolver {
  @Query(() => IssueType, optional("One issue, or null if the check had none at that moment."))
  issue(
    @Arg("id", () => ID, required(ISSUE_ID)) id: string,
    @Loaders() loaders: RequestLoaders,
  ): Promise<Maybe<ListedIssue>> {
    return loaders.issues.find(id);
  }

  @Query(() => IssueConnection, required("The issues of all assets, as an inbox that pages both ways."))
  issues(@Args(() => InboxArgs) args: InboxArgs, @Loaders() loaders: RequestLoaders): Promise<IssuePage> {
    return pageOfIssues(loaders, ORGANIZATION, args);
  }

  @FieldResolver(
    () => IssueConnection,
    required("The likely causes: open issues upstream of its asset that opened no later, nearest first."),
  )
  upstreamIssues(
    @Root() issue: ListedIssue,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() loaders: RequestLoaders,
  ): IssuePage {
    return new TwoWayConnection(loaders.issues.upstreamOf(issue), args);
  }

  @FieldResolver(
    () => RecordExceptionConnection,
    required("The failing records that were sent with its results."),
  )
  exceptions(
    @Root() issue: ListedIssue,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<RecordException> {
    return pageOf({ ...loaders.issues.exceptionsOf(issue), name: "issue exceptions" }, args);
  }

  @FieldResolver(
    () => RecordExceptionConnection,
    optional("The same as `exceptions`, but a refusal makes only this field null."),
  )
  failingRows(
    @Root() issue: ListedIssue,
    @Args(() => PageArgs) args: PageArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<RecordException> {
    return this.exceptions(issue, args, loaders);
  }
}

@Resolver(() => AssetType)
export class AssetIssuesResolver {
  @FieldResolver(
    () => IssueConnection,
    required("The issues of its checks and its attributes', newest first."),
  )
  issues(
    @Root() asset: Asset,
    @Args(() => IssueListArgs) args: IssueListArgs,
    @Loaders() loaders: RequestLoaders,
  ): Promise<IssuePage> {
    return pageOfIssues(loaders, asset, args);
  }
}

@Resolver(() => AssetGroupType)
export class GroupIssuesResolver {
  @FieldResolver(
    () => IssueConnection,
    required("The issues of its member assets and attributes, newest first."),
  )
  issues(
    @Root() group: Group,
    @Args(() => IssueListArgs) args: IssueListArgs,
    @Loaders() loaders: RequestLoaders,
  ): Promise<IssuePage> {
    return pageOfIssues(loaders, group, args);
  }
}

@Resolver(() => CheckType)
export class CheckIssueResolver {
  @FieldResolver(() => IssueType, optional("Its issue that has not closed, in any status, if it has one."))
  openIssue(@Root() check: Check, @Loaders() loaders: RequestLoaders): MaybePromise<Maybe<ListedIssue>> {
    return isPlaceholder(check) ? null : loaders.issues.openOf(check);
  }
}
