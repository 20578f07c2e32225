import { describe, expect, it } from "vitest";
import { FINISHED, MODIFIED, PARSED, plan, refusal } from "./fixtures.js";
import { expectRunOrRefusal } from "./mutation.js";
import { useWorkspace } from "./workspace.js";

const BETWEEN = "expect_column_values_to_be_between";
const NOT_NULL = "expect_column_values_to_not_be_null";
const COUNTS = { element_count: 100, unexpected_count: 9, missing_count: 10 };

const verdict = (type = BETWEEN, kwargs = {}, fields = {}) => ({
  success: true,
  expectation_config: { type, kwargs: { column: "total", ...kwargs } },
  result: {},
  ...fields,
});

const suite = (results: unknown[], meta = {}) => ({
  results,
  statistics: { evaluated_expectations: results.length },
  meta: {
    run_id: { run_name: "nightly", run_time: PARSED },
    validation_time: "20240301T090000.000000Z",
    batch_spec: { schema_name: "shop", table_name: "orders" },
    ...meta,
  },
});

const resultsOf = async (content: unknown, options = {}) =>
  (await plan({ "gx.json": content }, options)).flatMap(({ run }) => run?.results ?? []);

describe("Great Expectations results", () => {
  it("takes counts from counts, and the outcome from the verdict", async () => {
    const passing = verdict(BETWEEN, { mostly: 0.9 }, { result: { ...COUNTS, unexpected_percent: 0.1 } });
    expect(await resultsOf(suite([passing]), { prefix: "dw" })).toMatchObject([
      {
        asset: "dw.shop.orders",
        attribute: "total",
        check: BETWEEN,
        type: "range",
        at: FINISHED,
        outcome: "PASS",
        passed: 81,
        failed: 9,
        empty: 10,
      },
    ]);
  });

  it("keeps only the verdict when the counts do not add up", async () => {
    const [batch] = await plan({
      "gx.json": suite([verdict(BETWEEN, {}, { result: { ...COUNTS, element_count: 5 } })]),
    });
    expect(batch?.run?.results?.[0]).not.toHaveProperty("passed");
    expect(batch?.warnings).toMatchObject([{ path: "gx.json: results[0].result" }]);
  });

  const raised = { raised_exception: true, exception_message: "No such column\nSELECT secret" };
  it.each([
    ["flat", raised, "No such column"],
    ["keyed by metric", { a: { raised_exception: false }, b: raised }, "No such column"],
    ["printed", { a: "{'raised_exception': True}" }, "The expectation raised an exception"],
  ])("reads a crash that is %s as ERROR", async (_shape, info, message) => {
    const crashed = verdict(BETWEEN, {}, { success: false, exception_info: info });
    expect(await resultsOf(suite([crashed]))).toMatchObject([{ outcome: "ERROR", message }]);
  });

  it("reads a failure of mild severity as WARN", async () => {
    const mild = { success: false, expectation_config: { type: BETWEEN, severity: "warning" } };
    expect(await resultsOf(suite([mild]))).toMatchObject([{ outcome: "WARN" }]);
  });

  it("reads describe(), which needs an asset and hides crashes", async () => {
    const failure = (type: string, result = {}) => ({
      expectation_type: type,
      success: false,
      kwargs: {},
      result,
    });
    const expectations = [failure(BETWEEN, COUNTS), failure(NOT_NULL), failure("expect_column_to_exist")];
    const described = { validation_results: [{ expectations }] };
    expect(await refusal(resultsOf(described))).toEqual([expect.stringContaining("--asset")]);
    expect(await resultsOf(described, { asset: "orders" })).toMatchObject(
      ["FAIL", "ERROR", "FAIL"].map((outcome) => ({ asset: "orders", at: MODIFIED, outcome })),
    );
  });

  it.each([
    [{ active_batch_definition: { data_asset_name: "frame" } }, "frame"],
    [{ batch_kwargs: { schema: "old", table: "orders" } }, "old.orders"],
    [{ batch_kwargs: { path: "s3://lake/trips.csv.gz?signature=x" } }, "trips"],
    [{ active_batch_definition: { data_asset_name: "#ephemeral_pandas_asset" } }, "given"],
  ])("finds the asset in %j", async (meta, asset) => {
    const content = suite([verdict()], { batch_spec: {}, ...meta });
    expect(await resultsOf(content, { asset: "given" })).toMatchObject([{ asset }]);
  });

  it("fingerprints what is tested, and not how or where it ran", async () => {
    const fingerprint = async (kwargs) => (await resultsOf(suite([verdict(BETWEEN, kwargs)])))[0].fingerprint;
    const plain = await fingerprint({ value_set: ["a", "b"], mostly: 0.5 });
    const incidental = { batch_id: "may", result_format: "COMPLETE", row_condition: null };
    expect(await fingerprint({ mostly: 0.5, value_set: ["b", "a"], ...incidental })).toBe(plain);
    expect(await fingerprint({ value_set: ["a", "b"], mostly: 0.6 })).not.toBe(plain);
    expect(await fingerprint({ value_set: ["a", "b"], mostly: 0.5, row_condition: "paid" })).not.toBe(plain);
  });

  it("names the id, origin and suite, and the other keys that a check may be stored under", async () => {
    const config = { id: "e1", type: BETWEEN, description: "Sane", kwargs: { column: "total" } };
    const meta = { expectation_suite_name: "old", active_batch_definition: { datasource_name: "live" } };
    const content = suite([{ success: true, expectation_config: config }], meta);
    const checkAliases = [`${BETWEEN}: Sane`, `${BETWEEN}~4f53cda18c2baa0c`];
    expect(await resultsOf(content)).toMatchObject([
      { check: BETWEEN, checkAliases, checkName: "Sane", toolId: "e1", origin: "live", suite: "old" },
    ]);
    expect(await resultsOf({ ...content, suite_name: "new" })).toMatchObject([{ suite: "new" }]);
    expect(await resultsOf({ ...content, suite_name: "default" })).toMatchObject([{ suite: "" }]);
  });

  it.each([
    ["partitions", (id) => ({ active_batch_definition: { batch_identifiers: { month: id } } })],
    ["files", (id) => ({ batch_spec: { data_asset_name: "orders", path: `${id}/orders.csv` } })],
    ["data frames", (id) => ({ batch_markers: { pandas_data_fingerprint: id } })],
  ])("keeps two %s apart", async (_kind, meta) => {
    const results = await resultsOf(["4", "5"].map((id) => suite([verdict()], meta(id))));
    expect(new Set(results.map(({ batch }) => batch)).size).toBe(2);
  });

  it("lists a check under each suite that ran it", async () => {
    const suites = [true, false].map((success) =>
      suite([verdict(BETWEEN, {}, { success })], { expectation_suite_name: `${success}` }),
    );
    expect(await resultsOf(suites)).toMatchObject([
      { suite: "false", outcome: "FAIL" },
      { suite: "true", outcome: "FAIL" },
    ]);
  });

  it("skips a row-level pass over no rows, and keeps the rest", async () => {
    const results = await resultsOf(
      suite([
        verdict(BETWEEN, {}, { result: { element_count: 0, unexpected_count: 0 } }),
        verdict(NOT_NULL, { result_format: "BOOLEAN_ONLY" }),
        verdict("expect_column_to_exist"),
        verdict(
          "expect_table_row_count_to_be_between",
          {},
          { success: false, result: { observed_value: 0 } },
        ),
      ]),
    );
    expect(results.map(({ outcome }) => outcome)).toEqual(["SKIPPED", "SKIPPED", "PASS", "FAIL"]);
  });

  it("does not score a failure 100 because no row failed", async () => {
    const failure = { success: false, result: { element_count: 8, unexpected_count: 0 } };
    expect(await resultsOf(suite([verdict(BETWEEN, {}, failure)]))).toMatchObject([
      { outcome: "FAIL", passed: undefined },
    ]);
  });

  it.each([null, "deferred"])("reads the verdict %j as ERROR, with a warning", async (success) => {
    expect(await plan({ "gx.json": suite([verdict(BETWEEN, {}, { success })]) })).toMatchObject([
      { run: { results: [{ outcome: "ERROR" }] }, warnings: [{ path: "gx.json: results[0].success" }] },
    ]);
  });

  it("retires nothing by a file that lists only some of its results", async () => {
    const content = { ...suite([verdict()]), statistics: { evaluated_expectations: 4 } };
    expect(await plan({ "gx.json": content })).toMatchObject([{ run: { partial: true }, warnings: [{}] }]);
  });

  it("reads Python's bare NaN and Infinity, and leaves text alone", async () => {
    const result = { observed_value: "<NaN>", unexpected_list: ["<-Infinity>", 'a " NaN'] };
    const text = JSON.stringify(suite([verdict(BETWEEN, { max_value: "<Infinity>" }, { result })])).replace(
      /"<(.+?)>"/g,
      "$1",
    );
    expect(await resultsOf(text, { exceptions: true })).toMatchObject([
      { value: undefined, exceptions: [{ record: "-Infinity" }, { record: 'a " NaN' }] },
    ]);
    expect(await refusal(resultsOf(text.slice(0, -9)))).toEqual([expect.stringContaining("cut short")]);
    expect(await refusal(resultsOf('[{"asset": NaN, "check": "a", "outcome": "PASS"}]'))).toEqual([
      expect.stringContaining("not valid JSON"),
    ]);
  });

  it("keeps the worse of two results for one check and time, and accounts for the other", async () => {
    const runResults = {
      a: suite([verdict()]),
      b: { validation_result: suite([verdict(BETWEEN, {}, { success: false })]) },
    };
    expect(await plan({ "gx.json": { run_results: runResults } })).toMatchObject([
      { run: { results: [{ outcome: "FAIL" }] }, leftOut: [{ path: "gx.json: run_results.a.results[0]" }] },
    ]);
  });

  it("keeps cell values only when asked", async () => {
    const content = suite([verdict(BETWEEN, {}, { result: { partial_unexpected_list: ["private"] } })]);
    expect(JSON.stringify(await resultsOf(content))).not.toContain("private");
    expect(await resultsOf(content, { exceptions: true })).toMatchObject([
      { exceptions: [{ record: "private" }] },
    ]);
  });

  it("names a bad record, and takes the rest when told to", async () => {
    const content = suite([verdict(), verdict(NOT_NULL, {}, { result: { unexpected_count: -1 } })]);
    expect(await refusal(resultsOf(content))).toEqual([
      "gx.json: results[1].result.unexpected_count: must be 0 or more",
    ]);
    expect(await resultsOf(content, { skipInvalid: true })).toHaveLength(1);
  });

  it("refuses a suite's definition", async () => {
    const definition = { expectations: [{ expectation_type: BETWEEN, kwargs: {} }] };
    expect(await refusal(resultsOf(definition, { format: "great-expectations" }))).toEqual([
      expect.stringContaining("holds no suite's results"),
    ]);
  });

  it("gives a run or a refusal for damaged files", () =>
    expectRunOrRefusal(
      {
        "suite.json": suite([verdict(BETWEEN, {}, { result: { ...COUNTS, unexpected_list: [1] } })]),
        "checkpoint.json": {
          run_results: {
            a: { validation_result: suite([verdict(NOT_NULL, {}, { exception_info: { a: raised } })]) },
          },
        },
      },
      { exceptions: true },
    ));
});

describe("assay import of Great Expectations results", () => {
  const { cli, folder, query } = useWorkspace();

  it("adds files to one run, and scores a custom expectation without its nulls", async () => {
    const custom = verdict("expect_column_values_to_be_prime", {}, { success: false, result: COUNTS });
    const later = suite([verdict(NOT_NULL)], { validation_time: "20240301T090500.000000Z" });
    for (const content of [suite([custom]), later]) {
      expect(await cli(["import", folder({ "gx.json": content })])).toMatchObject({ status: 0 });
    }
    const stored = await query<{ checks: { nodes: unknown[] } }>(
      "{ checks { nodes { dimension score { value } } } }",
    );
    expect(stored.checks.nodes).toEqual(
      expect.arrayContaining([
        { dimension: "UNCATEGORIZED", score: { value: 90 } },
        { dimension: "COMPLETENESS", score: { value: 100 } },
      ]),
    );
  });
});
