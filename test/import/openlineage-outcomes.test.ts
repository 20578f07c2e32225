import { describe, expect, it } from "vitest";
import { plan } from "./fixtures.js";

const ID = "test.mill.unique_sacks_tag.0a1b2c3d4e";
const dbtOl = (version) => `https://github.com/OpenLineage/OpenLineage/tree/${version}/integration/dbt`;
const sacks = (assertions, more = {}, namespace = "postgres://db") => ({
  namespace,
  name: "dw.mill.sacks",
  facets: { dataQualityAssertions: { assertions }, ...more },
});
const event = (eventType, job, inputs, { facets = {}, ...rest }: Record<string, unknown> = {}) => ({
  eventType,
  eventTime: "2026-03-04T10:00:00Z",
  run: { runId: "r", facets },
  job: { namespace: "etl", name: job },
  inputs,
  ...rest,
});
const batchOf = async (...events) => (await plan({ "events.json": events }))[0];
const resultsOf = async (...events) => (await batchOf(...events)).run.results;
const failed = { assertion: "unique", name: "unique_sacks_tag", column: "tag", success: false };

describe("dbt-ol", () => {
  const MODEL = "test.mill.mill.sacks.test";
  it.each([
    [ID, "ABORT", { actual: "0", expected: "0" }, "SKIPPED"],
    [ID, "COMPLETE", { actual: "2", expected: "> 5" }, "WARN"],
    [ID, "FAIL", { actual: "2", expected: "0" }, "FAIL"],
    [ID, "FAIL", { actual: "2", expected: "0", severity: "warn" }, "FAIL"],
    [ID, "FAIL", { actual: "0", expected: "0", severity: "warn" }, "ERROR"],
    [ID, "FAIL", { actual: "0", expected: "<1" }, "FAIL"],
    [ID, "OTHER", { actual: "0", expected: "0" }, "ERROR"],
    [MODEL, "FAIL", { actual: "5", expected: ">5" }, "WARN"],
    [MODEL, "FAIL", { actual: "5", expected: ">=5" }, "FAIL"],
    [MODEL, "FAIL", { actual: "5", expected: "between 1 and 9" }, "FAIL"],
    [MODEL, "COMPLETE", { actual: "5", expected: "0" }, "FAIL"],
    [MODEL, "COMPLETE", { actual: "5", expected: "0", severity: "warn" }, "WARN"],
    [MODEL, "FAIL", { severity: "error" }, "ERROR"],
    [MODEL, "FAIL", {}, "FAIL"],
  ])("reads %s, %s, %j as %s", async (job, type, fields, outcome) => {
    const sent = event(type, job, [sacks([{ ...failed, ...fields }])], { producer: dbtOl("1.52.0") });
    const fingerprint = job === ID ? ID : failed.name;
    expect(await resultsOf(sent)).toMatchObject([{ outcome, fingerprint, check: "unique" }]);
  });

  it("keeps the failure from a version that sends no counts", async () => {
    const sent = event("FAIL", MODEL, [sacks([{ ...failed, severity: "error" }])], {
      producer: dbtOl("1.20.0"),
    });
    expect(await resultsOf(sent)).toMatchObject([{ outcome: "FAIL" }]);
  });

  it.each([[[]], [[{ assertion: "adds_up", name: "adds_up", success: false }]]])(
    "reads a singular test once, beside the assertions %j",
    async (assertions) => {
      const id = "test.mill.adds_up";
      const facets = { test: { tests: [{ name: id, type: "singular", status: "fail" }] } };
      const events = ["START", "COMPLETE"].map((type) =>
        event(type, id, [sacks(assertions)], { facets, producer: dbtOl("1.46.0") }),
      );
      expect(await resultsOf(...events)).toMatchObject([
        { check: "adds_up", fingerprint: id, outcome: "WARN" },
      ]);
    },
  );
});

describe("other producers", () => {
  const unnamed = { assertion: "unique", column: "tag", success: false };

  it("tells checks apart by job or suite, and not by batch", async () => {
    const facets = { great_expectations_meta: { expectation_suite_name: "nightly" } };
    const senders = [["a"], ["b"], ["nightly.1", { facets }], ["nightly.2", { facets }]] as const;
    const prints = [];
    for (const [job, more] of senders) {
      prints.push((await resultsOf(event("COMPLETE", job, [sacks([unnamed])], more)))[0].fingerprint);
    }
    expect(prints.map((print) => prints.indexOf(print))).toEqual([0, 1, 2, 2]);
  });

  it("does not let a warning hide a failure", async () => {
    const inputs = [sacks([{ ...unnamed, severity: "warn" }, unnamed])];
    expect(await resultsOf(event("COMPLETE", "a", inputs))).toMatchObject([{ outcome: "FAIL" }]);
  });

  it.each([
    ["postgres://me:p@ss/w@db:5432/", "postgres://db:5432"],
    ["sqlserver://db;password={a;b};databaseName=dw", "sqlserver://db;databaseName=dw"],
    ["abfss://box@lake", "abfss://box@lake"],
  ])("gives %s the origin %s", async (namespace, origin) => {
    const { run } = await batchOf(event("COMPLETE", "a", [sacks([unnamed], {}, namespace)]));
    expect(run.results).toMatchObject([{ origin }]);
    expect(JSON.stringify(run)).not.toMatch(/ss\/w|a;b/);
  });

  it("skips a row-level pass over no rows", async () => {
    const assertions = [
      { ...unnamed, success: true },
      { assertion: "row_count", success: true },
      { ...unnamed, assertion: "not_null" },
    ];
    const results = await resultsOf(
      event("COMPLETE", "a", [sacks(assertions, { dataQualityMetrics: { rowCount: 0 } })]),
    );
    expect(results.map(({ outcome }) => outcome)).toEqual(["SKIPPED", "PASS", "FAIL"]);
  });

  it("reads the test facet, and warns of what it cannot read or place", async () => {
    const tests = ["pass", "FAIL", "skip", "flaky"].map((status) => ({ name: `is_${status}`, status }));
    const facets = { test: { tests } };
    const { run, warnings } = await batchOf(event("COMPLETE", "a", [sacks([])], { facets }));
    expect(run.results.map(({ outcome }) => outcome)).toEqual(["PASS", "FAIL", "SKIPPED", "ERROR"]);
    expect(warnings).toMatchObject([{ message: expect.stringContaining('"flaky"') }]);
    expect((await batchOf(event("COMPLETE", "a", [], { facets }))).warnings).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining('"is_FAIL" (FAIL) is not recorded') }),
    );
  });
});
