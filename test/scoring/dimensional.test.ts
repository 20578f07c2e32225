import { describe, expect, test } from "vitest";
import { DAY } from "../../src/model/time.js";
import { WEIGHED_DIMENSIONS } from "../../src/model/vocabulary.js";
import { check, catalogOf, NOW, scoring, table } from "./catalog.js";

const model = "DIMENSIONAL";
const ago = (days) => NOW - days * DAY;
const weighing = (weights, rest = 0) => ({
  dimensionWeights: Object.fromEntries(WEIGHED_DIMENSIONS.map((name) => [name, weights[name] ?? rest])),
});
const stepOf = (asset, id = "t", dimension = null, settings = {}) =>
  catalogOf({ assets: { t: asset }, settings }).step(id, { model, dimension });
const ofColumn = (column, dimension, settings = {}) =>
  stepOf({ attributes: { a: column } }, "t#a", dimension, settings).value;
const checks = (byType) =>
  Object.fromEntries(Object.entries(byType).map(([type, score]) => [type, check(score)]));

describe("the total", () => {
  test("is 82.01 for the vendor's example", () => {
    // No asset has coverage 85 or volumetrics 88, so weights scale its own two losses to 15 and 12.
    const asset = {
      ...weighing({ COMPLETENESS: 1, COVERAGE: 15 / 6.4, CONFORMITY: 1, PRECISION: 1, VOLUMETRICS: 0.3 }),
      attributes: { a: { checks: checks({ not_null: 98, pattern: 92, precision: 95 }) } },
      checks: { row_count: check(0, { issues: [{ openedAt: NOW }] }) },
    };
    expect(stepOf(asset).value).toBeCloseTo(82.01, 2);
  });

  test("takes a dimension with nothing to measure as healthy", () => {
    expect(stepOf(table(100)).value).toBeCloseTo(100 * (1 - 0.46 * 0.4));
  });

  test("is the one weighed dimension's score, null included", () => {
    const only = (dimension) => stepOf(table(70, { ...weighing({ [dimension]: 2 }) }));
    expect(only("ACCURACY").value).toBe(70);
    expect(only("PRECISION")).toMatchObject({ value: null, status: "NO_CHECKS" });
  });

  test("is missing for an asset that was only profiled, and for a dimension outside the eight", () => {
    expect(stepOf({ attributes: { a: { profiles: [{ nulls: 0 }] } } }).value).toBeNull();
    expect(stepOf(table(70), "t", "UNIQUENESS")).toMatchObject({ value: null, status: "NOT_SCORABLE" });
  });
});

describe("a check's loss", () => {
  const scored = (results, issues = [], more = {}) =>
    stepOf({ checks: { c: { results, issues, ...more } } }, "t@c", null, {
      decayDays: 10,
      maxResultAgeDays: 1,
    });

  test("leaves out the window's first moment and takes in its last", () => {
    const results = [
      scoring(10, { at: ago(10) }),
      scoring(60, { at: ago(10) + 1 }),
      scoring(90),
      scoring(0, { at: NOW + 1 }),
    ];
    expect(scored(results).value).toBe(60);
    expect(scored([scoring(90, { at: ago(3) }), scoring(40)]).value).toBe(40);
  });

  test("expires with the window and not with maxResultAgeDays", () => {
    expect(scored([scoring(60, { at: ago(10) + 1 })]).value).toBe(60);
    expect(scored([scoring(60, { at: ago(10) })])).toMatchObject({ value: null, status: "EXPIRED" });
    expect(scored([{ outcome: "ERROR" }])).toMatchObject({ value: null, status: "NO_RESULTS" });
  });

  test.each([
    ["NEW", 20],
    ["INVESTIGATING", 20],
    ["FIXED", 95],
    ["EXPECTED", 95],
    ["NO_ACTION_NEEDED", 95],
  ])("under an issue that is %s leaves %d", (status, score) => {
    const results = [scoring(20, { at: ago(5) }), scoring(95, { at: ago(4), outcome: "PASS" })];
    expect(scored(results, [{ openedAt: ago(5), closedAt: ago(4), status }]).value).toBe(score);
  });

  test("comes from the mean of a time's segments, unless one of them did not run", () => {
    const results = [
      scoring(0, { at: ago(2), segment: "a" }),
      { outcome: "SKIPPED", at: ago(2), segment: "b" },
      scoring(40, { segment: "a" }),
      scoring(100, { segment: "b" }),
    ];
    expect(scored(results, [], { groupBy: "country" }).value).toBe(70);
  });
});

describe("an attribute", () => {
  test.each([
    [1, 60],
    [2, 84],
    [3, 93.6],
  ])("with %d checks has coverage %d", (count, coverage) => {
    const own = Object.fromEntries(Array.from({ length: count }, (_, no) => [`c${no}`, check(100)]));
    expect(ofColumn({ checks: own }, "COVERAGE")).toBeCloseTo(coverage);
  });

  test("counts a check that ran only in the older half as half", () => {
    const coverage = (at) => ofColumn({ checks: { c: { results: [scoring(100, { at })] } } }, "COVERAGE");
    expect(coverage(ago(90) + 1)).toBeCloseTo(60);
    expect(coverage(ago(90))).toBeCloseTo(100 * (1 - Math.sqrt(0.4)));
  });

  test("takes completeness from its profiles, and from its checks without any", () => {
    const column = { checks: checks({ not_null: 50 }) };
    expect(ofColumn(column, "COMPLETENESS")).toBe(50);
    expect(
      ofColumn({ ...column, profiles: [{ nulls: 10, at: ago(1) }, { nulls: 30 }] }, "COMPLETENESS"),
    ).toBeCloseTo(80);
  });

  test("adds up losses, its keys' included, down to 0", () => {
    const column = {
      checks: checks({ pattern: 90, unique: 10 }),
      keys: { k: { checks: checks({ accepted_values: 80 }) } },
    };
    expect(ofColumn(column, "CONFORMITY")).toBe(70);
    expect(ofColumn(column, "ACCURACY")).toBe(0);
    expect(ofColumn(column, "PRECISION")).toBeNull();
  });

  test("keeps out of accuracy the checks of a dimension that weighs 0", () => {
    const column = { checks: checks({ accepted_values: 80, unique: 95, freshness: 0 }) };
    expect(ofColumn(column, "ACCURACY")).toBe(75);
    expect(ofColumn(column, "ACCURACY", weighing({ CONFORMITY: 0 }, 1))).toBe(95);
  });

  test.each([
    ["a new data type", { dataType: "int" }, { dataType: "text" }, 0],
    ["a fall in typeMatch", { typeMatch: 99, median: 100 }, { typeMatch: 92, median: 112 }, 88],
    ["a moved median", { typeMatch: 90, median: -200 }, { typeMatch: 99, median: -260 }, 75],
    ["a median that was 0", { median: 0 }, { median: 5 }, 95],
  ])("has its consistency after %s", (_, before, after, score) => {
    const column = { checks: checks({ relationship: 95 }), profiles: [{ ...before, at: ago(1) }, after] };
    expect(ofColumn(column, "CONSISTENCY")).toBeCloseTo(score);
  });
});

describe("an asset", () => {
  test("averages its attributes by weight, with its own checks as one more and an unchecked one at coverage 0", () => {
    const asset = table(40, {
      attributes: { a: { weight: 200, checks: checks({ unique: 100 }) }, bare: {} },
    });
    expect(stepOf(asset, "t", "ACCURACY").value).toBeCloseTo(80);
    expect(stepOf(asset, "t", "COVERAGE").value).toBeCloseTo(45);
  });

  test("loses 40% of its timeliness for each check with an issue that counts", () => {
    const fresh = (issue) => check(100, { type: "freshness", issues: [{ openedAt: ago(200), ...issue }] });
    const asset = {
      checks: {
        a: fresh({}),
        b: fresh({ closedAt: ago(5) }),
        c: fresh({ status: "FIXED" }),
        d: fresh({ closedAt: ago(180) }),
      },
    };
    expect(stepOf(asset, "t", "TIMELINESS").value).toBeCloseTo(36);
    expect(["VOLUMETRICS", "COVERAGE"].map((name) => stepOf(asset, "t", name).value)).toEqual([null, null]);
  });
});

describe("a datastore", () => {
  const catalog = (tags) =>
    catalogOf({
      assets: { a: table(82), b: table(95), unscanned: {}, loader: { kind: "DASHBOARD", upstream: ["a"] } },
      groups: {
        store: { kind: "DATASTORE", assets: ["a", "b", "unscanned", "loader"], ...weighing({ ACCURACY: 1 }) },
        app: { kind: "APPLICATION", assets: ["a", "b", "loader"] },
        ...Object.fromEntries(
          tags.map(([weightModifier, ...assets], no) => [
            `tag${no}`,
            { kind: "TAG", weightModifier, assets },
          ]),
        ),
      },
    });

  test("weighs the assets with a score of their own by their tags", () => {
    expect(
      catalog([
        [3, "a"],
        [-1, "a"],
        [-9, "unscanned", "loader"],
      ]).score("store", { model }),
    ).toBeCloseTo(85.25);
    expect(catalog([[-2, "b"]]).score("store", { model })).toBeCloseTo(85.25);
  });

  test("is the only group that does", () => {
    expect(catalog([[2, "a"]]).score("app", { model })).toBeCloseTo((82 + 95 + 82) / 3);
  });
});
