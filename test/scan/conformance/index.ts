import { beforeAll, describe, expect, it } from "vitest";
import { InputFile } from "../../../src/import/input-file.js";
import { readChecks } from "../../../src/scan/checks-file.js";
import { useSource } from "../../../src/scan/engines/index.js";
import { planScan } from "../../../src/scan/plan.js";
import { scanTable } from "../../../src/scan/scan-table.js";
import { suggest } from "../../../src/scan/suggest/index.js";
import { describeProfiles } from "./profiles.js";
import { expectedOf } from "./reference.js";

export { AWKWARD, createTables, CUSTOMERS } from "./tables.js";

export interface Engine {
  /** As `--from` takes it. It is asked for once the tables of `createTables` are there. */
  from: () => string;
  /** Holds those two tables and no other. Empty where there are no schemas. */
  schema: string;
  /** Whether every value is stored as text, which makes a column's type worth a check. */
  isText?: boolean;
  /** For a check that the engine cannot run: what its ERROR must say. */
  refuses?: (check) => RegExp | undefined;
}

const PRICE = 'Unit "Price"';
const each = (type, field, values, rest = {}) => values.map((value) => ({ type, [field]: value, ...rest }));

const checksIn = (prefix) => [
  ...each("not_null", "column", ["email", "amount", "paid", "nothing", "COUNTRY", PRICE]),
  { type: "not_null", column: "payload", path: "a.zip" },
  { type: "not_null", column: "email", where: "id > 10", ignore: "amount >= 0" },
  { type: "not_null", column: "amount", groupBy: "Country" },
  ...each("unique", "column", ["id", "email", "nothing"]),
  { type: "unique", column: "id", ignore: "status = 'lost'", groupBy: "Country" },
  { type: "unique", columns: ["customer_id", "Country"], where: "id > 10" },
  { type: "duplicate_rows" },
  { type: "duplicate_rows", columns: ["amount", "Country", "nothing"] },
  { type: "accepted_values", column: "Country", values: ["DE", "it's"] },
  { type: "accepted_values", column: "email", values: ["a@x.io", "a\\b@x.io"] },
  { type: "accepted_values", column: "customer_id", values: ["1", "9007199254740993"] },
  { type: "accepted_values", column: "amount", values: ["10.5", "100"] },
  ...each("pattern", "pattern", ["^[a-z]+@x\\.io$", "@", "^..@"], { column: "email" }),
  { type: "pattern", column: "id", pattern: "^\\d$" },
  { type: "length", column: "email", min: 4, max: 7 },
  { type: "length", column: "payload", path: "a.zip", min: 5 },
  ...each("range", "column", ["amount", "ratio", PRICE], { min: "0.1", max: "10.5" }),
  ...each("range", "column", ["huge", "customer_id"], { max: "9007199254740992" }),
  ...each("range", "column", ["day", "updated_at"], { min: "2025-01-01" }),
  { type: "range", column: "updated_at", max: "2024-02-29T10:30+01:00" },
  { type: "range", column: "payload", path: "n.0", max: "5" },
  ...each("data_type", "as", ["smallint", "integer", "bigint", "number"], { column: "huge" }),
  ...each("data_type", "as", ["integer", "number", "text"], { column: PRICE }),
  ...each("data_type", "as", ["date", "timestamp"], { column: "day" }),
  { type: "data_type", column: "customer_id", as: "integer" },
  { type: "data_type", column: "flag", as: "boolean" },
  { type: "data_type", column: "token", as: "uuid" },
  { type: "data_type", column: "payload", as: "json" },
  ...each("precision", "column", ["amount", "ratio", PRICE], { scale: 1 }),
  ...each("precision", "column", ["amount", "ratio", PRICE, "customer_id"], { precision: 4, scale: 2 }),
  ...each("relationship", "column", ["customer_id", "huge"], { to: `${prefix}customers.id` }),
  { type: "custom", expression: "amount >= 0", ignore: "status = 'lost'" },
  { type: "row_count", min: 60 },
  { type: "row_count", max: 10, where: "id > 10", groupBy: "status" },
  { type: "freshness", column: "updated_at", within: "1d" },
  { type: "freshness", column: "day", within: "99999d" },
  ...each("statistic", "of", ["min", "max", "mean", "median", "sum", "stddev", "distinct"], {
    column: "amount",
  }),
  ...each("statistic", "of", ["median", "distinct"], { column: PRICE }),
  { type: "aggregate", column: "id", of: "mean", max: 30, ignore: "status = 'lost'" },
  { type: "aggregate", column: "id", of: "median", min: 1 },
  ...each("reconciliation", "tolerance", ["54", "55", "1099.9%", "1100%"], {
    of: "count",
    to: `${prefix}customers`,
  }),
  { type: "reconciliation", of: "count", to: `${prefix}customers`, where: "id < 2", toWhere: "id < 2" },
  {
    type: "reconciliation",
    of: "sum",
    column: "customer_id",
    to: `${prefix}customers.id`,
    where: "id = 5",
    toWhere: "id > 10",
  },
  {
    type: "reconciliation",
    of: "sum",
    column: "huge",
    to: `${prefix}awkward.huge`,
    where: "id = 4",
    toWhere: "id = 3",
  },
  ...each("reconciliation", "column", ["amount", "ratio", PRICE], {
    of: "sum",
    to: `${prefix}awkward.amount`,
    where: "id < 6",
    toWhere: "id < 6",
  }),
  { type: "reconciliation", of: "sum", column: "ratio", to: `${prefix}awkward.ratio`, toWhere: "id <> 4" },
  { type: "reconciliation", of: "sum", column: PRICE, to: `${prefix}awkward.${'"Unit ""Price"""'}` },
  ...each("schema", "columns", [{ id: "bigint", email: "varchar" }, { id: "varchar" }, { gone: "bigint" }]),
];

/** The tests that every engine must pass. */
export function describeConformance(name: string, { from, schema, isText, refuses }: Engine): void {
  const prefix = schema && `${schema}.`;
  const checks = checksIn(prefix);
  const connected = (work) => useSource({ from: from(), timeout: 120 }, work);

  async function scan(source, listed, keepExceptions = false) {
    const keyed = listed.map((check, index) => ({ ...check, key: `check_${index}` }));
    const text = JSON.stringify({
      assets: [{ table: `${prefix}awkward`, primaryKey: ["id"], checks: keyed }],
    });
    const { tables } = await planScan(source, readChecks(new InputFile("checks.json", Buffer.from(text))));
    return scanTable(source, tables[0], keepExceptions);
  }

  describeProfiles(name, `${prefix}awkward`, connected);

  describe(`a scan of ${name}`, () => {
    let scanned;
    beforeAll(async () => {
      scanned = await connected((source) => scan(source, checks));
    }, 600_000);

    it.each(checks.map((check, index) => [JSON.stringify(check), check, index]))(
      "agrees with the reference on %s",
      (_, check, index) => {
        const { results } = scanned.checks[index];
        const reason = refuses?.(check);
        if (reason)
          return expect(results).toMatchObject([
            { outcome: "ERROR", message: expect.stringMatching(reason) },
          ]);
        expect(results.filter(({ outcome }) => outcome === "ERROR").map(({ message }) => message)).toEqual(
          [],
        );
        const expected = expectedOf(check);
        expect(results.map(({ segment = "" }) => segment).sort()).toEqual(Object.keys(expected).sort());
        for (const result of results) {
          const { value, ...rest } = expected[result.segment ?? ""];
          expect(result).toMatchObject(rest);
          if (value !== undefined)
            expect(result.value).toBeCloseTo(Number(value), check.type === "freshness" ? -4 : 6);
        }
      },
    );

    it("profiles each column", () => {
      expect(scanned.warnings.filter(({ message }) => !isText || message.includes("profile"))).toEqual([]);
      expect(scanned.profiles).toHaveLength(16);
      expect(scanned.profiles.find(({ attribute }) => attribute === "paid")).toMatchObject({
        rows: 60,
        nulls: 20,
      });
    });

    it("gives each check a query, which selects the rows that count against it", { timeout: 600_000 }, () =>
      connected(async (source) => {
        for (const { check, results } of scanned.checks.filter(({ check }) => !refuses?.(check))) {
          const rows = await source.snapshot(() => source.rows(results[0].failingRowsQuery));
          const faults = results.map(({ passed, failed, miscast, empty }) =>
            passed === undefined ? 1 : failed + miscast + (check.type === "custom" ? empty : 0),
          );
          expect([check, rows.length]).toEqual([check, faults.reduce((a, b) => a + b)]);
        }
      }),
    );

    it("keeps exceptions, and lets a faulty check spoil no other", { timeout: 120_000 }, async () => {
      const faulty = [
        { type: "not_null", column: "gone" },
        { type: "pattern", column: "email", pattern: "(" },
        { type: "custom", expression: "no_such_function(id)" },
        { type: "custom", expression: "true) OR (true" },
      ];
      const found = await connected((source) =>
        scan(source, [{ type: "unique", column: "id" }, ...faulty], true),
      );
      const [unique, ...others] = found.checks.map(({ results }) => results[0]);
      expect(unique).toMatchObject({ failed: 2, exceptions: [{ key: "1" }, { key: "1" }] });
      expect(others.map(({ outcome }) => outcome)).toEqual(faulty.map(() => "ERROR"));
    });

    it("suggests the same checks", { timeout: 600_000 }, async () => {
      const [awkward] = await connected((source) => suggest(source, schema, () => {}));
      const on = (column) =>
        awkward.checks.map(({ check }) => check).filter((check) => check.column === column);
      expect(on("status")).toEqual([
        { type: "not_null", column: "status" },
        { type: "accepted_values", column: "status", values: ["lost", "open", "shipped"] },
      ]);
      const typed = (column, as) => (isText ? [{ type: "data_type", column, as }] : []);
      expect(on("id")).toEqual([
        { type: "not_null", column: "id" },
        { type: "unique", column: "id", state: "DRAFT" },
        ...typed("id", "number"),
      ]);
      expect(on("ratio")).toEqual([
        { type: "range", column: "ratio", min: "0" },
        ...typed("ratio", "number"),
      ]);
      expect(on("updated_at")).toMatchObject([
        { type: "freshness", state: "DRAFT" },
        ...typed("updated_at", "timestamp"),
      ]);
      expect(on("nothing")).toEqual([]);
    });
  });
}
