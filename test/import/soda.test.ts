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

const configured = (line: string, metric: string, settings: string[], fields = {}) =>
  check(line, metric, {
    definition: [`checks for orders:\n  - ${line}:`, ...settings].join("\n      "),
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

  it("finds the total and the missing values under a check's filter", async () => {
    const checks = [
      configured("invalid_count(a) = 0", "a-invalid_count-00000001", ["valid min: 1", "filter: paid"]),
      configured("missing_count(a) = 0", "a-missing_count-00000002", ["filter: paid"]),
      configured("invalid_percent(b) = 0", "b-invalid_percent-00000003", ["valid min: 1", "filter: sent"]),
      configured("invalid_count(c) = 0", "c-invalid_count-00000005", ["valid min: 1", "filter: lost"]),
    ];
    const metrics = {
      row_count: 900,
      "a-invalid_count-00000001": 4,
      "a-missing_count-00000002": 6,
      "row_count-00000002": 50,
      "b-invalid_percent-00000003": 3.33,
      "b-invalid_count-00000003": 1,
      "row_count-00000004": 30,
      "c-invalid_count-00000005": 1,
    };
    expect((await resultsOf(scan(checks, metrics))).map(({ passed }) => passed)).toEqual([
      40,
      44,
      29,
      undefined,
    ]);
  });

  it.each([
    ["True", 175],
    ["false", 155],
  ])("with include null: %s, passes %i rows", async (flag, passed) => {
    const invalid = configured("invalid_count(email) = 0", "email-invalid_count-0a1b2c3d", [
      `include null: ${flag}`,
    ]);
    expect(await resultsOf(scan([invalid], { ...values, "email-invalid_count-0a1b2c3d": 25 }))).toMatchObject(
      [{ passed }],
    );
  });

  it("skips a row-level pass over an empty partition, and keeps the rest", async () => {
    const checks = [
      check("missing_count(a) = 0", "daily-a-missing_count"),
      check("duplicate_count(a, b) = 0", "daily-duplicate_count-0a1b2c3d", { column: null }),
      check("row_count < 5", "daily-row_count"),
      check("missing_count(b) = 0", "b-missing_count"),
    ].map((each) => ({ ...each, outcome: "pass" }));
    const results = await resultsOf(scan(checks, { row_count: 9, "daily-row_count": 0 }));
    expect(results.map(({ outcome }) => outcome)).toEqual(["SKIPPED", "SKIPPED", "PASS", "PASS"]);
  });

  it("fingerprints a definition without its name and attributes", async () => {
    const line = "row_count > 0";
    const fingerprint = async (each) => (await resultsOf(scan([each])))[0].fingerprint;
    const bare = await fingerprint(check(line, "x"));
    expect(await fingerprint(configured(line, "x", ["name: Any", "attributes:", "  team: a"]))).toBe(bare);
    const others = [
      check("row_count > 1", "x"),
      check(line, "x", { definition: `checks for orders [daily]:\n  ${line}` }),
      configured(line, "x", ["filter: paid"]),
      configured(line, "x", ["filter: |", "  paid", "  name: x"]),
    ];
    expect(new Set([bare, ...(await Promise.all(others.map(fingerprint)))]).size).toBe(5);
  });

  it("lists the other keys that a check may be stored under", async () => {
    const named = check("duplicate_count(a, b) = 0", "x", { name: "Once" });
    const checkAliases = ["duplicate_count(a,b)", "duplicate_count(a,b): Once", expect.stringContaining("~")];
    expect(await resultsOf(scan([named]))).toMatchObject([
      { check: "duplicate_count", checkAliases, checkName: "Once" },
    ]);
  });

  it.each([
    ["nightly", "sodacl_string.yml", "nightly: sodacl_string.yml"],
    [null, "sodacl_string.yml", ""],
    ["Soda Core CLI", "./sales/checks.yml", "sales/checks.yml"],
  ])("names the suite of the scan %j and the file %s", async (definitionName, filePath, suite) => {
    const located = { ...missing, dataSource: "lake", location: { filePath } };
    expect(await resultsOf(scan([located], {}, { definitionName }))).toMatchObject([
      { suite, origin: "lake" },
    ]);
  });

  it("retires nothing by a scan that omits checks which it did not evaluate", async () => {
    const logs = [{ level: "INFO", message: "2 checks not evaluated." }];
    expect(await plan({ "scan.json": scan([missing], {}, { logs }) })).toMatchObject([
      { run: { partial: true }, warnings: [{ path: "scan.json: logs" }] },
    ]);
  });

  it("names Soda 4 when it refuses a file", async () => {
    expect(await refusal(resultsOf({ check_results: [] }))).toEqual([expect.stringContaining("Soda 4")]);
  });

  it("warns of errors, and accounts for checks that it cannot store", async () => {
    const logs = [{ level: "ERROR", message: "Cannot reach postgres://me:secret@db/dw\nSELECT 1" }];
    const checks = [
      { ...missing, outcome: "odd" },
      { ...missing, table: null },
    ];
    const [batch] = await plan({ "scan.json": scan(checks, {}, { hasErrors: true, logs }) });
    expect(batch?.run).toMatchObject({ errored: true, results: [{ outcome: "ERROR" }] });
    expect(batch?.leftOut).toHaveLength(1);
    expect(batch?.warnings.map(({ message }) => message)).toEqual([
      expect.stringContaining("had errors"),
      "Cannot reach [removed]",
      'unknown outcome "odd", read as ERROR',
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
