import { describe, expect, test } from "vitest";
import { DAY } from "../../src/model/time.js";
import { roundScore } from "../../src/scoring/bands.js";
import { check, catalogOf, NOW, scoring, table } from "./catalog.js";

const options = { model: "RULE_AVERAGE" };
const columnWith = (checks, settings = {}) =>
  catalogOf({ settings, assets: { t: { attributes: { c: { checks } } } } });
const SPARSE = { results: [{ passed: 6500, failed: 500, empty: 3000 }] };

describe("a result", () => {
  const range = { results: [{ passed: 80, failed: 5, miscast: 5, ignored: 10, unevaluable: 7 }] };

  test("judges ignored rows unless the settings say otherwise", () => {
    expect(columnWith({ range }).score("t", options)).toBe(80);
    expect(columnWith({ range }, { countIgnoredRows: false }).score("t", options)).toBeCloseTo(88.89, 2);
  });

  test("leaves out empty rows while its column allows nulls, whatever its type", () => {
    const catalog = columnWith({ unique: SPARSE, custom: SPARSE });
    expect(catalog.score("t#c@unique", options)).toBeCloseTo(92.857, 3);
    expect(roundScore(catalog.score("t#c@custom", options))).toBe(93);
  });

  test("judges empty rows once its column has an active not_null check, also by dimension", () => {
    const catalog = columnWith({ unique: SPARSE, required: { type: "NOT_NULL" } });
    expect(catalog.score("t#c@unique", options)).toBe(65);
    expect(catalog.score("t", { ...options, dimension: "UNIQUENESS" })).toBe(65);
  });

  test.each(["DRAFT", "RETIRED"])("takes no notice of a %s not_null check", (state) => {
    const catalog = columnWith({ unique: SPARSE, not_null: check(0, { state }) });
    expect(catalog.score("t", options)).toBeCloseTo(92.857, 3);
    expect(catalog.step("t#c@not_null", options).status).toBe("NOT_SCORABLE");
  });

  test("follows its type where it has no column", () => {
    const catalog = catalogOf({ assets: { t: { checks: { unique: SPARSE, custom: SPARSE } } } });
    expect(catalog.score("t@unique", options)).toBeCloseTo(92.857, 3);
    expect(catalog.score("t@custom", options)).toBe(65);
  });

  test.each([
    [[{ outcome: "WARN" }], 0],
    [[scoring(30, { outcome: "PASS" })], 100],
    [[scoring(99)], 0],
    [[{ outcome: "PASS", at: 1 }, { outcome: "ERROR" }], 100],
    [[{ value: 3 }], null],
  ])("of a freshness check is all or nothing: %j", (results, score) => {
    expect(catalogOf({ assets: { t: { checks: { freshness: { results } } } } }).score("t", options)).toBe(
      score,
    );
  });
});

describe("an asset", () => {
  test("is the mean of all its checks, whatever their columns and weights", () => {
    const attributes = {
      a: { weight: 0, checks: { x: check(100), y: check(100, { weight: 5 }) } },
      b: { checks: { x: check(40) } },
    };
    const step = catalogOf({ assets: { t: { attributes } } }).step("t", options);
    expect(step.value).toBe(80);
    expect(step.inputs.map((input) => input.step.of.id)).toEqual(["t#a@x", "t#a@y", "t#b@x"]);
  });

  test("counts a key's checks as its column's", () => {
    const payload = { checks: { x: check(40) }, keys: { zip: { checks: { x: check(100), y: check(100) } } } };
    expect(catalogOf({ assets: { t: { attributes: { payload } } } }).score("t#payload", options)).toBe(80);
  });

  test("counts monitored and segmented checks, but no operational one", () => {
    const results = [scoring(100, { segment: "a" }), scoring(60, { segment: "b" })];
    const checks = { row_count: check(40), model_run: check(0), split: { groupBy: "region", results } };
    expect(catalogOf({ assets: { t: { checks } } }).score("t", options)).toBe(60);
  });

  test("leaves out an expired result", () => {
    const old = { results: [scoring(0, { at: NOW - 2 * DAY })] };
    expect(columnWith({ old, fresh: check(90) }, { maxResultAgeDays: 1 }).score("t", options)).toBe(90);
    expect(columnWith({ old }, { maxResultAgeDays: 1 }).step("t", options).status).toBe("EXPIRED");
  });
});

describe("groups", () => {
  const assets = { a: table(100), b: table(80), c: table(60), d: table(30), untested: {} };

  test("a domain is the mean of its products, its subdomains and the assets in neither", () => {
    const catalog = catalogOf({
      assets,
      groups: {
        top: { kind: "DOMAIN", assets: ["a", "c", "d", "untested"] },
        product: { kind: "DATA_PRODUCT", parent: "top", assets: ["a", "b"] },
        sub: { kind: "DOMAIN", parent: "top" },
        deep: { kind: "DATA_PRODUCT", parent: "sub", assets: ["c"] },
      },
    });
    expect(catalog.score("product", options)).toBe(90);
    expect(catalog.score("top", options)).toBe(60);
    expect(catalog.score("organization", options)).toBe(67.5);
  });

  test("domains that hold each other are each visited once", () => {
    const groups = {
      x: { kind: "DOMAIN", parent: "y", assets: ["a"] },
      y: { kind: "DOMAIN", parent: "x", assets: ["c"] },
    };
    expect(catalogOf({ assets, groups }).score("x", options)).toBe(80);
  });

  test("a tag takes in propagated scores and member attributes", () => {
    const catalog = catalogOf({
      assets: {
        ...assets,
        loader: { kind: "DASHBOARD", upstream: ["b"] },
        t: { attributes: { c: table(20), other: table(100) } },
      },
      groups: { tag: { kind: "TAG", assets: ["loader"], attributes: ["t#c"] } },
    });
    expect(catalog.score("tag", options)).toBe(50);
  });
});
