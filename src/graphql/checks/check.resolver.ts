import { Arg, Args, FieldResolver, ID, Query, Resolver, Root } from "type-graphql";
import type { MaybePromise } from "../../model/maybe-promise.js";
import type { Check } from "../../model/subjects.js";
import { listAllChecks } from "../../reads/lists/checks.js";
import type { CheckResult } from "../../reads/results.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { type Page, pageOf } from "../common/connection.js";
import { ShortPageArgs } from "../common/connection.type.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { isPlaceholder } from "../federation/placeholders.js";
import { CheckResultConnection, CheckResultType } from "../results/result.type.js";
import { CheckListArgs } from "./check.args.js";
import { CheckConnection, CheckType } from "./check.type.js";

@Resolver(() => CheckType)
export class CheckResolver {
  @Query(() => CheckType, optional("One check, or null if it is unknown."))
  check(
    @Arg("id", () => ID, required("Its id, such as `orders#email@not_null` or `orders@freshness`."))
    id: string,
    @Loaders() loaders: RequestLoaders,
  ): MaybePromise<Maybe<Check>> {
    return loaders.subjects.check(id);
  }

  @Query(() => CheckConnection, required("The checks of all assets, in every state, by id."))
  checks(@Args(() => CheckListArgs) args: CheckListArgs, @Loaders() loaders: RequestLoaders): Page<Check> {
    return pageOf(listAllChecks(loaders, args.filter ?? {}), args);
  }

  @FieldResolver(
    () => CheckResultType,
    optional("Its newest result, even an ERROR or SKIPPED. Of several segments, one with the worst outcome."),
  )
  latestResult(@Root() check: Check, @Loaders() loaders: RequestLoaders): MaybePromise<Maybe<CheckResult>> {
    return isPlaceholder(check) ? null : loaders.results.latestOf(check);
  }

  @FieldResolver(() => CheckResultConnection, required("Its results, newest first."))
  results(
    @Root() check: Check,
    @Args(() => ShortPageArgs) args: ShortPageArgs,
    @Loaders() loaders: RequestLoaders,
  ): Page<CheckResult> {
    return pageOf({ ...loaders.results.ofCheck(check), name: "check results" }, args);
  }
}
