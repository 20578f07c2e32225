import { isPresent, required } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { all, andThen, type MaybePromise } from "../model/maybe-promise.js";
import { type Period, periodsFrom, type PeriodUnit } from "../model/periods.js";
import { type Group, ORGANIZATION } from "../model/subjects.js";
import type { Instant } from "../model/time.js";
import {
  planTestPeriods,
  type TestPeriod,
  testPeriodOf,
  type TestTrend,
  trendOf,
} from "../scoring/models/test-counts.js";
import { planWeeks } from "../scoring/models/test-health.js";
import { testScopeOf, withUpstream } from "../scoring/models/test-scope.js";
import { type AssetFilter, listAssets } from "./lists/assets.js";
import type { Score } from "../rollup/score-loader.js";
import type { RequestLoaders } from "./request-loaders.js";

const MAX_PERIODS = 520;

export type PeriodLength = Exclude<PeriodUnit, "DAY">;

interface AnalyticsQuery {
  from: Instant;
  to: Instant;
  interval: PeriodLength;
  filter: AssetFilter;
  includeUpstream: boolean;
}

export interface TestHealth extends TestTrend {
  score: Score;
}

/** Every whole period that holds a moment from `from` to `to`, oldest first. */
export function testAnalytics(loaders: RequestLoaders, query: AnalyticsQuery): MaybePromise<TestPeriod[]> {
  const periods = periodsOf(query, loaders.catalog.settings.timeZone);
  return all(periods.map((period) => countPeriod(loaders, period, query)));
}

export function testHealthOf(
  loaders: RequestLoaders,
  product: Group,
  asOf: Instant | undefined,
): MaybePromise<TestHealth> {
  const options = { model: "TEST_HEALTH", asOf } as const;
  const weeks = loaders.scores.evaluate(options, ({ plan }) => {
    const asItWas = plan.catalog.group(product.no);
    return planTestPeriods(plan, asItWas ? testScopeOf(plan.catalog, asItWas) : [], planWeeks(plan));
  });
  const found = all<Score | TestPeriod[]>([loaders.scores.of(product, options), weeks]);
  return andThen(found as MaybePromise<[Score, TestPeriod[]]>, ([score, counted]) => ({
    score,
    ...trendOf(counted),
  }));
}

function periodsOf({ from, to, interval }: AnalyticsQuery, zone: string): Period[] {
  if (to < from) throw InputError.at("to", "must not be before from");
  const periods: Period[] = [];
  for (const period of periodsFrom(from, interval, zone)) {
    if (period.start > to) break;
    if (periods.push(period) > MAX_PERIODS) {
      throw InputError.at(
        "to",
        `gives more than ${MAX_PERIODS} ${interval.toLowerCase()}s; ask for a shorter range`,
      );
    }
  }
  return periods;
}

/** A period is counted with the assets, checks and lineage of its last moment, or of now while it lasts. */
function countPeriod(
  loaders: RequestLoaders,
  period: Period,
  query: AnalyticsQuery,
): MaybePromise<TestPeriod> {
  const { now } = loaders.snapshot;
  if (period.start > now) return testPeriodOf(period, []);
  const asOf = Math.min(period.end - 1, now);
  const list = listAssets(loaders, ORGANIZATION, { filter: query.filter, orderBy: "ID", options: { asOf } });
  const matching = andThen(list, (found) => found.page({ after: null, limit: Infinity }));
  return andThen(matching, (items) =>
    loaders.scores.evaluate({ model: "TEST_HEALTH", asOf }, ({ plan }) => {
      const assets = items.map(({ no }) => plan.catalog.asset(no)).filter(isPresent);
      const scope = query.includeUpstream ? withUpstream(plan.catalog, assets) : assets;
      const counted = planTestPeriods(
        plan,
        scope.map((asset) => ({ asset })),
        [period],
      );
      return () => required(counted()[0], "the counts of a period");
    }),
  );
}
