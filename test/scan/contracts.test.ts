import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { countsOf, useSource } from "./source.js";

const source = useSource(`
  CREATE SCHEMA shop;
  CREATE TABLE shop.people (person_id integer);
  INSERT INTO shop.people VALUES (1), (2);
  CREATE TABLE shop."Orders v2" (id bigint, buyer integer, "Code" text, price numeric, day text, meta jsonb);
  INSERT INTO shop."Orders v2" VALUES
    (9007199254740993, 1, 'a', 0.15, '2026-01-01', '{"zip": "1"}'),
    (2, 2, '', 0, '2026-02-30', '{}'),
    (2, 3, '', 0.12, NULL, NULL),
    (4, NULL, NULL, 5, '2020-01-01', '[]')`);

const contract = (object, rest = {}) =>
  stringify({
    apiVersion: "v3.1.0",
    kind: "DataContract",
    servers: [{ type: "postgres", schema: "shop" }],
    schema: [
      { name: "orders", physicalName: "Orders v2", ...object },
      { name: "buyers", physicalName: "people", properties: [{ name: "id", physicalName: "person_id" }] },
    ],
    ...rest,
  });

async function resultsOf(object, rest = {}) {
  const { stdout, stderr } = await source.scan(contract(object, rest), ["--json"]);
  expect(stderr).toBe("");
  const own = JSON.parse(stdout).results.filter(({ asset }) => asset.endsWith("shop.Orders v2"));
  return Object.fromEntries(
    own.map((one) => [[one.attribute, one.path, one.check].filter(Boolean).join(" "), one]),
  );
}

const mapped = (results, show) =>
  Object.fromEntries(Object.entries(results).map(([key, one]) => [key, show(one)]));

describe("a data contract", () => {
  it("checks its schema, in which a blank is a value", async () => {
    const options = (logicalType, logicalTypeOptions) => ({ logicalType, logicalTypeOptions });
    const results = await resultsOf({
      properties: [
        { name: "id", primaryKey: true, physicalType: "int", ...options("integer", { format: "i32" }) },
        { name: "buyer", logicalType: "string", relationships: [{ to: "buyers.id" }] },
        {
          name: "code",
          physicalName: "Code",
          required: true,
          unique: true,
          ...options("string", { minLength: 1 }),
        },
        {
          name: "price",
          ...options("number", { minimum: 0, exclusiveMinimum: true, exclusiveMaximum: 5, multipleOf: 0.05 }),
        },
        { name: "day", ...options("date", { minimum: "2026-01-01" }) },
        { name: "meta", ...options("object", { required: ["zip"] }) },
        { name: "gone" },
      ],
    });
    expect(mapped(results, countsOf)).toEqual({
      schema: "FAIL: buyer is integer, not a string; gone is missing",
      "id data_type": [4, 0, 0, 0, 0],
      "id format": [3, 1, 0, 0, 0],
      "id not_null": [4, 0, 0, 0, 0],
      "id unique": [2, 2, 0, 0, 0],
      "id physicalType": "FAIL: id is bigint, not int",
      "buyer relationship": [2, 1, 0, 1, 0],
      "Code length": [1, 2, 0, 1, 0],
      "Code not_null": [3, 1, 0, 0, 0],
      "Code unique": [1, 2, 0, 1, 0],
      "price data_type": [4, 0, 0, 0, 0],
      "price minimum": [3, 1, 0, 0, 0],
      "price exclusiveMaximum": [3, 1, 0, 0, 0],
      "price multipleOf": [3, 1, 0, 0, 0],
      "day data_type": [2, 0, 1, 1, 0],
      "day minimum": [1, 1, 1, 1, 0],
      "meta data_type": [2, 1, 0, 1, 0],
      "meta zip not_null": [1, 2, 0, 0, 1],
    });
  });

  it("judges by every operator, at its edge", async () => {
    const cases = [
      ["mustBe", 4, 5],
      ["mustNotBe", 5, 4],
      ["mustBeGreaterThan", 3, 4],
      ["mustBeGreaterOrEqualTo", 4, 5],
      ["mustBeLessThan", 5, 4],
      ["mustBeLessOrEqualTo", 4, 3],
      ["mustBeBetween", [3, 5], [4, 5]],
      ["mustNotBeBetween", [4, 5], [3, 5]],
    ];
    const quality = cases.flatMap(([operator, ...limits]) =>
      limits.map((limit) => ({ metric: "rowCount", [operator]: limit })),
    );
    expect(Object.values(await resultsOf({ quality })).map(({ outcome }) => outcome)).toEqual(
      cases.flatMap(() => ["PASS", "FAIL"]),
    );
  });

  it("measures metrics and queries", async () => {
    const quality = [
      { metric: "nullValues", mustBeLessOrEqualTo: 25, unit: "percent" },
      { id: "some_nulls", metric: "nullValues", mustBeGreaterThan: 1 },
      { metric: "missingValues", arguments: { missingValues: [null, ""] }, mustBe: 0, severity: "warning" },
      { metric: "invalidValues", arguments: { validValues: ["a", ""], pattern: "." }, mustBeLessThan: 2 },
      { rule: "validValues", validValues: ["a"] },
      { rule: "duplicateCount", mustBeLessThan: 3 },
      { id: "filled", type: "sql", query: 'SELECT count("${column}") FROM ${table} -- all\n;', mustBe: 3 },
    ];
    const sql = (id, query, mustBe) => ({ id, type: "sql", query, mustBe });
    const results = await resultsOf({
      properties: [{ name: "code", physicalName: "Code", quality }],
      quality: [
        { metric: "duplicateValues", arguments: { properties: ["id", "code"] }, mustBe: 0 },
        sql("exact", "SELECT max(id) FROM {object}", "9007199254740992"),
        sql("flag", "SELECT bool_and(o.id > 0) FROM {object} o", true),
        sql("null", "SELECT NULL", 0),
        sql("many", "SELECT id FROM {object}", 0),
        sql("foreign", "SELECT max(price) FROM shop.people", 5),
      ],
    });
    expect(
      mapped(results, ({ outcome, value, passed }) => [outcome, value, passed].join(" ").trim()),
    ).toEqual({
      schema: "PASS",
      "Code nullValues": "PASS 25 3",
      "Code some_nulls": "FAIL 1",
      "Code missingValues": "WARN 3 1",
      "Code invalidValues": "FAIL 2 1",
      "Code validValues": "FAIL 2 1",
      "Code duplicateCount": "PASS 2 1",
      "Code filled": "PASS 3",
      duplicateValues: "FAIL 2 1",
      exact: "FAIL 9007199254740992",
      flag: "PASS 1",
      null: "ERROR",
      many: "ERROR",
      foreign: "ERROR",
    });
  });

  it("lists what it cannot run, and leaves the score unverified", async () => {
    const quality = [
      { metric: "rowCount", mustBe: 4, dimension: "cv" },
      { type: "text", description: "Looks right" },
      { type: "custom", engine: "soda", implementation: "x" },
      { rule: "between" },
      { id: "typo", metric: "rowCount", mustBe: 4, mustBeLesThan: 1 },
    ];
    const team = [
      { username: "former", role: "Owner", dateOut: "2020-01-01" },
      { username: "sales", role: "Owner" },
    ];
    const rest = { team, slaProperties: [{ property: "retention", value: 3, unit: "y" }] };
    const { stdout } = await source.scan(
      contract({ quality, properties: [{ name: "id", requried: true }] }, rest),
    );
    expect(stdout).toContain("8 checks, 2 passed, 6 skipped");
    expect(stdout).toContain("SKIP  custom: it is a rule for soda");
    expect(stdout).toContain("SKIP  id@requried: Assay does not check the field requried");
    const { asset } = await source.query(
      `query ($id: ID!) { asset(id: $id) { owner score { value confidence { value low } } covered: score(dimension: COVERAGE) { value } } }`,
      { id: `${source.database()}.shop.Orders v2` },
    );
    expect(asset).toEqual({
      owner: "sales",
      score: { value: 100, confidence: { value: 25, low: true } },
      covered: { value: 100 },
    });
  });

  it("is refused with the line of a mistake, and by the commands that cannot run it", async () => {
    const stdin = contract({ quality: [{ metric: "rowCount", mustBeLessThan: "many" }] });
    expect((await source.scan(stdin)).stderr).toMatch(
      /:11: schema\[0\].quality\[0\].mustBeLessThan: must be a number/,
    );
    for (const command of ["import", "apply"])
      expect((await source.cli([command, "-"], { stdin })).stderr).toMatch(/is a data contract.*assay scan/);
  });
});
