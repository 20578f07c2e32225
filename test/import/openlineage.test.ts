import { describe, expect, it } from "vitest";
import { plan, refusal } from "./fixtures.js";
import { expectRunOrRefusal } from "./mutation.js";
import { useLineageServer } from "./openlineage-fixtures.js";

const time = (minute) => new Date(Date.UTC(2026, 2, 4, 10, minute)).toISOString();
const table = (name, facets = {}) => ({ namespace: "postgres://db:5432", name, facets });
const asserting = (...assertions) => ({ dataQualityAssertions: { assertions } });
const event = (eventType, minute, runId, rest = {}) => ({
  eventType,
  eventTime: time(minute),
  run: { runId },
  job: { namespace: "etl", name: "load" },
  ...rest,
});

function eventsOfRun(runId) {
  const checked = asserting({ assertion: "not_null", column: "id", success: false, actual: "3" });
  const schema = { fields: [{ name: "id", type: "int" }] };
  const written = (rowCount) => [table("shop.mart.sales", { outputStatistics: { rowCount } })];
  return [
    event("START", 0, runId, { inputs: [table("shop.raw.orders", { schema })] }),
    event("RUNNING", 1, runId, { inputs: [table("shop.raw.users", checked)], outputs: written(10) }),
    event("COMPLETE", 2, runId, { inputs: [table("shop.raw.users", checked)], outputs: written(25) }),
  ];
}

const runOf = async (...events) => (await plan({ "events.json": events }))[0].run;
const lines = (events) => events.map((one) => JSON.stringify(one)).join("\n");

describe("OpenLineage files", () => {
  it("reads an array, JSON Lines and a file per event alike", async () => {
    const events = eventsOfRun("a");
    const run = await runOf(...events);
    expect((await plan({ "e.jsonl": lines(events.toReversed()) }))[0].run).toEqual(run);
    expect((await plan(Object.fromEntries(events.map((one, no) => [`${no}.json`, one]))))[0].run).toEqual(
      run,
    );
  });

  it("makes one write for thousands of a job's events", async () => {
    const events = Array.from({ length: 1000 }, (_, no) => eventsOfRun(`r${no}`)).flat();
    const batches = await plan({ "e.jsonl": lines(events) });
    expect(batches.map(({ run }) => run.pipelineRuns.length)).toEqual([1000]);
  });

  it.each([
    [{ namespace: "s3://lake", name: "/raw/a.csv" }, "s3://lake/raw/a.csv", "FILE"],
    [{ namespace: "kafka://k:9092", name: "clicks" }, "kafka://k:9092/clicks", "STREAM"],
    [{ namespace: "arn:aws:glue:eu-west-1:1", name: "table/mill/sacks" }, "mill.sacks", undefined],
    [{ namespace: "sftp://me:secret@host", name: "a.csv" }, "sftp://host/a.csv", "FILE"],
    [
      {
        namespace: "s3://lake",
        name: "t",
        facets: { symlinks: { identifiers: [{ namespace: "hive://h", name: "db.t", type: "TABLE" }] } },
      },
      "db.t",
      undefined,
    ],
  ])("names %j", async (dataset, id, kind) => {
    const { observed } = await runOf({ eventTime: time(0), dataset });
    expect(observed.assets).toMatchObject([{ id, kind }]);
  });

  it("keys assertions as dbt does, and keeps the failure of two alike", async () => {
    const facets = asserting(
      { assertion: "unique", column: "a", success: false, severity: "warn" },
      { assertion: "unique", column: "a", success: true },
      { assertion: "not_null", column: "a", name: "not_null_orders_a", success: true },
      { assertion: "not_null", column: "b", name: "source_not_null_raw_orders_b", success: true },
      {
        assertion: "accepted_range",
        column: "b",
        name: "dbt_utils_accepted_range_orders_b__0",
        success: true,
      },
      { assertion: "not_null", column: "c", name: "has_a_customer", success: false },
    );
    const { results } = await runOf(event("FAIL", 0, "a", { inputs: [table("DB.RAW.ORDERS", facets)] }));
    expect(results.map(({ check, outcome }) => `${check} ${outcome}`)).toEqual([
      "unique WARN",
      "not_null PASS",
      "not_null PASS",
      "accepted_range PASS",
      "has_a_customer FAIL",
    ]);
  });

  it("reads profiles and Great Expectations' facet", async () => {
    const facets = {
      dataQualityMetrics: {
        rowCount: 9,
        columnMetrics: {
          a: { nullCount: 2, min: 0, max: 7, quantiles: { "0.5": 4 } },
          b: { min: 2, max: 1 },
        },
      },
      greatExpectations_assertions: {
        assertions: [{ expectationType: "expect_column_values_to_be_unique", success: true, column: "a" }],
      },
    };
    expect(await runOf(event("COMPLETE", 0, "a", { inputs: [table("t", facets)] }))).toMatchObject({
      profiles: [
        { attribute: "a", rows: 9, nulls: 2, median: 4, min: 0, max: 7 },
        expect.not.objectContaining({ min: 2 }),
      ],
      results: [{ attribute: "a", type: "unique" }],
    });
  });

  it("keeps a failure that a COMPLETE follows", async () => {
    const { pipelineRuns } = await runOf(event("FAIL", 1, "a"), event("COMPLETE", 2, "a"));
    expect(pipelineRuns).toMatchObject([{ status: "FAILED" }]);
  });

  it("names the line and field of a bad event", async () => {
    const files = { "e.jsonl": lines([event("START", 0, "a"), event("START", 0, undefined)]) };
    expect(String(await refusal(plan(files)))).toContain("e.jsonl:2: run.runId: is required");
    expect((await plan(files, { skipInvalid: true }))[0].run.pipelineRuns).toHaveLength(1);
  });

  it("gives a run or a refusal for damaged files", () => expectRunOrRefusal({ "e.json": eventsOfRun("a") }));
});

describe("OpenLineage over HTTP", () => {
  const { importFrom, post, postEach, reset, state } = useLineageServer();

  it("stores what the file stores", async () => {
    const events = eventsOfRun("same");
    await postEach(events);
    const live = await state();
    expect(live.pipelines[0].runs).toEqual([
      { key: "same", status: "SUCCEEDED", startedAt: time(0), finishedAt: time(2), rowsAffected: 25 },
    ]);
    expect(live.assets[0].upstream).toEqual([{ id: "shop.raw.orders" }, { id: "shop.raw.users" }]);
    expect(live.checks).toMatchObject([{ results: [{ outcome: "FAIL", value: 3 }] }]);
    await importFrom("-", lines(events));
    expect(await state()).toEqual(live);
    await reset();
    await importFrom("-", lines(events));
    expect(await state()).toEqual(live);
  });

  it("takes a COMPLETE before its START, and every event twice", async () => {
    const events = eventsOfRun("reversed");
    await importFrom("-", lines(events));
    const { pipelines, assets } = await state();
    await reset();
    await postEach([...events.toReversed(), ...events]);
    expect(await state()).toMatchObject({ pipelines, assets, checks: [{ results: [{ outcome: "FAIL" }] }] });
  });

  it("keeps the lineage of two jobs that write one table", async () => {
    const job = (name) => ({
      job: { namespace: "etl", name },
      inputs: [table(name)],
      outputs: [table("all")],
    });
    await postEach([event("COMPLETE", 0, "1", job("x")), event("COMPLETE", 1, "2", job("y"))]);
    expect((await state()).assets[0].upstream).toEqual([{ id: "x" }, { id: "y" }]);
  });

  it("stores the sound events of a gzipped batch and lists the others", async () => {
    const response = await post("lineage/batch", [...eventsOfRun("batch"), event("DONE", 0, "x")], {
      "content-encoding": "gzip",
    });
    expect(await response.json()).toMatchObject({
      status: "partial_success",
      summary: { received: 4, successful: 3, failed: 1 },
      failed_events: [{ index: 3, reason: expect.stringContaining("eventType: must be one of") }],
    });
    expect((await state()).pipelines[0].runs).toMatchObject([{ key: "batch" }]);
  });

  it.each([
    ["lineage", { ...event("START", 0, "a"), eventTime: "soon" }, "eventTime: must be a time"],
    ["lineage", { ...event("START", 0, "a"), eventTime: "2999-01-01" }, "eventTime: is in the future"],
    ["lineage", event("START", 0, "a", { job: null }), "job: is required"],
    ["lineage", event("START", 0, "a", { inputs: [{ name: "t" }] }), "inputs[0].namespace: is required"],
    ["lineage", [], "/api/v1/lineage/batch"],
    ["lineage/batch", {}, "must be a list"],
    ["lineage/batch", [{}], "eventTime: is required"],
  ])("refuses at %s: %j", async (path, body, message) => {
    const response = await post(path, body);
    expect([response.status, await response.text()]).toEqual([400, expect.stringContaining(message)]);
    expect((await state()).pipelines).toEqual([]);
  });

  it("refuses another content type", async () => {
    expect((await post("lineage", event("START", 0, "a"), { "content-type": "text/plain" })).status).toBe(
      415,
    );
  });
});
