import fc from "fast-check";
import pg from "pg";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DAY } from "../../src/model/time.js";
import { WEIGHED_DIMENSIONS } from "../../src/model/vocabulary.js";
import { day, result, useAssay } from "../ingest/helpers.js";
import { estateOf } from "../scoring/estate.js";

// The clock starts on Friday, March 20. Weeks start on March 2, 9, 16 and 23.
const assay = useAssay();

const ORDERS = 'asset(id: "orders")';
const dimensional = (root, more = "") => assay.score(root, `model: DIMENSIONAL ${more}`);
const health = (root, more = "") => assay.score(root, `model: TEST_HEALTH ${more}`);
const run = (number, results, more = {}) =>
  assay.record({ id: `run ${number}`, at: day(number), results, ...more });
const only = (dimension) => ({
  weights: WEIGHED_DIMENSIONS.map((name) => ({ dimension: name, weight: name === dimension ? 1 : 0 })),
});
const triage = (id, status) =>
  assay.query(`mutation ($id: ID!, $status: IssueStatus) { triageIssue(id: $id, status: $status) { id } }`, {
    id,
    status,
  });

describe("DIMENSIONAL", () => {
  test("keeps the lowest score of the window, at any time and in any dimension", async () => {
    for (const [number, score] of [
      [1, 100],
      [5, 70],
      [9, 100],
    ])
      await run(number, [result("orders", "pattern", score)]);

    expect(await dimensional(ORDERS)).toBeCloseTo(100 * 0.816 * 0.862 ** 2);
    expect(await dimensional(ORDERS, "dimension: CONFORMITY")).toBe(70);
    expect(await dimensional(ORDERS, `dimension: CONFORMITY, asOf: "${day(4)}"`)).toBe(100);
    expect(await dimensional(ORDERS, "dimension: UNIQUENESS")).toBeNull();
  });

  test("reads completeness and drift from profiles", async () => {
    const profile = (nulls, median) => ({
      profiles: [{ asset: "orders", attribute: "total", rows: 200, nulls, median }],
    });
    await run(1, [result("orders", "not_null", 10, { attribute: "total" })], profile(0, 500));
    await run(2, [], profile(20, 100));
    await run(3, [], profile(40, 130));

    expect(await dimensional(ORDERS, "dimension: COMPLETENESS")).toBeCloseTo(90);
    expect(await dimensional(ORDERS, "dimension: CONSISTENCY")).toBeCloseTo(80);
    expect(await dimensional(ORDERS, `dimension: CONSISTENCY, asOf: "${day(2)}"`)).toBeCloseTo(30);
  });

  test("inherits each weight, and refuses to leave an asset with none", async () => {
    await run(1, [result("orders", "rule", 82)]);
    expect(await dimensional(ORDERS)).toBeCloseTo(100 * 0.816 * (1 - 0.46 * 0.18));

    await assay.apply({
      groups: [{ kind: "DATASTORE", id: "lake", assets: ["orders"], dimensional: only("ACCURACY") }],
    });
    expect(await dimensional(ORDERS)).toBe(82);

    const override = (...weights) => assay.apply({ assets: [{ id: "orders", dimensional: { weights } }] });
    expect(await assay.faults(override({ dimension: "ACCURACY", weight: 0 }))).toHaveLength(1);
    await override({ dimension: "ACCURACY", weight: 0 }, { dimension: "COVERAGE", weight: 2 });
    expect(await dimensional(ORDERS)).toBeCloseTo(60);
  });

  test("weighs a datastore's assets by their tags", async () => {
    await run(1, [result("orders", "rule", 82), result("users", "rule", 95)]);
    await assay.apply({
      assets: [{ id: "unscanned" }],
      groups: [
        {
          kind: "DATASTORE",
          id: "lake",
          assets: ["orders", "users", "unscanned"],
          dimensional: only("ACCURACY"),
        },
        { kind: "TAG", id: "gold", assets: ["orders"], weightModifier: 2 },
      ],
    });
    const { groups } = await assay.query(
      "{ groups(kind: DATASTORE) { nodes { score(model: DIMENSIONAL) { value } } } }",
    );
    expect(groups.nodes[0].score.value).toBeCloseTo(85.25);
  });
});

test("a triage changes both models at once", async () => {
  await run(18, [result("orders", "a", 40), result("orders", "b", 100)]);
  const both = async () => [await dimensional(ORDERS, "dimension: ACCURACY"), await health(ORDERS)];
  expect(await both()).toEqual([40, 50]);

  const { issues } = await assay.query("{ issues { nodes { id } } }");
  await triage(issues.nodes[0].id, "FIXED");
  expect(await both()).toEqual([100, 50]);
  await triage(issues.nodes[0].id, "EXPECTED");
  expect(await both()).toEqual([100, 100]);
});

test("cached scores lapse with the clock", async () => {
  await assay.apply({ settings: { dimensional: { decayDays: 10 } } }, day(1));
  await run(16, [result("orders", "a", 40)]);
  await run(19, [result("orders", "a", 100), result("orders", "b", 100)]);
  const scores = async (time, offset, read) => {
    assay.setClock(Date.parse(time) + offset);
    return [await read(ORDERS), await read("organization")];
  };
  const around = async (time, read) => [...(await scores(time, -1, read)), ...(await scores(time, 0, read))];
  const near = (before, after) =>
    [before, before, after, after].map((value) => (value === null ? null : expect.closeTo(value)));
  const of = (dimension) => (root) => dimensional(root, `dimension: ${dimension}`);

  expect(await around(day(24), of("COVERAGE"))).toEqual(near(84, 60));
  expect(await around(day(26), of("ACCURACY"))).toEqual(near(40, 100));
  expect(await around(day(29), of("ACCURACY"))).toEqual(near(100, null));
  expect(await around("2026-04-13T00:00:00Z", health)).toEqual(near(50, null));
});

describe("TEST_HEALTH", () => {
  const PERIOD = "start end total { tests testsWithIssues health } dimensions { dimension tests }";
  const analytics = (args) =>
    assay.query(`{ testAnalytics(${args}) { ${PERIOD} } }`).then((data) => data.testAnalytics);
  const totals = (periods) => periods.map(({ total }) => [total.tests, total.testsWithIssues]);

  async function shop() {
    await assay.apply(
      {
        assets: [{ id: "raw" }, { id: "orders", upstream: ["raw"] }],
        groups: [{ kind: "DATA_PRODUCT", id: "sales", assets: ["orders"] }],
      },
      day(1),
    );
    await run(3, [result("raw", "unique", 100), result("orders", "not_null", 100)]);
    await run(10, [result("raw", "unique", 0), result("orders", "not_null", 100)]);
    await run(17, [
      result("raw", "unique", 100),
      ...["not_null", "a", "b"].map((key) => result("orders", key, 100)),
    ]);
  }

  test("a data product's health takes in what is upstream", async () => {
    await shop();
    const { dataProduct } = await assay.query(`{ dataProduct(id: "sales") {
      testHealth { score { value band } coverage scoreChange coverageChange weeks { ${PERIOD} } }
      then: testHealth(asOf: "${day(9)}") { score { value } scoreChange coverageChange }
    } }`);

    expect(dataProduct.testHealth).toMatchObject({
      score: { value: 75, band: "RED" },
      coverage: 2,
      scoreChange: 25,
      coverageChange: 2,
    });
    expect(totals(dataProduct.testHealth.weeks)).toEqual([
      [0, 0],
      [2, 0],
      [2, 1],
      [4, 1],
    ]);
    expect(dataProduct.then).toEqual({ score: { value: 100 }, scoreChange: null, coverageChange: -2 });
    expect(await health('dataProduct(id: "sales")', "dimension: UNIQUENESS")).toBeCloseTo(100 / 3);
  });

  test("analytics count whole periods, each with the checks it had", async () => {
    await shop();
    await assay.apply({ assets: [{ id: "orders", checks: [{ key: "not_null", state: "RETIRED" }] }] });
    const range = `from: "${day(5)}", to: "${day(24)}"`;

    expect(totals(await analytics(range))).toEqual([
      [2, 0],
      [2, 1],
      [3, 1],
      [0, 0],
    ]);
    const orders = `${range}, filter: { ids: ["orders"] }`;
    expect(totals(await analytics(orders))).toEqual([
      [1, 0],
      [1, 0],
      [2, 0],
      [0, 0],
    ]);
    expect(await analytics(`${orders}, includeUpstream: true`)).toEqual(await analytics(range));
    expect(await analytics(`${range}, interval: MONTH`)).toEqual([
      {
        start: "2026-03-01T00:00:00.000Z",
        end: "2026-04-01T00:00:00.000Z",
        total: { tests: 3, testsWithIssues: 1, health: expect.closeTo(66.667) },
        dimensions: [
          { dimension: "UNIQUENESS", tests: 1 },
          { dimension: "UNCATEGORIZED", tests: 2 },
        ],
      },
    ]);
  });

  test("weeks follow the time zone across a clock change", async () => {
    await assay.apply({ settings: { timeZone: "America/New_York" } });
    await run(
      9,
      ["03:59:59", "04:00:00"].map((time) => result("orders", time, 100, { at: `2026-03-09T${time}Z` })),
    );

    expect(await analytics(`from: "${day(5)}", to: "${day(10)}"`)).toMatchObject([
      { start: "2026-03-02T05:00:00.000Z", end: "2026-03-09T04:00:00.000Z", total: { tests: 1 } },
      { total: { tests: 1 } },
    ]);
  });

  test("analytics over 30 weeks take as many statements as over 2", async () => {
    const spy = vi.spyOn(pg.Client.prototype, "query");
    onTestFinished(() => spy.mockRestore());
    const statements = async (weeks) => {
      await assay.reset();
      await run(
        1,
        Array.from({ length: weeks }, (_, no) => result(`t${no}`, "rule", 50, { at: day(19 - 7 * no) })),
      );
      spy.mockClear();
      const periods = await analytics(`from: "${day(26 - 7 * weeks)}", to: "${day(19)}"`);
      expect(totals(periods).at(-1)).toEqual([1, weeks]);
      return spy.mock.calls.length;
    };
    const few = await statements(2);
    expect(few).toBeGreaterThan(0);
    expect(await statements(30)).toBe(few);
  });

  test("a range that is backwards or too long is refused", async () => {
    const until = (weeks) =>
      `from: "${new Date(Date.parse(day(20)) - weeks * 7 * DAY).toISOString()}", to: "${day(20)}"`;
    expect(await analytics(until(519))).toHaveLength(520);
    await expect(analytics(until(520))).rejects.toThrow("more than 520 weeks");
    await expect(analytics(until(-1))).rejects.toThrow("must not be before from");
  });
});

describe("the windows that SQL reduces score as the whole history does", () => {
  const TYPES = ["not_null", "unique", "pattern", "relationship", "freshness", "row_count"];
  const FIRST = Date.parse(day(-30));
  const counts = fc.record({ passed: fc.nat(40), failed: fc.nat(2), empty: fc.nat(2) });
  const reported = fc.oneof(
    counts,
    counts,
    fc.record({ outcome: fc.constantFrom("PASS", "WARN", "FAIL", "ERROR", "SKIPPED") }),
  );
  const profile = fc.record({
    rows: fc.constantFrom(0, 50),
    median: fc.integer({ min: 40, max: 60 }),
    nulls: fc.nat(9),
  });
  const timed = (fact) =>
    fc
      .uniqueArray(fc.tuple(fc.nat(50), fact), {
        selector: ([number]) => number,
        minLength: 1,
        maxLength: 25,
        size: "max",
      })
      .map((facts) =>
        facts.sort(([a], [b]) => a - b).map(([number, found]) => [FIRST + number * DAY, found]),
      );
  const histories = fc.record({
    checks: fc.tuple(...TYPES.map(() => timed(fc.tuple(reported, reported)))),
    profiles: timed(profile),
  });

  test.each(fc.sample(histories, { seed: 3, numRuns: 4 }).map((history, no) => [no, history]))(
    "history %d",
    async (_, history) => {
      const iso = (fact) => ({ ...fact, asset: "t", attribute: "a", at: new Date(fact.at).toISOString() });
      const profiles = history.profiles.map(([at, found]) => ({
        ...found,
        at,
        nulls: Math.min(found.nulls, found.rows),
      }));
      const checks = TYPES.map((key, no) => {
        const groupBy = no % 2 === 0 ? undefined : "country";
        const results = history.checks[no].flatMap(([at, found]) =>
          groupBy
            ? found.map((one, segment) => ({ ...one, at, segment: `${segment}` }))
            : [{ ...found[0], at }],
        );
        return { key, groupBy, results };
      });
      await assay.apply({ settings: { dimensional: { decayDays: 14 } } }, day(-40));
      await assay.record({
        id: "all",
        results: checks.flatMap(({ key, groupBy, results }) =>
          results.map((one) => ({ ...iso(one), check: key, groupBy })),
        ),
        profiles: profiles.map(iso),
      });

      const listed = await assay.query(
        "{ issues(first: 200) { nodes { id openedAt closedAt check { key } } } }",
      );
      const issues = listed.issues.nodes.map(({ id, check, openedAt, closedAt }, no) => ({
        id,
        key: check.key,
        openedAt: Date.parse(openedAt),
        closedAt: closedAt && Date.parse(closedAt),
        status: ["NEW", "FIXED", "NEW", "EXPECTED"][no % 4],
      }));
      for (const { id, status } of issues) if (status !== "NEW") await triage(id, status);

      const byKey = checks.map(({ key, ...check }) => [
        key,
        { ...check, issues: issues.filter((issue) => issue.key === key) },
      ]);
      const estate = estateOf({
        settings: { decayDays: 14 },
        assets: { t: { attributes: { a: { profiles, checks: Object.fromEntries(byKey) } } } },
      });
      const lenses = [20, 27, 33, 41, 50].flatMap((number) =>
        [
          ["TEST_HEALTH", null],
          ...[null, ...WEIGHED_DIMENSIONS].map((dimension) => ["DIMENSIONAL", dimension]),
        ].map(([model, dimension]) => ({ model, dimension, asOf: FIRST + number * DAY })),
      );
      const name = ({ model, dimension, asOf }) => `${model}_${dimension}_${asOf}`;
      const fields = lenses.map(
        (lens) =>
          `${name(lens)}: score(model: ${lens.model}, dimension: ${lens.dimension}, asOf: "${new Date(lens.asOf).toISOString()}") { value }`,
      );
      const expected = lenses.map((lens) => {
        const value = estate.score("t", lens);
        return [name(lens), { value: value === null ? null : expect.closeTo(value, 8) }];
      });
      expect(await assay.asset("t", fields.join(" "))).toEqual(Object.fromEntries(expected));
    },
  );
});
