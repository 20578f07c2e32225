import { describe, expect, test } from "vitest";
import { DAY } from "../../src/model/time.js";
import { bandOf, roundScore } from "../../src/scoring/bands.js";
import { check, catalogOf, NOW, scoring, table } from "./catalog.js";

const column = (score, more = {}) => ({ checks: { rule: check(score) }, ...more });
const checkWith = (results, more = {}, settings = {}) =>
  catalogOf({ settings, assets: { t: { checks: { c: { results, ...more } } } } }).step("t@c");

describe("a result", () => {
  test.each([
    ["counts empty rows under not_null", "not_null", { passed: 60, failed: 20, empty: 20 }, 60],
    ["leaves them out where the type skips nulls", "unique", { passed: 60, failed: 20, empty: 20 }, 75],
    ["counts miscast rows", "range", { passed: 90, miscast: 10 }, 90],
    [
      "leaves out ignored and unevaluable rows",
      "range",
      { passed: 9, failed: 1, ignored: 5, unevaluable: 5 },
      90,
    ],
    ["takes its score from counts that disagree with the outcome", "x", scoring(96, { outcome: "PASS" }), 96],
    ["falls back on PASS when nothing was judged", "unique", { empty: 5, outcome: "PASS" }, 100],
    ["scores WARN as 50", "x", { outcome: "WARN" }, 50],
    ["scores FAIL as 0", "x", { outcome: "FAIL" }, 0],
    ["has no score from a value alone", "x", { value: 3 }, null],
    ["has no score on ERROR, whatever its counts", "x", scoring(90, { outcome: "ERROR" }), null],
  ])("%s", (_, type, result, score) => {
    expect(checkWith([result], { type }).value).toBe(score);
  });
});

describe("a check", () => {
  test("keeps its last score through ERROR and SKIPPED", () => {
    const results = [scoring(40, { at: 1 }), { outcome: "ERROR", at: 2 }, { outcome: "SKIPPED", at: 3 }];
    expect(checkWith(results).value).toBe(40);
  });

  test("takes its segments from the last time at which all of them ran", () => {
    const results = [
      scoring(100, { at: 1, segment: "a" }),
      scoring(50, { at: 1, segment: "b" }),
      scoring(100, { at: 2, segment: "a" }),
      { outcome: "ERROR", at: 2, segment: "b" },
    ];
    expect(checkWith(results, { groupBy: "country" }).value).toBe(75);
  });

  test("expires once it is older than maxResultAgeDays, and not before", () => {
    const aged = (age) => checkWith([scoring(90, { at: NOW - age })], {}, { maxResultAgeDays: 2 });
    expect(aged(2 * DAY).value).toBe(90);
    expect(aged(2 * DAY + 1)).toMatchObject({ value: null, status: "EXPIRED" });
  });
});

describe("WEIGHTED", () => {
  test("an attribute is the weighted mean of its checks", () => {
    const checks = { a: check(90), b: check(60, { weight: 50 }), off: check(0, { weight: 0 }), unrun: {} };
    expect(catalogOf({ assets: { t: { attributes: { c: { checks } } } } }).score("t#c")).toBeCloseTo(80, 9);
  });

  test("a JSON attribute is the plain mean of its two layers", () => {
    const payload = column(70, { keys: { a: column(100), b: column(80) } });
    expect(catalogOf({ assets: { t: { attributes: { payload } } } }).score("t#payload")).toBe(80);
  });

  test("an asset weighs its attributes and its own checks", () => {
    const t = { attributes: { a: column(80), b: column(100) }, checks: { rule: check(50, { weight: 50 }) } };
    expect(catalogOf({ assets: { t } }).score("t")).toBe(82);
  });

  test("a grouping is the plain mean of its segments, and its checks count nowhere else", () => {
    const grouped = (...results) => ({ checks: { rule: { groupBy: "region", results } } });
    const attributes = {
      a: grouped(scoring(100, { segment: "A" }), scoring(90, { segment: "B" })),
      b: grouped(scoring(50, { segment: "A" })),
    };
    const catalog = catalogOf({ assets: { t: { attributes } } });
    expect(catalog.score("t")).toBe(82.5);
    expect(catalog.score("t#a")).toBeNull();
  });

  test("only active, scored checks count", () => {
    const checks = {
      a: check(80),
      b: check(0, { state: "DRAFT" }),
      c: check(0, { state: "RETIRED" }),
      freshness: check(0),
    };
    expect(catalogOf({ assets: { t: { checks } } }).score("t")).toBe(80);
  });

  test("a dimension is the same calculation over its checks alone", () => {
    const catalog = catalogOf({ assets: { t: { checks: { unique: check(40), not_null: check(100) } } } });
    expect(catalog.score("t", { dimension: "UNIQUENESS" })).toBe(40);
    expect(catalog.step("t", { dimension: "ACCURACY" }).status).toBe("NO_CHECKS");
  });

  test("a domain counts each asset of its products and subdomains once, and leaves out the unscored", () => {
    const catalog = catalogOf({
      assets: { a: table(100), b: table(50), c: table(0), untested: {} },
      groups: {
        top: { kind: "DOMAIN", assets: ["a", "untested"] },
        sub: { kind: "DOMAIN", parent: "top", assets: ["a", "b"] },
        product: { kind: "DATA_PRODUCT", parent: "sub", assets: ["a", "c"] },
      },
    });
    expect(catalog.score("top")).toBe(50);
  });

  test("a member attribute is one more member unless its asset is one too", () => {
    const catalog = catalogOf({
      assets: {
        a: { attributes: { x: column(100), y: column(60) } },
        b: { attributes: { x: column(20), y: column(0) } },
      },
      groups: { term: { kind: "TERM", assets: ["a"], attributes: ["a#x", "b#x"] } },
    });
    expect(catalog.score("term")).toBe(50);
  });
});

test("halves round up and bands hold at their bounds, despite float error", () => {
  expect([82.5, 82.49999999999999, 82.4999].map(roundScore)).toEqual([83, 83, 82]);
  const bands = [90, 89.99999999999999, 89.99, 70, 69.99].map((value) =>
    bandOf(value, { greenFrom: 90, amberFrom: 70 }),
  );
  expect(bands).toEqual(["GREEN", "GREEN", "AMBER", "AMBER", "RED"]);
});
