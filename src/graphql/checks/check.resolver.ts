import { Arg, Args, FieldResolver, ID, Int, Query, Resolver, Root } from "type-graphql";
import { InputError } from "../../model/errors.js";
import type { MaybePromise } from "../../model/maybe-promise.js";
import type { Check } from "../../model/subjects.js";
import { listAllChecks } from "../../reads/lists/checks.js";
import type { CheckResult } from "../../reads/results.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import { type Page, pageOf } from "../common/connection.js";
import { ShortPageArgs } from "../common/connection.type.js";
import { CheckOutcome } from "../common/enums.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { isPlaceholder } from "../federation/placeholders.js";
import { CheckResultConnection, CheckResultType } from "../results/result.type.js";
import { CheckListArgs } from "./check.args.js";
import { CheckConnection, CheckType } from "./check.type.js";

const DEFAULT_OUTCOMES = 20;
const MAX_OUTCOMES = 100;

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

  @FieldResolver(() => [CheckOutcome], {
    ...required(
      "The outcome at each of its last times, oldest first: the worst of its segments, or null if it had none.",
    ),
    nullable: "items",
  })
  recentOutcomes(
    @Root() check: Check,
    @Arg("last", () => Int, optional(`How many times, from 0 to ${MAX_OUTCOMES}.`, DEFAULT_OUTCOMES))
    last: Maybe<number>,
    @Loaders() loaders: RequestLoaders,
  ): MaybePromise<(CheckOutcome | null)[]> {
    const times = last ?? DEFAULT_OUTCOMES;
    if (times < 0 || times > MAX_OUTCOMES) {
      throw InputError.at("last", `must be from 0 to ${MAX_OUTCOMES}; page through results to read more`);
    }
    return isPlaceholder(check) ? [] : loaders.results.recentOutcomesOf(check, times);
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
