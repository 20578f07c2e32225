import { groupBy, sum } from "../../model/collections.js";
import type { Period } from "../../model/periods.js";
import type { SubjectPath } from "../../model/subjects.js";
import { type Dimension, DIMENSIONS } from "../../model/vocabulary.js";
import { type Pending, type Plan, readAll } from "../plan.js";
import { healthOf } from "./test-health.js";
import { testPartials, type TestRecord } from "./test-scope.js";

export interface TestCounts {
  /** Null for a total. */
  dimension: Dimension | null;
  tests: number;
  testsWithIssues: number;
  health: number | null;
}

export interface TestPeriod extends Period {
  total: TestCounts;
  /** Those with a test or an issue in the period. */
  dimensions: TestCounts[];
}

/** The tests in scope, and those with issues, in each period up to the plan's time. */
export function planTestPeriods(
  plan: Plan,
  scope: readonly SubjectPath[],
  periods: readonly Period[],
): Pending<TestPeriod[]> {
  const from = (records: TestRecord[]): TestCounts[][] =>
    periods.map((_, index) => countRecords(records, index));
  const pending = testPartials(plan, scope, periods, { name: "counts", from }).map((partial) =>
    plan.value(partial),
  );
  return () => {
    const byAsset = readAll(pending);
    return periods.map((period, index) =>
      testPeriodOf(
        period,
        byAsset.flatMap((counts) => counts[index] ?? []),
      ),
    );
  };
}

/** Adds up counts of any assets and dimensions before dividing. */
export function testPeriodOf(period: Period, counts: readonly TestCounts[]): TestPeriod {
  const byDimension = groupBy(counts, ({ dimension }) => dimension);
  const dimensions = DIMENSIONS.map((dimension) => add(dimension, byDimension.get(dimension) ?? [])).filter(
    ({ tests, testsWithIssues }) => tests + testsWithIssues > 0,
  );
  return { ...period, total: add(null, dimensions), dimensions };
}

function countRecords(records: TestRecord[], period: number): TestCounts[] {
  return [...groupBy(records, ({ check }) => check.dimension)].map(([dimension, own]) =>
    countsOf(
      dimension,
      sum(own, ({ ran }) => Number(ran[period])),
      sum(own, ({ hadIssue }) => Number(hadIssue[period])),
    ),
  );
}

function add(dimension: Dimension | null, counts: readonly TestCounts[]): TestCounts {
  return countsOf(
    dimension,
    sum(counts, ({ tests }) => tests),
    sum(counts, ({ testsWithIssues }) => testsWithIssues),
  );
}

function countsOf(dimension: Dimension | null, tests: number, testsWithIssues: number): TestCounts {
  return { dimension, tests, testsWithIssues, health: healthOf(tests, testsWithIssues) };
}

export interface TestTrend {
  weeks: TestPeriod[];
  coverage: number;
  scoreChange: number | null;
  coverageChange: number;
}

/** The changes compare the last week with the one before, each by its own figures. */
export function trendOf(weeks: TestPeriod[]): TestTrend {
  const [before, current] = weeks.slice(-2).map(({ total }) => total);
  return {
    weeks,
    coverage: Math.round(sum(weeks, ({ total }) => total.tests) / weeks.length),
    scoreChange: before?.health == null || current?.health == null ? null : current.health - before.health,
    coverageChange: (current?.tests ?? 0) - (before?.tests ?? 0),
  };
}
