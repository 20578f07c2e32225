import { describe, expect, test } from "vitest";
import { day, result, useAssay } from "../ingest/helpers.js";

const assay = useAssay();
const ORDERS = `asset(id: "orders")`;
const on = (attribute, check, score) => result("orders", check, score, { attribute });
const justAfter = (time) => Date.parse(time) + 1;
const define = (subjectKind, ...measures) => ({ definitions: [{ subjectKind, measures }] });

async function recordOrders() {
  await assay.record({
    id: "first",
    at: day(1),
    results: [on("id", "unique", 100), on("id", "not_null", 100), on("email", "unique", 40)],
  });
  await assay.record({ id: "second", at: day(19), results: [on("email", "unique", 70)] });
}

describe("RULE_AVERAGE", () => {
  const score = (root, args = "") => assay.score(root, `model: RULE_AVERAGE ${args}`);

  test("averages an asset's checks, at any time and by dimension", async () => {
    await recordOrders();
    expect(await score(ORDERS)).toBe(90);
    expect(await score(ORDERS, `asOf: "${day(2)}"`)).toBe(80);
    expect(await score(ORDERS, `asOf: "${day(2)}", dimension: UNIQUENESS`)).toBe(70);
  });

  test("rolls a domain up through its data products", async () => {
    await recordOrders();
    await assay.record({ id: "more", results: [result("items", "x", 70), result("refunds", "x", 20)] });
    await assay.apply({
      groups: [
        { kind: "DOMAIN", id: "sales", assets: ["orders", "refunds"] },
        { kind: "DATA_PRODUCT", id: "shop", parent: "sales", assets: ["orders", "items"] },
      ],
    });
    expect(await score(`domain(id: "sales")`)).toBe(50);
    expect(await score("organization")).toBe(60);
  });

  test("follows a new not_null check and a new setting, and leaves the past alone", async () => {
    const counts = { passed: 60, failed: 15, empty: 20, ignored: 5 };
    const results = [{ asset: "orders", attribute: "id", check: "unique", ...counts }];
    await assay.record({ id: "first", at: day(1), results });
    expect(await score(ORDERS)).toBe(75);
    await assay.apply({
      assets: [{ id: "orders", attributes: [{ name: "id", checks: [{ key: "not_null" }] }] }],
    });
    expect(await score(ORDERS)).toBe(60);
    await assay.apply({ settings: { countIgnoredRows: false } });
    expect(await score(ORDERS)).toBeCloseTo(63.16, 2);
    expect(await score(ORDERS, `asOf: "${day(2)}"`)).toBe(75);
  });

  test("passes over a result that has no score under its own null rule", async () => {
    const custom = { asset: "orders", attribute: "id", check: "custom" };
    await assay.record({ id: "first", at: day(1), results: [{ ...custom, passed: 3, failed: 1 }] });
    await assay.record({ id: "second", at: day(2), results: [{ ...custom, empty: 4 }] });
    expect(await assay.score(ORDERS)).toBe(0);
    expect(await score(ORDERS)).toBe(75);
    expect(await score(ORDERS, `asOf: "${day(3)}"`)).toBe(75);
  });
});

describe("MEASURES", () => {
  const score = (root, args = "") => assay.score(root, `model: MEASURES ${args}`);

  test("weighs the measures of a definition, at any time and by dimension", async () => {
    await recordOrders();
    expect(await score(ORDERS)).toBe(90);
    const complete = { name: "Complete", filters: [{ on: "CHECK", field: "type", in: ["not_null"] }] };
    await assay.apply(define("ASSET", { name: "Worst", operation: "MINIMUM", weight: 200 }, complete));
    expect(await score(ORDERS)).toBe(80);
    expect(await score(ORDERS, "dimension: UNIQUENESS")).toBe(70);
    expect(await score(ORDERS, `asOf: "${day(2)}", dimension: UNIQUENESS`)).toBe(70);
  });

  test("follows a change of the definition, and of the tags that it reads", async () => {
    await recordOrders();
    const tagged = { name: "Personal", filters: [{ on: "ATTRIBUTE", field: "tag", in: ["pii"] }] };
    const tag = (...attributes) => ({ groups: [{ kind: "TAG", id: "pii", attributes }] });
    await assay.apply({ ...define("ASSET", tagged), ...tag("orders#email") });
    expect(await score(ORDERS)).toBe(70);
    await assay.apply(tag("orders#email", "orders#id"));
    expect(await score(ORDERS)).toBe(90);
    await assay.apply(define("ASSET", { ...tagged, operation: "MAXIMUM" }));
    expect(await score(ORDERS)).toBe(100);
  });

  test("scores attributes and checks", async () => {
    await recordOrders();
    const fields = "score(model: MEASURES) { value }";
    const { attributes, checks } = await assay.asset(
      "orders",
      `attributes { nodes { ${fields} } } checks { nodes { ${fields} } }`,
    );
    const values = ({ nodes }) => nodes.map((node) => node.score.value).sort((a, b) => a - b);
    expect(values(attributes)).toEqual([70, 100]);
    expect(values(checks)).toEqual([70, 100, 100]);
  });
});

describe("a cached score", () => {
  test.each([
    ["RULE_AVERAGE", 70],
    ["MEASURES", 70 / 3],
  ])("under %s lapses when a result expires", async (model, afterwards) => {
    await recordOrders();
    await assay.apply({ settings: { maxResultAgeDays: 20 } });
    expect(await assay.score("organization", `model: ${model}`)).toBe(90);
    assay.setClock(day(21));
    expect(await assay.score("organization", `model: ${model}`)).toBe(90);
    assay.setClock(justAfter(day(21)));
    expect(await assay.score("organization", `model: ${model}`)).toBeCloseTo(afterwards, 9);
  });

  test("lapses when a measure takes effect", async () => {
    await recordOrders();
    await assay.apply(define("ASSET", { name: "All" }, { name: "Later", effectiveFrom: day(22) }));
    expect(await assay.score(ORDERS, "model: MEASURES")).toBe(90);
    assay.setClock(day(22));
    expect(await assay.score(ORDERS, "model: MEASURES")).toBe(45);
  });
});
