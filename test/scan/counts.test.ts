import fc from "fast-check";
import pg from "pg";
import { describe, expect, it } from "vitest";
import { SHOP } from "./fixtures.js";
import { countsOf, useSource } from "./source.js";

const { results, scan, sql, query, database } = useSource(SHOP);

/** Each check, with the rows of shop.orders that pass, fail, and are miscast, empty and ignored. */
const ROW_WISE = [
  [{ type: "not_null", column: "email" }, [4, 2, 0, 0, 0]],
  [
    { type: "not_null", column: "email", where: "id > 1 -- the rest", ignore: "email = 'n/a'" },
    [2, 2, 0, 0, 1],
  ],
  [{ type: "not_null", column: "nothing" }, [0, 6, 0, 0, 0]],
  [{ type: "not_null", column: "payload" }, [4, 2, 0, 0, 0]],
  [{ type: "unique", column: "email" }, [1, 3, 0, 2, 0]],
  [{ type: "unique", column: "email", where: "orders.id <> 1", ignore: "id = 2" }, [2, 0, 0, 2, 1]],
  [{ type: "unique", column: "nothing" }, [0, 0, 0, 6, 0]],
  [{ type: "unique", column: "spot" }, [0, 2, 0, 4, 0]],
  [{ type: "unique", column: "raw", path: "n" }, [2, 0, 1, 3, 0]],
  [{ type: "unique", columns: ["email", "country"] }, [2, 2, 0, 2, 0]],
  [{ type: "duplicate_rows" }, [6, 0, 0, 0, 0]],
  [{ type: "duplicate_rows", columns: ["country", "nothing"], where: "id > 1" }, [1, 4, 0, 0, 0]],
  [{ type: "accepted_values", column: "country", values: ["DE", "US"] }, [2, 2, 0, 2, 0]],
  [{ type: "accepted_values", column: "amount", values: [10.5, 100] }, [2, 3, 0, 1, 0]],
  [{ type: "accepted_values", column: "size", values: ["s", "xl"] }, [4, 1, 0, 1, 0]],
  [{ type: "pattern", column: "email", pattern: "^\\w+@\\w+$" }, [3, 1, 0, 2, 0]],
  [{ type: "pattern", column: "id", pattern: "[12]" }, [2, 4, 0, 0, 0]],
  [{ type: "length", column: "payload", path: "a.zip", min: 5, max: 5 }, [1, 1, 0, 4, 0]],
  [{ type: "range", column: "amount", min: 0 }, [3, 1, 1, 1, 0]],
  [{ type: "range", column: "ratio", max: 0.1 }, [1, 1, 1, 3, 0]],
  [{ type: "range", column: "zip", min: 1.5, max: 10 }, [2, 2, 1, 1, 0]],
  [{ type: "range", column: "day", min: "2025-01-01" }, [1, 1, 3, 1, 0]],
  [{ type: "range", column: "plain", path: "n", max: 5 }, [1, 0, 1, 4, 0]],
  [{ type: "range", column: "raw", path: "n", max: 5 }, [1, 1, 1, 3, 0]],
  [{ type: "data_type", column: "zip", as: "integer" }, [2, 0, 3, 1, 0]],
  [{ type: "data_type", column: "zip", as: "bigint" }, [3, 0, 2, 1, 0]],
  [{ type: "data_type", column: "zip", as: "boolean" }, [1, 0, 4, 1, 0]],
  [{ type: "data_type", column: "amount", as: "integer" }, [2, 0, 3, 1, 0]],
  [{ type: "data_type", column: "day", as: "date" }, [2, 0, 3, 1, 0]],
  [{ type: "data_type", column: "raw", as: "json" }, [3, 0, 1, 2, 0]],
  [{ type: "data_type", column: "spot", as: "uuid" }, [0, 0, 2, 4, 0]],
  [{ type: "precision", column: "amount", scale: 1 }, [3, 1, 1, 1, 0]],
  [{ type: "precision", column: "amount", precision: 4, scale: 2 }, [2, 2, 1, 1, 0]],
  [{ type: "relationship", column: "customer_id", to: "shop.customers.id" }, [4, 1, 0, 1, 0]],
  [{ type: "relationship", column: "zip", to: "shop.orders.customer_id" }, [2, 2, 1, 1, 0]],
  [{ type: "custom", expression: "customer_id < 5", ignore: "id = 1" }, [3, 1, 0, 1, 1]],
];

const WHOLE = [
  [
    { type: "row_count", min: 6 },
    { outcome: "PASS", value: 6 },
  ],
  [
    { type: "row_count", max: 1, where: "country = 'DE'" },
    { outcome: "FAIL", value: 2 },
  ],
  [
    { type: "freshness", column: "at", within: "4h" },
    { outcome: "PASS", value: expect.closeTo(10_800, -3) },
  ],
  [{ type: "freshness", column: "at", within: "90m" }, { outcome: "FAIL" }],
  [
    { type: "aggregate", column: "amount", of: "sum", max: 100 },
    { outcome: "FAIL", value: 110.734 },
  ],
  [
    { type: "aggregate", column: "id", of: "mean", min: 3.5 },
    { outcome: "PASS", value: 3.5 },
  ],
  [
    { type: "statistic", column: "zip", of: "min" },
    { value: 1, message: "values left out as not numbers: 1" },
  ],
  [{ type: "statistic", column: "amount", of: "max" }, { value: 100 }],
  [{ type: "statistic", column: "id", of: "median", ignore: "id = 6" }, { value: 3 }],
  [{ type: "statistic", column: "id", of: "stddev", where: "id < 4" }, { value: 1 }],
  [{ type: "statistic", column: "email", of: "distinct" }, { value: 2 }],
  [{ type: "schema", columns: { id: "int", zip: "varchar", day: null } }, { outcome: "PASS" }],
  [
    { type: "schema", columns: { id: "bigint", zip: "varchar(5)", gone: "text" } },
    {
      outcome: "FAIL",
      message: "id is integer, not bigint; zip is character varying(30), not varchar(5); gone is missing",
    },
  ],
  [
    { type: "schema", columns: ["id"], exact: true },
    { outcome: "FAIL", message: expect.stringContaining("email is not listed") },
  ],
];

const checksOf = (cases) => cases.map(([check]) => check);

describe("the counts of a scan", () => {
  it("are exact for each type that judges rows", async () => {
    const found = await results("shop.orders", checksOf(ROW_WISE));
    expect(found.map((result, index) => [ROW_WISE[index][0], countsOf(result)])).toEqual(ROW_WISE);
  });

  it("give an outcome and a value for each type that judges the whole", async () => {
    expect(await results("shop.orders", checksOf(WHOLE))).toMatchObject(
      WHOLE.map(([, expected]) => expected),
    );
  });

  it("judge nothing in an empty table, which therefore has no score", async () => {
    const checks = checksOf(ROW_WISE).filter(({ where }) => !where?.includes("orders."));
    expect((await results("shop.empty", checks)).map(countsOf)).toEqual(checks.map(() => [0, 0, 0, 0, 0]));
    const [rows, , fresh, , sum] = await results("shop.empty", checksOf(WHOLE));
    expect([rows.outcome, fresh.outcome, sum.outcome]).toEqual(["FAIL", "FAIL", undefined]);
    expect(await query(`{ asset(id: "scanned") { score { value } } }`)).toEqual({
      asset: { score: { value: null } },
    });
  });

  it("cover views and partitioned tables", async () => {
    expect((await results("shop.german", [{ type: "unique", column: "email" }])).map(countsOf)).toEqual([
      [0, 2, 0, 0, 0],
    ]);
    expect(await query(`{ asset(id: "scanned") { kind } }`)).toEqual({ asset: { kind: "VIEW" } });
    expect((await results("SHOP.Parts", [{ type: "unique", column: "N" }])).map(countsOf)).toEqual([
      [1, 2, 0, 0, 0],
    ]);
  });

  it.each(['"Odd.Schema"."Line ""Items"".v2"', 'Odd.Schema.Line "Items".v2'])(
    "treat odd names, and values that look like SQL, as text: %s",
    async (table) => {
      const checks = [
        { type: "not_null", column: "Unit Price" },
        { type: "accepted_values", column: "a.b", values: ["'); DROP TABLE shop.orders; --"] },
        { type: "accepted_values", column: 'x"; DROP TABLE t; --', values: ["$1\\", "\\'"] },
        { type: "not_null", column: "id" },
        { type: "not_null", column: '"ID"' },
        { type: "relationship", column: "a.b", to: `${table}."a.b"` },
      ];
      const { results } = JSON.parse((await scan([{ table, checks }], ["--json"])).stdout);
      expect(results.map((result) => [result.attribute, ...countsOf(result)])).toEqual([
        ["Unit Price", 1, 1, 0, 0, 0],
        ["a.b", 1, 1, 0, 0, 0],
        ['x"; DROP TABLE t; --', 1, 1, 0, 0, 0],
        ["id", 2, 0, 0, 0, 0],
        ["ID~2", 0, 2, 0, 0, 0],
        ["a.b", 2, 0, 0, 0, 0],
      ]);
      expect(results[0].asset).toBe(`${database()}.Odd.Schema.Line "Items".v2`);
    },
  );

  it("are taken within each segment, of which null is one", async () => {
    const found = await results("shop.orders", [
      { type: "unique", column: "email", groupBy: "country" },
      { type: "not_null", column: "amount", groupBy: "Country", where: "id > 2" },
    ]);
    expect(
      Object.fromEntries(found.map((result) => [`${result.type} ${result.segment}`, countsOf(result)])),
    ).toEqual({
      "unique DE": [0, 2, 0, 0, 0],
      "unique FR": [2, 0, 0, 0, 0],
      "unique (null)": [0, 0, 0, 2, 0],
      "not_null FR": [2, 0, 0, 0, 0],
      "not_null (null)": [1, 1, 0, 0, 0],
    });
  });

  it("fit a table that needs more outputs than one statement may have", async () => {
    const names = Array.from({ length: 900 }, (_, index) => `c${index}`);
    await sql(
      `CREATE TABLE shop.wide (${names.map((name) => `${name} int`)}); INSERT INTO shop.wide (c899) VALUES (1)`,
    );
    const found = await results(
      "shop.wide",
      names.map((column) => ({ type: "range", column, max: 0 })),
    );
    expect(found.map(countsOf)).toEqual([...Array(899).fill([0, 0, 0, 1, 0]), [0, 1, 0, 0, 0]]);
  });

  it("tell JSON and dates from their look-alikes as a parser does", async () => {
    const edit = fc.tuple(
      fc.json({ maxDepth: 3 }),
      fc.nat(),
      fc.nat(1),
      fc.constantFrom(...'"\\{}[],:0-.e \n\u0001', ""),
    );
    const texts = fc.sample(edit, { seed: 1, numRuns: 600 }).map(([json, at, cut, added]) => {
      return json.slice(0, at % json.length) + added + json.slice((at % json.length) + cut);
    });
    const parses = (text) => {
      try {
        return JSON.parse(text) !== undefined;
      } catch {
        return false;
      }
    };
    const rows = texts
      .filter((text) => text.trim())
      .map((text) => `(${pg.escapeLiteral(text)}, ${parses(text)})`);
    await sql(`
      CREATE TABLE shop.texts (body text, valid boolean); INSERT INTO shop.texts VALUES ${rows};
      CREATE VIEW shop.days AS SELECT format('%s-%s-%s', y, to_char(m, 'FM00'), to_char(d, 'FM00')) AS day
      FROM unnest('{1900,2000,2023,2024}'::int[]) y, generate_series(0, 13) m, generate_series(0, 32) d`);
    const [invalid, valid] = await results("shop.texts", [
      { type: "data_type", column: "body", as: "json", where: "NOT valid" },
      { type: "pattern", column: "body", path: "a", pattern: ".", where: "valid" },
    ]);
    expect([invalid.passed, valid.miscast]).toEqual([0, 0]);
    expect(Math.min(invalid.miscast, valid.empty)).toBeGreaterThan(100);
    const [days] = await results("shop.days", [{ type: "range", column: "day", min: "1800-01-01" }]);
    expect(days.passed).toBe(365 + 366 + 365 + 366);
  });
});
