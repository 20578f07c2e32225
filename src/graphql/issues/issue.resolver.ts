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
import { isPlaceholder } from "../federation/placeholders.js";
import { AssetGroupType } from "../groups/group.type.js";
import { RecordExceptionConnection } from "../results/result.type.js";
import { ISSUE_ID, IssueListArgs } from "./issue.args.js";
import { IssueConnection, IssueType } from "./issue.type.js";

function pageOfIssues(
  loaders: RequestLoaders,
  subject: Asset | Collection,
  args: IssueListArgs,
): Page<ListedIssue> {
  return pageOf({ ...loaders.issues.of(subject, args.filter ?? {}), name: "issues" }, args);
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

  @Query(() => IssueConnection, required("The issues of all assets, newest first."))
  issues(
    @Args(() => IssueListArgs) args: IssueListArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<ListedIssue> {
    return pageOfIssues(loaders, ORGANIZATION, args);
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
  ): Page<ListedIssue> {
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
  ): Page<ListedIssue> {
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
