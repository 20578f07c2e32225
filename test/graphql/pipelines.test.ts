import { describe, expect, it } from "vitest";
import { SCORE_MODELS } from "../../src/model/vocabulary.js";
import { day, useAssay } from "../ingest/helpers.js";
import { allPages, PAGE_INFO } from "./paging.js";
import { nodes } from "./shop.js";

const assay = useAssay();

const minutesFrom = (time, minutes) => new Date(Date.parse(time) + minutes * 60_000).toISOString();

/** A ten-minute run that ends at noon on that day. */
const run = (number, more = {}) => ({
  pipeline: "load",
  key: `day ${number}`,
  status: "SUCCEEDED",
  startedAt: minutesFrom(day(number), -10),
  finishedAt: day(number),
  rowsAffected: 1000,
  ...more,
});
const runsUpTo = (last) => Array.from({ length: last }, (_, index) => run(index + 1));

const record = (id, ...pipelineRuns) =>
  assay.record({ id, at: pipelineRuns.at(-1).finishedAt ?? day(1), pipelineRuns });
const pipeline = async (fields) => (await assay.query(`{ pipeline(id: "load") { ${fields} } }`)).pipeline;
const score = (args = "") => assay.score(`pipeline(id: "load")`, args);

async function signals(asOf) {
  const found = await pipeline(`signals(asOf: "${asOf}") { kind category state value observed baseline }`);
  return Object.fromEntries(found.signals.map((signal) => [signal.kind, signal]));
}

describe("a pipeline", () => {
  it("is found by alias, lists its assets, and is listed by those that it writes", async () => {
    await assay.apply({
      assets: [{ id: "raw" }, { id: "orders" }],
      pipelines: [
        {
          id: "load",
          name: "Load",
          aliases: ["urn:load"],
          profile: "VOLUME_FIRST",
          inputs: ["raw"],
          outputs: ["orders"],
        },
        { id: "backfill", outputs: ["orders"] },
      ],
    });

    expect(
      await assay.query(`{
        pipeline(id: "URN:load") {
          id name aliases profile inputs { nodes { id } } outputs { nodes { id } } score { value status }
        }
        unknown: pipeline(id: "orders") { id }
        pipelines { nodes { id } }
        orders: asset(id: "orders") { pipelines { id } }
        raw: asset(id: "raw") { pipelines { id } }
      }`),
    ).toEqual({
      pipeline: {
        id: "load",
        name: "Load",
        aliases: ["urn:load"],
        profile: "VOLUME_FIRST",
        inputs: nodes("raw"),
        outputs: nodes("orders"),
        score: { value: null, status: "NO_RESULTS" },
      },
      unknown: null,
      pipelines: nodes("backfill", "load"),
      orders: { pipelines: nodes("backfill", "load").nodes },
      raw: { pipelines: [] },
    });
  });

  it("has the same score in every model, and none by dimension", async () => {
    await record("only", run(1, { status: "FAILED" }));

    for (const model of SCORE_MODELS) expect(await score(`model: ${model}`), model).toBeCloseTo(33.33);
    expect(await score("dimension: TIMELINESS")).toBeNull();
  });

  it("is capped after a failed run, until that run is retracted", async () => {
    await assay.apply({ pipelines: [{ id: "load", intervalSeconds: 86_400 }] }, day(1));
    await record("good", run(19));
    await record("bad", run(20, { status: "FAILED" }));
    expect(await score()).toBe(40);

    await assay.query(`mutation { retractRun(id: "bad") { removed } }`);

    expect(await score()).toBe(100);
    expect(await pipeline("runs { nodes { key } }")).toEqual({ runs: { nodes: [{ key: "day 19" }] } });
  });

  it("warms up through run 10, and judges run 11 against those", async () => {
    await record("all", ...runsUpTo(10), run(11, { rowsAffected: 400 }));

    const warming = { state: "WARMING_UP", value: null };
    expect(await signals(day(10))).toMatchObject({
      EXECUTION_STATUS: { category: "RELIABILITY", state: "ACTIVE", value: 100 },
      FRESHNESS: warming,
      EXECUTION_TIME: warming,
      ROWS_AFFECTED: warming,
    });
    expect(await signals(day(11))).toMatchObject({
      FRESHNESS: { state: "ACTIVE", value: 100, observed: 86_400, baseline: 86_400 },
      EXECUTION_TIME: { state: "ACTIVE", value: 100, observed: 600, baseline: 600 },
      ROWS_AFFECTED: { state: "ACTIVE", value: expect.closeTo(50), observed: 400, baseline: 1000 },
    });
    expect(await score(`asOf: "${day(10)}"`)).toBe(100);
    expect(await score(`asOf: "${day(11)}"`)).toBeCloseTo(90);
  });

  it("loses its cached score as it grows late, with no write", async () => {
    await assay.apply({ pipelines: [{ id: "load", intervalSeconds: 6000 }] }, day(1));
    await record("last", run(20));

    for (const [minutes, expected] of [
      [0, 100],
      [120, 100],
      [160, 81.25],
      [180, 71.875],
      [200, 40],
      [900, 40],
    ]) {
      assay.setClock(minutesFrom(day(20), minutes));
      expect(await score(), `${minutes} minutes on`).toBeCloseTo(expected);
    }
  });
});

describe("a pipeline's runs", () => {
  const { startedAt, finishedAt } = run(1);
  const named = { pipeline: "load", key: "day 1" };
  const reports = {
    start: { at: startedAt, pipelineRuns: [{ ...named, status: "RUNNING", startedAt }] },
    end: { at: finishedAt, pipelineRuns: [{ ...named, status: "FAILED", finishedAt, rowsAffected: 7 }] },
    straggler: { at: day(2), pipelineRuns: [{ ...named, status: "RUNNING" }] },
  };
  const RUNS = "runs { totalCount nodes { key status startedAt finishedAt rowsAffected } }";

  it.each(["start end", "end start", "start end straggler", "straggler end start"])(
    "merge from the reports %s",
    async (order) => {
      for (const id of order.split(" ")) await assay.record({ id, ...reports[id] });

      expect((await pipeline(RUNS)).runs).toEqual({
        totalCount: 1,
        nodes: [{ key: "day 1", status: "FAILED", startedAt, finishedAt, rowsAffected: 7 }],
      });
    },
  );

  it("do not count while RUNNING or once CANCELLED", async () => {
    await record(
      "all",
      run(1),
      run(2, { status: "RUNNING", finishedAt: null }),
      run(3, { status: "CANCELLED" }),
    );

    expect(await score()).toBe(100);
    expect((await pipeline(RUNS)).runs.totalCount).toBe(3);
  });

  it("come newest first, in pages, also when some end together", async () => {
    await record("all", ...runsUpTo(4), run(4, { key: "again" }));

    const paged = await allPages(
      1,
      async (paging) => (await pipeline(`runs(${paging}) { nodes { finishedAt } ${PAGE_INFO} }`)).runs,
    );

    expect(paged).toEqual([4, 4, 3, 2, 1].map((number) => ({ finishedAt: day(number) })));
  });
});

describe("a setting out of range", () => {
  const weights = [{ dimension: "ACCURACY", weight: 0.25 }];

  it.each([
    ["pipelines[0].failureWindow", "from 10 to 30", { pipelines: [{ id: "load", failureWindow: 9 }] }],
    ["pipelines[0].failedRunCap", "from 0 to 100", { pipelines: [{ id: "load", failedRunCap: 101 }] }],
    ["settings.maxResultAgeDays", "from 1 to 36500", { settings: { maxResultAgeDays: 0 } }],
    ["settings.dimensional.decayDays", "from 7 to 180", { settings: { dimensional: { decayDays: 181 } } }],
    [
      "assets[0].dimensional.weights[0].weight",
      "from 0 to 2 in steps of 0.1",
      { assets: [{ id: "a", dimensional: { weights } }] },
    ],
    [
      "groups[0].weightModifier",
      "from -10 to 10",
      { groups: [{ kind: "TAG", id: "a", weightModifier: 11 }] },
    ],
  ])("%s is refused with its range", async (path, range, catalog) => {
    expect(await assay.faults(assay.apply(catalog))).toEqual([
      { path, message: expect.stringContaining(range) },
    ]);
  });
});
