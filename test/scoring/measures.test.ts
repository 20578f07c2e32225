import { describe, expect, test } from "vitest";
import { DAY } from "../../src/model/time.js";
import { check, catalogOf, NOW, scoring, table } from "./catalog.js";

const options = { model: "MEASURES" };
const april = (day) => Date.UTC(2026, 3, day);
const scoredAt = (score, at) => ({ results: [scoring(score, { at })] });
const only = (key) => [{ on: "CHECK", field: "key", in: [key] }];
const assetUnder = (measures, t, more = {}) =>
  catalogOf({ assets: { t }, definitions: { ASSET: measures }, ...more });

describe("a measure", () => {
  test.each([
    ["AVERAGE", 93],
    ["MINIMUM", 92],
    ["MAXIMUM", 94],
  ])("reduces the checks of all assets by %s", (operation, score) => {
    const catalog = catalogOf({
      assets: { a: { checks: { x: check(92), y: check(93) } }, b: table(94), untested: {} },
      definitions: { ORGANIZATION: [{ name: "m", operation }] },
    });
    expect(catalog.score("organization", options)).toBe(score);
  });

  test("carries results forward and counts a check without one as 0", () => {
    const attributes = {
      a: { checks: { x: scoredAt(90, april(1)) } },
      b: { checks: { x: scoredAt(80, april(5)) } },
      outside: table(0),
    };
    const catalog = catalogOf({
      assets: { t: { attributes } },
      groups: { term: { kind: "TERM", attributes: ["t#a", "t#b"] } },
    });
    expect(catalog.step("term", { ...options, asOf: april(1) - 1 })).toMatchObject({
      value: null,
      status: "NO_RESULTS",
    });
    expect(catalog.score("term", { ...options, asOf: april(1) })).toBe(45);

    const step = catalog.step("term", { ...options, asOf: april(5) });
    const times = ({ results = [], inputs }) => [
      ...results.map(({ at }) => at),
      ...inputs.flatMap((input) => times(input.step)),
    ];
    expect(step.value).toBe(85);
    expect(times(step)).toEqual([april(1), april(5)]);
  });

  test("counts an expired result as 0, even when it is the only one", () => {
    const settings = { maxResultAgeDays: 1 };
    const old = scoredAt(100, NOW - 2 * DAY);
    expect(assetUnder([], { checks: { old, fresh: check(80) } }, { settings }).score("t", options)).toBe(40);
    expect(assetUnder([], { checks: { old } }, { settings }).score("t", options)).toBe(0);
  });

  test("applies from its effective time, and sees no earlier result", () => {
    const checks = { early: scoredAt(90, april(3) - 1), punctual: scoredAt(80, april(3)) };
    const catalog = assetUnder([{ name: "m", effectiveFrom: april(3) }], { checks });
    expect(catalog.step("t", { ...options, asOf: april(3) - 1 }).status).toBe("NO_CHECKS");
    expect(catalog.score("t", { ...options, asOf: april(3) })).toBe(40);
  });

  test("reaches each check once, through a column and its key or along several paths upstream", () => {
    const catalog = catalogOf({
      assets: {
        raw: table(10, { upstream: ["mart"] }),
        left: { upstream: ["raw"] },
        mart: {
          upstream: ["left", "raw"],
          attributes: { json: { keys: { zip: table(70) } }, other: table(100) },
        },
      },
      groups: { term: { kind: "TERM", attributes: ["mart#json", "mart#zip"] } },
      definitions: {
        ASSET: [{ name: "m", includeUpstream: true }],
        TERM: [{ name: "m", includeUpstream: true }],
      },
    });
    expect(catalog.score("mart", options)).toBe(60);
    expect(catalog.score("term", options)).toBe(40);
  });
});

describe("a filter", () => {
  const filtered = (...filters) =>
    catalogOf({
      assets: {
        a: {
          owner: "Finance",
          checks: { row_count: check(10, { source: "soda" }) },
          attributes: { id: { critical: true, checks: { unique: check(20, { properties: { tier: 1 } }) } } },
        },
        b: {
          kind: "VIEW",
          properties: { Regions: ["EU", "US"], audited: true },
          attributes: { email: { checks: { required: check(90, { type: "not_null" }) } } },
        },
      },
      groups: { pii: { kind: "TAG", attributes: ["b#email"] }, gold: { kind: "TAG", assets: ["a"] } },
      definitions: {
        ORGANIZATION: [
          { name: "m", filters: filters.map(([on, field, ...values]) => ({ on, field, in: values })) },
        ],
      },
    }).score("organization", options);

  test.each([
    [["CHECK", "dimension", "uniqueness", "completeness"], 55],
    [["CHECK", "type", "NOT_NULL"], 90],
    [["CHECK", "Key", "required"], 90],
    [["CHECK", "source", "Soda"], 10],
    [["CHECK", "tier", "1"], 20],
    [["ATTRIBUTE", "critical", "TRUE"], 20],
    [["ATTRIBUTE", "critical", "false"], 90],
    [["ATTRIBUTE", "tag", "PII"], 90],
    [["ASSET", "tag", "gold"], 15],
    [["ASSET", "tag", "pii"], null],
    [["ASSET", "owner", "finance"], 15],
    [["ASSET", "owner", "null"], null],
    [["ASSET", "kind", "view"], 90],
    [["ASSET", "regions", "us"], 90],
    [["ASSET", "audited", "true"], 90],
  ])("%j keeps checks that score %s", (filter, score) => {
    expect(filtered(filter)).toBe(score);
  });

  test("must match along with all the others", () => {
    expect(filtered(["ASSET", "tag", "gold"], ["CHECK", "type", "unique", "not_null"])).toBe(20);
  });
});

describe("a definition", () => {
  const checks = { good: check(100), bad: check(0), waiting: {} };
  const good = { name: "good", filters: only("good") };
  const owned = (owner, weight) => ({ all: [{ field: "owner", in: [owner] }], weight });

  test.each([
    [
      "the first matching condition sets the weight",
      { conditions: [owned("x", 1), owned("ops", 300), owned("ops", 0)] },
      25,
    ],
    [
      "a match without a weight keeps the measure's",
      { weight: 25, onlyMatching: true, conditions: [owned("ops"), owned("ops", 0)] },
      80,
    ],
    ["no match keeps the measure's weight", { conditions: [owned("x", 1)] }, 50],
    [
      "no match skips the measure under onlyMatching",
      { onlyMatching: true, conditions: [owned("x", 1)] },
      100,
    ],
    ["a measure that reaches no check is left out", { filters: only("none") }, 100],
    ["a measure with no result counts as 0 beside one with a result", { filters: only("waiting") }, 50],
  ])("%s", (_, fields, score) => {
    const measures = [good, { name: "bad", filters: only("bad"), ...fields }];
    expect(assetUnder(measures, { owner: "Ops", checks }).score("t", options)).toBe(score);
  });

  test("tests groups, attributes and checks in its conditions", () => {
    const when = (field, value) => [
      {
        name: "m",
        operation: "MINIMUM",
        onlyMatching: true,
        conditions: [{ all: [{ field, in: [value] }] }],
      },
    ];
    const catalog = catalogOf({
      assets: { t: { attributes: { a: { checks: { x: check(70), y: check(90) } }, b: table(80) } } },
      groups: {
        pii: { kind: "TAG", attributes: ["t#a"] },
        ours: { kind: "DOMAIN", owner: "ops", assets: ["t"] },
        theirs: { kind: "DOMAIN", assets: ["t"] },
      },
      definitions: { DOMAIN: when("owner", "ops"), ATTRIBUTE: when("tag", "pii"), CHECK: when("key", "y") },
    });
    const ids = ["ours", "theirs", "t#a", "t#b", "t#a@x", "t#a@y"];
    expect(ids.map((id) => catalog.score(id, options))).toEqual([70, null, 70, null, null, 90]);
    expect(catalog.step("t#a", options).of.id).toBe("t#a");
  });

  test("counts only active checks of the roles and the dimension in question", () => {
    const checks = {
      unique: check(80),
      row_count: check(40),
      model_run: check(0),
      draft: check(0, { state: "DRAFT" }),
    };
    const catalog = assetUnder([], { checks });
    expect(catalog.score("t", options)).toBe(60);
    expect(catalog.score("t", { ...options, dimension: "UNIQUENESS" })).toBe(80);
    expect(catalog.step("t@draft", options).status).toBe("NOT_SCORABLE");
  });

  test("leaves a dashboard to its lineage, and gives OTHER no score", () => {
    const catalog = catalogOf({
      assets: {
        t: table(80),
        loader: { kind: "DASHBOARD", upstream: ["t"] },
        misc: table(10, { kind: "OTHER" }),
      },
    });
    expect(catalog.step("loader", options)).toMatchObject({ value: 80, status: "PROPAGATED" });
    expect(catalog.step("misc", options)).toMatchObject({ value: null, status: "NOT_SCORABLE" });
  });
});
