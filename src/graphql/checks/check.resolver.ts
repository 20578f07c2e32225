import { Arg, Args, FieldResolver, ID, Query, Resolver, Root } from "type-graphql";
import type { MaybePromise } from "../../model/maybe-promise.js";
import type { Check } from "../../model/subjects.js";
import { listAllChecks } from "../../rollup/lists/checks.js";
import type { CheckResult } from "../../rollup/results.js";
import type { View } from "../../rollup/view.js";
import { type Page, pageOf } from "../common/connection.js";
import { ShortPageArgs } from "../common/connection.type.js";
import { CurrentView } from "../common/current-view.js";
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
    @CurrentView() view: View,
  ): MaybePromise<Maybe<Check>> {
    return view.subjects.check(id);
  }

  @Query(() => CheckConnection, required("The checks of all assets, in every state, by id."))
  checks(@Args(() => CheckListArgs) args: CheckListArgs, @CurrentView() view: View): Page<Check> {
    return pageOf(listAllChecks(view, args.filter ?? {}), args);
  }

  @FieldResolver(
    () => CheckResultType,
    optional("Its newest result, even an ERROR or SKIPPED. Of several segments, one with the worst outcome."),
  )
  latestResult(@Root() check: Check, @CurrentView() view: View): MaybePromise<Maybe<CheckResult>> {
    return isPlaceholder(check) ? null : view.results.latestOf(check);
  }

  @FieldResolver(() => CheckResultConnection, required("Its results, newest first."))
  results(
    @Root() check: Check,
    @Args(() => ShortPageArgs) args: ShortPageArgs,
    @CurrentView() view: View,
  ): Page<CheckResult> {
    return pageOf({ ...view.results.ofCheck(check), name: "check results" }, args);
  }
}
