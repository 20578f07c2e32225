import { describe, expect, test } from "vitest";
import { lastPeriods, periodAt } from "../../src/model/periods.js";
import { DAY } from "../../src/model/time.js";
import { planTestPeriods, trendOf } from "../../src/scoring/models/test-counts.js";
import { planWeeks, testHealth } from "../../src/scoring/models/test-health.js";
import { testScopeOf } from "../../src/scoring/models/test-scope.js";
import { catalogOf, NOW } from "./catalog.js";

const model = "TEST_HEALTH";
const MONDAY = Date.parse("2026-04-27T00:00:00Z");
const weeksAgo = (weeks) => NOW - weeks * 7 * DAY;
const ran = (...times) => ({ results: times.map((at) => ({ at, outcome: "PASS" })) });
const failing = (more = {}) => ({ results: [{ outcome: "FAIL" }], issues: [{ openedAt: NOW }], ...more });
const many = (count, make) =>
  Object.fromEntries(Array.from({ length: count }, (_, no) => [`c${no}`, make(no)]));

function weeksOf(catalog, id = "organization", asOf = NOW) {
  const { planner, find } = catalog.plannerFor({ model, asOf });
  const { plan } = planner;
  return planTestPeriods(plan, testScopeOf(plan.catalog, find(id)), planWeeks(plan))();
}

const withChecks = (checks, settings = {}) => catalogOf({ assets: { t: { checks } }, settings });
const counted = (weeks, name) => weeks.map(({ total }) => total[name]);

test("weeks of 10, 10, 10 and 12 tests with 0, 1, 1 and 3 issues give 88.10", () => {
  const catalog = withChecks(
    many(12, (no) => ({
      ...(no < 10 ? ran(...[3, 2, 1, 0].map(weeksAgo)) : ran(NOW)),
      issues: no < 3 ? [{ openedAt: no === 0 ? weeksAgo(2) : NOW }] : [],
    })),
  );
  const step = catalog.step("t", { model });
  expect(step.value).toBeCloseTo(88.1, 2);
  expect(step.inputs[0].step.inputs.slice(0, 4).map(({ blame }) => blame)).toEqual([3, 1, 1, 0]);
  expect(trendOf(weeksOf(catalog))).toMatchObject({ coverage: 11, scoreChange: -15, coverageChange: 2 });
});

test("a total adds up the dimensions before dividing", () => {
  const catalog = withChecks({
    ...many(8, () => ran(NOW)),
    a: failing({ type: "unique" }),
    unique: ran(NOW),
  });
  const { total, dimensions } = weeksOf(catalog)[3];
  expect(total.health).toBe(90);
  expect(dimensions.map(({ dimension, health }) => [dimension, health])).toEqual([
    ["UNIQUENESS", 50],
    ["UNCATEGORIZED", 100],
  ]);
  expect(catalog.score("t", { model, dimension: "UNIQUENESS" })).toBe(50);
});

test.each([
  [99.5, "GREEN"],
  [99.49, "AMBER"],
  [89.5, "AMBER"],
  [88.1, "RED"],
])("%d is %s", (value, band) => {
  expect(testHealth.bandOf(value)).toBe(band);
});

describe("what counts", () => {
  test("builds and crashes are tests; skipped, draft and informational checks are not", () => {
    const catalog = withChecks({
      model_run: ran(NOW),
      crashed: { results: [{ outcome: "ERROR" }] },
      skipped: { results: [{ outcome: "SKIPPED" }] },
      draft: failing({ state: "DRAFT" }),
      statistic: failing(),
    });
    expect(weeksOf(catalog)[3].total).toMatchObject({ tests: 2, testsWithIssues: 0 });
    expect(catalog.step("t@statistic", { model }).status).toBe("NOT_SCORABLE");
  });

  test.each([
    ["FIXED", 0],
    ["EXPECTED", 100],
    ["NO_ACTION_NEEDED", 100],
  ])("an issue that is %s leaves %d", (status, score) => {
    expect(withChecks({ c: failing({ issues: [{ openedAt: NOW, status }] }) }).score("t@c", { model })).toBe(
      score,
    );
  });

  test("an issue counts in the week in which it closes, even at its first moment", () => {
    const closing = (closedAt) =>
      counted(
        weeksOf(withChecks({ c: { issues: [{ openedAt: weeksAgo(1), closedAt }] } })),
        "testsWithIssues",
      );
    expect(closing(MONDAY)).toEqual([0, 0, 1, 1]);
    expect(closing(MONDAY - 1)).toEqual([0, 0, 1, 0]);
  });

  test("an open issue of a check that no longer runs weighs on a pool, down to 0", () => {
    const stale = { results: [{ at: weeksAgo(9), outcome: "FAIL" }], issues: [{ openedAt: weeksAgo(9) }] };
    const catalog = (tests) =>
      catalogOf({ assets: { old: { checks: { stale } }, t: { checks: many(tests, () => ran(NOW)) } } });
    expect(catalog(10).score("organization", { model })).toBe(60);
    expect(catalog(1).score("organization", { model })).toBe(0);
    for (const id of ["old", "old@stale", "organization"]) {
      expect(catalog(0).step(id, { model })).toMatchObject({ value: null, status: "EXPIRED" });
    }
  });
});

describe("scope", () => {
  const catalog = catalogOf({
    assets: {
      raw: { checks: { c: failing() } },
      a: {
        upstream: ["raw"],
        attributes: { x: { checks: { c: ran(NOW) }, keys: { k: { checks: { c: failing() } } } } },
      },
      b: { checks: { c: ran(NOW) } },
      audit: { checks: { both: { ...ran(NOW), alsoChecks: ["a", "b"] }, other: failing() } },
      loader: { kind: "DASHBOARD", upstream: ["b", "raw"] },
    },
    groups: {
      domain: { kind: "DOMAIN" },
      product: { kind: "DATA_PRODUCT", parent: "domain", assets: ["a", "b"] },
      term: { kind: "TERM", attributes: ["a#x", "a#k"], assets: ["b"] },
    },
  });

  test.each([
    ["an attribute has its keys' checks", "a#x", 2, 1],
    ["an asset has the checks that also read it", "a", 3, 1],
    ["a domain has each check once, and nothing upstream", "domain", 4, 1],
    ["a data product has all that is upstream", "product", 5, 2],
    ["a term has its attributes' checks, each once", "term", 4, 1],
    ["the organization has every check once", "organization", 6, 3],
  ])("%s", (_, id, total, flagged) => {
    expect(catalog.step(id, { model }).tally).toEqual({ total, flagged });
  });

  test("a dashboard inherits from its lineage", () => {
    expect(catalog.step("loader", { model })).toMatchObject({ value: 50, status: "PROPAGATED" });
  });
});

describe("the calendar", () => {
  const text = ({ start, end }) => [start, end].map((at) => new Date(at).toISOString().slice(0, 13));

  test("a week ends at local midnight across a clock change", () => {
    const monday = Date.parse("2026-03-29T22:00:00Z");
    const catalog = withChecks(
      { a: ran(monday - 1), b: ran(monday), c: ran(monday) },
      { timeZone: "Europe/Berlin" },
    );
    const weeks = weeksOf(catalog, "organization", monday);
    expect(text(weeks[2])).toEqual(["2026-03-22T23", "2026-03-29T22"]);
    expect(counted(weeks, "tests")).toEqual([0, 0, 1, 2]);
  });

  test.each([
    ["a day whose midnight is skipped", "2026-03-08T18:00Z", "DAY", ["2026-03-08T05", "2026-03-09T04"]],
    [
      "a month whose first midnight comes twice",
      "2026-11-15T18:00Z",
      "MONTH",
      ["2026-11-01T04", "2026-12-01T05"],
    ],
  ])("%s", (_, at, unit, bounds) => {
    expect(text(periodAt(Date.parse(at), unit, "America/Havana"))).toEqual(bounds);
  });

  test("periods leave no gap", () => {
    const days = lastPeriods(366, NOW, "DAY", "America/Havana");
    expect(days.slice(1).map(({ start }) => start)).toEqual(days.slice(0, -1).map(({ end }) => end));
  });
});
