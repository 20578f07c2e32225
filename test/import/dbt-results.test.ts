import { describe, expect, it } from "vitest";
import type { ImportOptions } from "../../src/import/format.js";
import {
  catalog,
  FINISHED,
  freshnessResults,
  genericTest,
  manifest,
  model,
  otherNode,
  parents,
  plan,
  refusal,
  result,
  runResults,
  source,
} from "./fixtures.js";

const orders = model("orders");
const step = model("step", { config: { materialized: "ephemeral" } });
const events = source("events", { freshness: { error_after: { count: 2 } } });
const unique = genericTest("unique", "orders", "id");
const notNull = genericTest("not_null", "orders", "id");
const narrowed = genericTest("not_null", "orders", "total", { config: { where: "paid" } });
const range = (column: string, limit: number) =>
  genericTest("accepted_range", "orders", column, {}, `__${limit}`);
const unitTest = otherNode("unit_test.shop.orders.sums_up", {
  name: "sums_up",
  ...parents(orders.unique_id),
});
const project = manifest([
  orders,
  step,
  events,
  unique,
  notNull,
  narrowed,
  unitTest,
  range("a", 1),
  range("b", 1),
  range("b", 2),
]);

async function read(file: unknown, options: Partial<ImportOptions> = {}) {
  const counted = catalog({ [orders.unique_id]: { stats: { num_rows: { value: 200 } } } });
  const [, batch] = await plan({ "r.json": file, "m.json": project, "c.json": counted }, options);
  return { ...batch, results: batch?.run?.results ?? [] };
}

describe("dbt's results", () => {
  it("are refused without a manifest", async () => {
    expect(await refusal(plan({ "r.json": runResults([result(unique, "pass")]) }))).toEqual([
      expect.stringMatching(/^r\.json: needs .*manifest\.json/),
    ]);
  });

  it.each([
    [unique, "pass", { check: "unique", attribute: "id", outcome: "PASS" }],
    [unique, "warn", { outcome: "WARN" }],
    [unique, "fail", { outcome: "FAIL" }],
    [unique, "error", { outcome: "ERROR" }],
    [unique, "skipped", { outcome: "SKIPPED" }],
    [orders, "success", { check: "model_run", outcome: "PASS" }],
    [unitTest, "fail", { check: "sums_up", type: "unit_test", outcome: "FAIL" }],
  ])("turn $unique_id with %s into a result", async (node, status, expected) => {
    expect((await read(runResults([result(node, status)]))).results).toMatchObject([
      { asset: "dw.core.orders", ...expected },
    ]);
  });

  it.each([
    ["Pass", "PASS"],
    ["error", "FAIL"],
    ["runtime error", "ERROR"],
  ])("read the freshness status %s as %s", async (status, outcome) => {
    const { run, results } = await read(freshnessResults([result(events, status)]));
    expect(run?.id).toBe("first:freshness");
    expect(results).toMatchObject([{ asset: "dw.raw.events", check: "freshness", outcome }]);
  });

  it("leave out what did not run, and read an unknown status as ERROR with a warning", async () => {
    const batch = await read(
      runResults([result(orders, "reused"), result(step, "skipped"), result(unique, "maybe")]),
    );
    expect(batch.results).toMatchObject([{ check: "unique", outcome: "ERROR" }]);
    expect(batch.leftOut).toHaveLength(2);
    expect(batch.warnings).toMatchObject([{ message: 'unknown status "maybe" is read as ERROR' }]);
  });

  it.each([
    [{ which: "generate" }, "runs no test"],
    [{ which: "compile" }, "runs no test"],
    [{ which: "clone" }, "builds nothing"],
    [{ which: "build", empty: true }, "--empty"],
  ])("take no result and no pipeline run from %o", async (args, reason) => {
    const file = { ...runResults([result(orders, "success"), result(unique, "pass")]), args };
    const [, ...batches] = await plan({ "r.json": file, "m.json": project });
    expect(batches.map(({ run }) => run)).toEqual([undefined]);
    expect(batches[0]?.leftOut[0]?.message).toContain(reason);
  });

  it("identify a check in the same way whatever else the manifest holds", async () => {
    const test = range("b", 1);
    const file = runResults([result(test, "fail"), result(orders, "success")]);
    const [, alone] = await plan({ "r.json": file, "m.json": manifest([orders, test]) });
    expect((await read(file)).results).toEqual(alone?.run?.results);
    expect(alone?.run?.results).toMatchObject([
      { check: "accepted_range", fingerprint: test.unique_id, checkAliases: [test.name, test.unique_id] },
      { check: "model_run", fingerprint: "model_run:model.shop.orders" },
    ]);
  });

  it("keep the worst of a repeated result, and read an error that found rows as a failure", async () => {
    const file = runResults([
      result(unique, "pass"),
      result(unique, "error", { failures: 2 }),
      result(unique, "pass"),
    ]);
    expect((await read(file)).results).toMatchObject([{ outcome: "FAIL", value: 2 }]);
  });

  it("leave out functions, with a warning only for one that failed", async () => {
    const batch = await read(
      runResults(
        ["success", "error"].map((status) => result({ unique_id: `function.shop.${status}` }, status)),
      ),
    );
    expect(batch.leftOut).toHaveLength(2);
    expect(batch.warnings?.map(({ message }) => message)).toEqual([
      expect.stringContaining("has status error"),
    ]);
  });

  it("find the source of a test whose attached_node lacks the source's name", async () => {
    const test = genericTest("relationships", "events", "id", {
      attached_node: "source.shop.events",
      test_metadata: { name: "relationships" },
      ...parents(orders.unique_id, events.unique_id),
    });
    const [, batch] = await plan({
      "m.json": manifest([orders, events, test]),
      "r.json": runResults([result(test, "fail")]),
    });
    expect(batch?.run?.results).toMatchObject([{ asset: "dw.raw.events", outcome: "FAIL" }]);
  });

  it("date a result by its execution, and the run by whichever is later", async () => {
    const timing = [
      { name: "execute", completed_at: "2024-03-01T09:30:00.123456789Z" },
      { name: "compile", completed_at: FINISHED },
    ];
    const { run, results } = await read(
      runResults([result(unique, "pass", { timing }), result(notNull, "pass")]),
    );
    expect(results.map(({ at }) => at)).toEqual(["2024-03-01T09:30:00.123Z", FINISHED]);
    expect(run).toMatchObject({ id: "first", at: "2024-03-01T09:30:00.123Z" });
  });

  it("match an edited test by name only when one test fits", async () => {
    const rehashed = { unique_id: unique.unique_id.replace("0123456789", "abcdefabcd") };
    const batch = await read(
      runResults([rehashed, range("a", 5), range("b", 5)].map((test) => result(test, "fail"))),
    );
    expect(batch.results).toMatchObject([{ check: "unique" }, { attribute: "a", check: "accepted_range" }]);
    expect(batch.leftOut).toMatchObject([{ message: "it is not in the manifest" }]);
  });

  it("count rows only with --row-counts, and only for tests that count the whole table's rows", async () => {
    const file = runResults([notNull, unique, narrowed].map((test) => result(test, "fail", { failures: 5 })));
    const counts = async (options: Partial<ImportOptions>) =>
      (await read(file, options)).results.map(({ passed, failed, value }) => [passed, failed, value]);
    const uncounted = [undefined, undefined, 5];
    expect(await counts({})).toEqual([uncounted, uncounted, uncounted]);
    expect(await counts({ rowCounts: true })).toEqual([[195, 5, 5], uncounted, uncounted]);
    const tooMany = await read(runResults([result(notNull, "fail", { failures: 201 })]), { rowCounts: true });
    expect(tooMany.results[0]).not.toHaveProperty("passed");
  });

  it("keep SQL only with --exceptions, and connection strings never", async () => {
    const file = runResults([
      result(unique, "error", { message: "Failed on postgres://u:p@db/x\n  select 1" }),
    ]);
    expect((await read(file)).results[0]?.message).toBe("Failed on [removed]");
    expect((await read(file, { exceptions: true })).results[0]?.message).toBe(
      "Failed on [removed]\n  select 1",
    );
  });

  it("name a bad record, which --skip-invalid leaves behind", async () => {
    const file = runResults([result(unique, "fail", { failures: "many" }), result(notNull, "pass")]);
    expect(await refusal(read(file))).toEqual(["r.json: results[0].failures: must be a number"]);
    expect((await read(file, { skipInvalid: true })).results).toMatchObject([{ check: "not_null" }]);
  });

  it("go with the manifest in their own folder", async () => {
    const batches = await plan({
      "prod/m.json": project,
      "dev/m.json": manifest([model("orders", { schema: "dev" })]),
      "prod/r.json": runResults([result(orders, "success")]),
    });
    expect(batches.flatMap(({ run }) => run?.results ?? [])).toMatchObject([{ asset: "dw.core.orders" }]);
  });
});

describe("the rows that a dbt test saw", () => {
  const volume = genericTest("volume_anomalies", "orders", null);
  const withStats = async (stats: unknown, test: typeof notNull, fields: object, rowCounts = true) => {
    const files = {
      "m.json": manifest([orders, test]),
      "c.json": catalog({ [orders.unique_id]: { stats } }),
      "r.json": runResults([result(test, "pass", { ...fields })]),
    };
    const [, batch] = await plan(files, { rowCounts });
    return { result: batch?.run?.results?.[0], warnings: batch?.warnings.map(({ message }) => message) };
  };

  it.each(["num_rows", "row_count", "rows"])("are counted by the statistic %s", async (name) => {
    expect(await withStats({ [name]: { value: 50 } }, notNull, { failures: 2 })).toMatchObject({
      result: { outcome: "PASS", passed: 48, failed: 2 },
      warnings: [],
    });
  });

  it.each([{}, { rows: { value: 0, include: false } }])("are said to be unknown with %o", async (stats) => {
    expect(await withStats(stats, notNull, { failures: 0 })).toMatchObject({
      result: { outcome: "PASS" },
      warnings: [expect.stringMatching(/no row count.*dw\.core\.orders/)],
    });
  });

  it("are not all taken for sound where dbt's 0 failures may hide some", async () => {
    const tolerant = genericTest("not_null", "orders", "id", { config: { warn_if: ">5", error_if: ">9" } });
    const stats = { rows: { value: 50 } };
    const { result: passed } = await withStats(stats, tolerant, { failures: 0 });
    expect([passed?.outcome, passed?.value, passed?.passed]).toEqual(["PASS", undefined, undefined]);
    expect((await withStats(stats, notNull, { status: "fail", failures: 0 })).result).not.toHaveProperty(
      "passed",
    );
  });

  const afterCatalog = { timing: [{ name: "execute", completed_at: "2024-03-02T00:00:00Z" }] };
  it.each([
    [unique, {}, "SKIPPED"],
    [unique, afterCatalog, "PASS"],
    [unique, { status: "fail" }, "FAIL"],
    [volume, {}, "PASS"],
  ])("make a row-level pass SKIPPED when the catalog shows none (%#)", async (test, fields, outcome) => {
    expect((await withStats({ rows: { value: 0 } }, test, fields, false)).result?.outcome).toBe(outcome);
  });

  it.each([
    ["table", "SELECT", "SKIPPED"],
    ["table", "OK", "PASS"],
    ["incremental", "INSERT", "PASS"],
  ])("after a %s model's %s of no rows, make a pass %s", async (materialized, code, outcome) => {
    const built = result(orders, "success", { adapter_response: { code, rows_affected: 0 } });
    const [, batch] = await plan({
      "m.json": manifest([model("orders", { config: { materialized } }), unique]),
      "r.json": runResults([built, result(unique, "pass")]),
    });
    expect(batch?.run?.results).toMatchObject([{ outcome: "PASS" }, { outcome }]);
  });
});

describe("a dbt invocation", () => {
  const refunds = model("refunds");
  const wrote = (rows: number) => ({ adapter_response: { rows_affected: rows } });
  const runsOf = async (file: unknown, options: Partial<ImportOptions> = {}) =>
    (await plan({ "r.json": file, "m.json": project }, options)).flatMap(
      ({ run }) => run?.pipelineRuns ?? [],
    );

  it("is a pipeline run with the rows that its models wrote, whatever its tests found", async () => {
    const results = [
      result(orders, "success", wrote(40)),
      result(refunds, "success", wrote(-1)),
      result(unique, "error", wrote(1)),
    ];
    expect(await runsOf({ ...runResults(results), elapsed_time: 90.5 })).toEqual([
      {
        pipeline: "dbt.shop",
        key: "first",
        status: "SUCCEEDED",
        startedAt: "2024-03-01T08:58:29.500Z",
        finishedAt: FINISHED,
        rowsAffected: 40,
      },
    ]);
  });

  it.each([
    [[result(orders, "partial success")]],
    [[result(orders, "success"), result(refunds, "exploded")]],
    [[result({ unique_id: "function.shop.tax" }, "error"), result(orders, "success")]],
    [[result({ unique_id: "operation.shop.shop-on-run-start-0" }, "error"), result(orders, "skipped")]],
  ])("fails with a batch, function or hook, or an unknown status (%#)", async (results) => {
    expect(await runsOf(runResults(results))).toMatchObject([{ status: "FAILED" }]);
  });

  it("starts with its first node under Fusion, whose elapsed time is a sum", async () => {
    const startedAt = "2024-03-01T08:59:00.000Z";
    const file = runResults([
      result(orders, "success", { timing: [{ name: "compile", started_at: startedAt }] }),
    ]);
    const metadata = { ...file.metadata, dbt_version: "2.0.0-preview.9" };
    expect(await runsOf({ ...file, metadata, elapsed_time: 900 })).toMatchObject([{ startedAt }]);
  });

  it("fails when a model errors", async () => {
    const file = runResults([result(orders, "success"), result(refunds, "error")]);
    expect(await runsOf(file, { pipeline: "hourly" })).toMatchObject([
      { pipeline: "hourly", status: "FAILED", rowsAffected: undefined },
    ]);
  });

  it.each([
    [runResults([result(unique, "fail")], "test")],
    [runResults([result(orders, "success")], "compile")],
    [runResults([result(orders, "reused"), result(refunds, "skipped")])],
  ])("is no pipeline run when it built nothing (%#)", async (file) => {
    expect(await runsOf(file)).toEqual([]);
  });

  it("has the sources and the built models of the manifest as inputs and outputs", async () => {
    const [batch] = await plan({ "m.json": project });
    expect(batch?.run?.observed?.pipelines).toEqual([
      { id: "dbt.shop", inputs: ["dw.raw.events"], outputs: ["dw.core.orders"] },
    ]);
  });
});
