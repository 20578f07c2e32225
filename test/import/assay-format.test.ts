import { describe, expect, it } from "vitest";
import type { ImportOptions } from "../../src/import/format.js";
import { MODIFIED, plan, refusal } from "./fixtures.js";

const runOf = async (name: string, content: unknown, options: Partial<ImportOptions> = {}) =>
  (await plan({ [name]: content }, options))[0]?.run;

const first = {
  asset: "1001",
  check: "not_null",
  outcome: "PASS",
  passed: 9,
  at: "2024-03-01T10:00:00.000Z",
};
const second = { asset: "007", check: "unique" };

describe("Assay's own format", () => {
  it.each([
    ["a.json", [first, second]],
    ["a.jsonl", `${JSON.stringify(first)}\r\n\r\n${JSON.stringify(second)}\r\n`],
    [
      "a.json",
      [
        { Asset: 1001, CHECK: "not_null", outcome: "Passed", passed: "9", at: "2024/03/01 10:00 UTC" },
        second,
      ],
    ],
    [
      "a",
      "- asset: 1001\n  check: not_null\n  outcome: pass\n  passed: 9.0\n  at: 2024-03-01 10:00:00\n- asset: 007\n  check: unique\n",
    ],
  ])("reads a list of results however it is typed (%#)", async (name, content) => {
    const run = await runOf(name, content);
    expect(run).toMatchObject({ at: MODIFIED, results: [first, second] });
    expect(run?.id).toBe((await runOf("b.json", [first, second]))?.id);
  });

  it("makes one run of each run in a file", async () => {
    const batches = await plan({
      "a.json": [
        { id: 1, results: [first] },
        { id: 2, observed: { assets: [{ id: "t", kind: "view" }] } },
      ],
    });
    expect(batches.map(({ run }) => run)).toMatchObject([
      { id: "1" },
      { id: "2", observed: { assets: [{ kind: "VIEW" }] } },
    ]);
  });

  it("makes the time part of the id only where a result needs it", async () => {
    const idsOf = async (results: unknown[]) =>
      new Set(await Promise.all([1, 2].map(async (at) => (await runOf("a", results, { at }))?.id)));
    expect((await idsOf([first])).size).toBe(1);
    expect((await idsOf([second])).size).toBe(2);
  });

  it("applies --asset, --prefix, --source and --time-zone", async () => {
    const results = [
      { check: "a", at: "2024-07-01T12:00" },
      { asset: "sales.t", check: "b" },
      { asset: "x.y.t", check: "c" },
    ];
    expect(
      await runOf("a", results, {
        asset: "t",
        prefix: "dw.public",
        source: "cron",
        timeZone: "Europe/Berlin",
      }),
    ).toMatchObject({
      source: "cron",
      results: [
        { asset: "dw.public.t", at: "2024-07-01T10:00:00.000Z" },
        { asset: "dw.sales.t" },
        { asset: "x.y.t" },
      ],
    });
  });

  it("keeps exceptions only when asked", async () => {
    const results = [{ ...first, exceptions: [{ key: "k", record: { email: "x" } }] }];
    expect((await runOf("a", results))?.results).toEqual([first]);
    expect((await runOf("a", results, { exceptions: true }))?.results).toEqual(results);
  });

  const plain = { asset: "t", attribute: "a", rows: 5 };

  it("keeps frequent values only when asked", async () => {
    const profiles = [{ ...plain, frequentValues: [{ value: "x", count: 2 }] }];
    const [batch] = await plan({ a: profiles });
    expect(batch?.run?.profiles).toEqual([plain]);
    expect(batch?.leftOut).toMatchObject([{ message: "frequent values are kept only with --exceptions" }]);
    expect((await runOf("a", profiles, { exceptions: true }))?.profiles).toEqual(profiles);
  });

  it.each([
    [{ min: "2024-01-01" }, "min: must be a number"],
    [{ min: 2, max: 1 }, "max: must not be less than min"],
    [{ stddev: -1 }, "stddev: must be 0 or more"],
    [{ histogram: [1] }, "histogram: needs min and max"],
    [{ min: 1, max: 2, histogram: [3, 3] }, "histogram: must not add up to more than rows"],
    [{ min: 1, max: 2, histogram: Array(101).fill(0) }, "histogram: must hold at most 100"],
    [{ frequentValues: [{ value: "x", count: 6 }] }, "frequentValues: must not add up"],
    [{ frequentValues: ["x"] }, "must have a value and a count"],
  ])("keeps a profile without a distribution that cannot be read (%#)", async (fields, fault) => {
    const [batch] = await plan({ a: [{ ...plain, ...fields }] }, { exceptions: true });
    expect(batch?.run?.profiles).toEqual([plain]);
    expect(batch?.warnings.map(({ path, message }) => `${path}: ${message}`)).toEqual([
      expect.stringContaining(fault),
    ]);
  });

  it("warns once of an unknown key", async () => {
    const [batch] = await plan({
      a: [
        { ...first, note: 1 },
        { ...second, note: 2 },
      ],
    });
    expect(batch?.run?.results).toEqual([first, second]);
    expect(batch?.warnings.map(({ path }) => path)).toEqual(["a: [0].note"]);
  });

  it.each([
    [
      "a.yaml",
      "id: r\nresults:\n  - asset: t\n    check: c\n    failed: -1\n",
      "a.yaml:5: results[0].failed: must be 0 or more",
    ],
    ["a.jsonl", '{"asset":"t","check":"c","outcome":"pass"}\n{"asset":"t"}', "a.jsonl:2: check: is required"],
    [
      "a.json",
      [{ ...first, at: "03/04/2024" }],
      'a.json: [0].at: "03/04/2024" does not show which part is the day',
    ],
    ["a.json", [{ ...first, passed: "1.000" }], "a.json: [0].passed: must be a whole number"],
    ["a.json", '[{"asset":12345678901234567890,"check":"c"}]', "a.json: [0].asset: must be text"],
    ["a.json", '[\n{"asset": "t", "che', "cut short"],
    ["a.jsonl", '{"asset":"t","check":"c"}\n{"asset":', "a.jsonl:2: ends in the middle"],
    ["a.yaml", "- asset: t\n check: [", "is not valid YAML"],
    ["a.yaml", "- &a {asset: t, check: c, exceptions: [*a]}", "circular"],
    ["a.json", { results: [{ success: true }] }, "a.json: is not in a known format"],
    ["a.yaml", "assets:\n  - id: t\n", "assay apply"],
  ])("refuses %s with the place and the cause (%#)", async (name, content, message) => {
    expect(await refusal(plan({ [name]: content }))).toEqual([expect.stringContaining(message)]);
  });

  it("says what --format wanted of a file of another kind", async () => {
    expect(await refusal(plan({ a: [first] }, { format: "dbt" }))).toEqual([
      expect.stringContaining("manifest.json"),
    ]);
  });

  it("keeps the places of later results after skipping invalid ones", async () => {
    const [batch] = await plan({ a: [{ ...first, passed: -1 }, null, second] }, { skipInvalid: true });
    expect(batch?.run?.results).toEqual([second]);
    expect(batch?.invalid.map(({ path }) => path)).toEqual(["a: [0].passed", "a: [1]"]);
    expect(batch?.locate(["results", 0, "at"])).toBe("a: [2].at");
  });

  const profile = { asset: "t", attribute: "c", rows: 10 };
  const build = { pipeline: "7", key: "1", status: "SUCCEEDED", finishedAt: "2024-03-01T10:00:00.000Z" };
  const typedBuild = { Pipeline: 7, key: 1, status: "success", finished_at: "2024-03-01 10:00" };

  it.each([
    [[{ ...profile, rows: "10" }, typedBuild]],
    [{ Profiles: [profile], pipeline_runs: [typedBuild] }],
  ])("reads profiles and pipeline runs, loose or in a run (%#)", async (content) => {
    expect(await runOf("a", content, { prefix: "dw.public" })).toMatchObject({
      profiles: [{ ...profile, asset: "dw.public.t" }],
      pipelineRuns: [build],
    });
  });

  it("skips bad profiles and pipeline runs by their place in the file", async () => {
    const records = [
      first,
      { ...profile, nulls: 11 },
      { ...build, status: "odd" },
      { ...build, key: "" },
      build,
    ];
    const [batch] = await plan({ a: records }, { skipInvalid: true });
    expect(batch?.run).toMatchObject({ results: [first], profiles: [], pipelineRuns: [build] });
    expect(batch?.invalid.map(({ path }) => path)).toEqual(["a: [2].status", "a: [1].nulls", "a: [3].key"]);
    expect(batch?.locate(["pipelineRuns", 0, "key"])).toBe("a: [4].key");
  });
});
