import { describe, expect, it } from "vitest";
import { FINISHED, plan, refusal } from "./fixtures.js";
import { expectRunOrRefusal } from "./mutation.js";

const identityOf = (metric: string) => `metric-nightly-dw-orders-${metric}`;

const check = (line: string, metric: string, fields = {}) => ({
  name: line,
  definition: `checks for orders:\n  ${line}`,
  table: "orders",
  column: /\((\w+)/.exec(line)?.[1] ?? null,
  metrics: [identityOf(metric)],
  outcome: "fail",
  ...fields,
});

const scan = (checks: unknown[], values: Record<string, unknown> = {}, fields = {}) => ({
  defaultDataSource: "dw",
  scanEndTimestamp: FINISHED,
  checks,
  metrics: Object.entries(values).map(([metric, value]) => ({
    identity: identityOf(metric),
    metricName: metric
      .replace(/-[0-9a-f]{8}$/, "")
      .split("-")
      .at(-1),
    value,
  })),
  ...fields,
});

const resultsOf = async (content: unknown, options = {}) =>
  (await plan({ "scan.json": content }, options)).flatMap(({ run }) => run?.results ?? []);

describe("Soda scan results", () => {
  const missing = check("missing_count(email) = 0", "email-missing_count");
  const values = { row_count: 200, "email-missing_count": 20 };

  it("makes a run of a scan", async () => {
    const result = { asset: "dw.shop.orders", attribute: "email", check: "missing_count", type: "not_null" };
    expect(await plan({ "scan.json": scan([missing], values) }, { prefix: "dw.shop" })).toMatchObject([
      {
        run: {
          source: "soda:dw",
          at: FINISHED,
          results: [{ ...result, outcome: "FAIL", passed: 180, failed: 20 }],
        },
      },
    ]);
  });

  it("counts the rows behind a percentage, and leaves missing values out of validity", async () => {
    const invalid = check("invalid_percent(email) < 1", "email-invalid_percent-0a1b2c3d");
    const more = { "email-invalid_percent-0a1b2c3d": 4.5, "email-invalid_count-0a1b2c3d": 9 };
    expect(await resultsOf(scan([invalid], { ...values, ...more }))).toMatchObject([
      { value: 4.5, passed: 171, failed: 9, empty: 20 },
    ]);
  });

  it("counts rows only against a total over the same rows", async () => {
    const filtered = check("missing_count(a) = 0", "a-missing_count-0a1b2c3d", {
      definition: "checks for orders:\n  - missing_count(a) = 0:\n      filter: paid\n",
    });
    const checks = [
      filtered,
      check("missing_count(b) = 0", "daily-b-missing_count"),
      check("duplicate_count(c) = 0", "c-duplicate_count"),
    ];
    const counts = {
      row_count: 200,
      "a-missing_count-0a1b2c3d": 1,
      "daily-b-missing_count": 2,
      "c-duplicate_count": 3,
    };
    const passed = async (more = {}) =>
      (await resultsOf(scan(checks, { ...counts, ...more }))).map((each) => each.passed);
    expect(await passed()).toEqual([undefined, undefined, undefined]);
    expect(await passed({ "row_count-0a1b2c3d": 50, "daily-row_count": 10 })).toEqual([49, 8, undefined]);
  });

  it.each([
    ["freshness(placed) < 1d", "placed-max", "freshness", "freshness"],
    ["max(total) < 9", "total-max", "max", "aggregate"],
    ["failed rows", "row_count-0a1b2c3d", "failed_rows", "failed_rows"],
    ["row_count same as staged", "row_count", "row_count_comparison", "reconciliation"],
    ["values in (buyer) must exist in buyers (id)", "buyer-reference", "reference", "relationship"],
    ["change avg last 7 for row_count < 50", "row_count", "change_row_count", "row_count"],
    ["schema", "schema", "schema", "schema"],
    ["margin > 3", "margin > 3", "margin", "margin"],
  ])("knows what %s is", async (line, metric, key, type) => {
    expect(await resultsOf(scan([check(line, metric)], { [metric]: 1 }))).toMatchObject([
      { check: key, type },
    ]);
  });

  it("tells several of a kind apart by columns, partition and name", async () => {
    const checks = [
      check("duplicate_count(a, b) = 0", "x"),
      check("duplicate_count(a, c) = 0", "x"),
      check("row_count > 0", "x"),
      check("row_count > 0", "x", { definition: "checks for orders [daily]:\n  row_count > 0" }),
      check("failed rows", "x", { name: "No refunds" }),
      check("failed rows", "x", { name: "No gifts" }),
    ];
    expect((await resultsOf(scan(checks))).map((result) => result.attribute ?? result.check)).toEqual([
      "duplicate_count(a,b)",
      "duplicate_count(a,c)",
      "row_count",
      "row_count [daily]",
      "failed_rows: No refunds",
      "failed_rows: No gifts",
    ]);
  });

  it("warns of errors, and accounts for checks that it cannot store", async () => {
    const logs = [{ level: "ERROR", message: "Cannot reach postgres://me:secret@db/dw\nSELECT 1" }];
    const checks = [
      { ...missing, outcome: "odd" },
      { ...missing, table: null },
    ];
    const [batch] = await plan({ "scan.json": scan(checks, {}, { hasErrors: true, logs }) });
    expect(batch?.run).toBeUndefined();
    expect(batch?.leftOut).toHaveLength(2);
    expect(batch?.warnings.map(({ message }) => message)).toEqual([
      expect.stringContaining("had errors"),
      "Cannot reach [removed]",
      'unknown outcome "odd"',
      expect.stringContaining("--asset"),
    ]);
  });

  it("skips a check that lacks history", async () => {
    const outcomeReasons = [{ message: "Not enough history", severity: "warn" }];
    expect(await resultsOf(scan([{ ...missing, outcome: null, outcomeReasons }]))).toMatchObject([
      { outcome: "SKIPPED", message: "Not enough history" },
    ]);
  });

  it("names a bad record", async () => {
    expect(await refusal(resultsOf(scan([{ ...missing, table: " " }])))).toEqual([
      "scan.json: checks[0].table: must not be blank",
    ]);
  });

  it("gives a run or a refusal for damaged files", () =>
    expectRunOrRefusal({ "scan.json": scan([missing, check("row_count > 0", "row_count")], values) }));
});
