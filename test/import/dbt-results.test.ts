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

  it("leave out what did not run, and warn of an unknown status", async () => {
    const batch = await read(
      runResults([result(orders, "reused"), result(step, "skipped"), result(unique, "maybe")]),
    );
    expect(batch.run).toBeUndefined();
    expect(batch.leftOut).toHaveLength(3);
    expect(batch.warnings).toMatchObject([{ message: 'unknown status "maybe"' }]);
  });

  it.each(["generate", "compile"])("take nothing from %s", async (command) => {
    const batch = await read(runResults([result(unique, "success")], command));
    expect(batch.run).toBeUndefined();
    expect(batch.leftOut?.[0]?.message).toContain("runs no test");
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
