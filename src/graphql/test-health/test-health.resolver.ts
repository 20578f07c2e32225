import { Arg, Args, FieldResolver, Query, Resolver, Root } from "type-graphql";
import type { MaybePromise } from "../../model/maybe-promise.js";
import type { Group } from "../../model/subjects.js";
import { testAnalytics, type TestHealth, testHealthOf } from "../../reads/test-analytics.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import type { TestPeriod } from "../../scoring/models/test-counts.js";
import { Loaders } from "../common/loaders.js";
import { type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { DataProductType } from "../groups/group.type.js";
import { TestAnalyticsArgs } from "./test-health.args.js";
import { TestHealthType, TestPeriodType } from "./test-health.type.js";

@Resolver()
export class TestHealthResolver {
  @Query(
    () => [TestPeriodType],
    required(
      "Tests and tests with issues in whole weeks or months, oldest first. Each uses the catalog as it was at its end.",
    ),
  )
  testAnalytics(
    @Args(() => TestAnalyticsArgs) args: TestAnalyticsArgs,
    @Loaders() loaders: RequestLoaders,
  ): MaybePromise<TestPeriod[]> {
    return testAnalytics(loaders, {
      from: args.from.getTime(),
      to: args.to.getTime(),
      interval: args.interval ?? "WEEK",
      filter: args.filter ?? {},
      includeUpstream: args.includeUpstream ?? false,
    });
  }
}

@Resolver(() => DataProductType)
export class DataProductHealthResolver {
  @FieldResolver(() => TestHealthType, required("How its tests, and those upstream, fared over four weeks."))
  testHealth(
    @Root() product: Group,
    @Arg("asOf", () => DateTime, optional("End the four weeks at this moment, not now.")) asOf: Maybe<Date>,
    @Loaders() loaders: RequestLoaders,
  ): MaybePromise<TestHealth> {
    return testHealthOf(loaders, product, asOf?.getTime());
  }
}
