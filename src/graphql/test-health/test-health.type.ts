import { Field, Float, Int, ObjectType } from "type-graphql";
import type { Instant } from "../../model/time.js";
import { QualityDimension } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime } from "../common/scalars.js";
import { ScoreType } from "../scores/score.type.js";

@ObjectType("TestCounts", about("How many checks ran in a period, and how many had an issue."))
class TestCountsType {
  @Field(() => QualityDimension, optional("The dimension that was counted, or null for a total."))
  dimension: Maybe<QualityDimension>;

  @Field(() => Int, required("The checks with at least one result that was not SKIPPED."))
  tests!: number;

  @Field(
    () => Int,
    required("The checks with an issue that was open and is not dismissed, even if they did not run."),
  )
  testsWithIssues!: number;

  @Field(() => Float, optional("100 × (1 − testsWithIssues / tests) and at least 0, or null without tests."))
  health: Maybe<number>;
}

@ObjectType("TestPeriod", about("The test counts of one week or month, in the `timeZone` setting."))
export class TestPeriodType {
  @Field(() => DateTime, required("Its first moment."))
  start!: Instant;

  @Field(() => DateTime, required("The first moment after it, at which the next period starts."))
  end!: Instant;

  @Field(() => TestCountsType, required("The counts of all dimensions added up."))
  total!: TestCountsType;

  @Field(() => [TestCountsType], required("The counts of each dimension that had a test or an issue."))
  dimensions!: TestCountsType[];
}

@ObjectType(
  "TestHealth",
  about("Four weeks of the tests on a data product's assets and on all that feeds them."),
)
export class TestHealthType {
  @Field(() => ScoreType, required("The data product's score under TEST_HEALTH."))
  score!: ScoreType;

  @Field(() => Int, required("The mean number of tests in a week, rounded."))
  coverage!: number;

  @Field(() => Float, optional("This week's health minus last week's, or null if either week had no tests."))
  scoreChange: Maybe<number>;

  @Field(() => Int, required("This week's number of tests minus last week's."))
  coverageChange!: number;

  @Field(() => [TestPeriodType], required("The four weeks, ending with the current one."))
  weeks!: TestPeriodType[];
}
