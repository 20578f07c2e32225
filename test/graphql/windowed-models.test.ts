import pg from "pg";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DAY } from "../../src/model/time.js";
import { WEIGHED_DIMENSIONS } from "../../src/model/vocabulary.js";
import { day, result, useAssay } from "../ingest/helpers.js";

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
  await assay.triage(issues.nodes[0].id, "FIXED");
  expect(await both()).toEqual([100, 50]);
  await assay.triage(issues.nodes[0].id, "EXPECTED");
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
