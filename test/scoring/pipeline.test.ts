import { describe, expect, test } from "vitest";
import { MINUTE } from "../../src/model/time.js";
import { signalsOf } from "../../src/scoring/pipeline/signals.js";
import { catalogOf, NOW } from "./catalog.js";

const HOUR = 60 * MINUTE;
const FAILED = { status: "FAILED" };
const times = (count, run = {}) => Array.from({ length: count }, () => run);

/** Hourly runs of 100 seconds and 1,000 rows, the last of which finishes now. */
const hourly = (runs) =>
  runs.map(({ seconds = 100, ...run }, index) => {
    const finishedAt = NOW - (runs.length - 1 - index) * HOUR;
    return { finishedAt, startedAt: finishedAt - seconds * 1000, rowsAffected: 1000, ...run };
  });

const pipelineWith = (runs, fields = {}) =>
  catalogOf({ pipelines: { p: { runs: hourly(runs), ...fields } } });

function signal(kind, runs, fields = {}, asOf = NOW) {
  const { planner, find } = pipelineWith(runs, fields).plannerFor({ asOf });
  return signalsOf(find("p"), planner.plan.runsOf(find("p"))(), asOf).find((one) => one.kind === kind);
}

describe("reliability", () => {
  test("reads status and outage from the latest run", () => {
    const runs = [FAILED, { platformOutage: true }];
    expect(signal("EXECUTION_STATUS", runs).value).toBe(100);
    expect(signal("PLATFORM_OUTAGE", runs).value).toBe(0);
  });

  test("counts failures within the window, unless the latest run reports a rate", () => {
    const runs = [...times(11, FAILED), ...times(15)];
    expect(signal("FAILURE_RATE", runs)).toMatchObject({ value: 75, observed: 25 });
    expect(signal("FAILURE_RATE", runs, { failureWindow: 10 }).value).toBe(100);
    expect(signal("FAILURE_RATE", [...runs, { failureRate: 2.5 }]).value).toBe(97.5);
  });
});

describe("baselines", () => {
  test.each([
    ["FRESHNESS", 3600],
    ["EXECUTION_TIME", 100],
    ["ROWS_AFFECTED", 1000],
  ])("%s warms up through run 10 and scores run 11", (kind, baseline) => {
    expect(signal(kind, [])).toMatchObject({ state: "WARMING_UP", value: null });
    expect(signal(kind, times(10))).toMatchObject({ state: "WARMING_UP", value: null });
    expect(signal(kind, times(11))).toMatchObject({
      state: "ACTIVE",
      value: 100,
      observed: baseline,
      baseline,
    });
  });

  test.each([
    [0, 100, 0],
    [40, 100, 50],
    [80, 100, 100],
    [120, 100, 100],
    [160, 50, 50],
    [200, 0, 0],
    [900, 0, 0],
  ])("at %d per cent of the median, time scores %d and rows %d", (percent, time, rows) => {
    const runs = [...times(10), { seconds: percent, rowsAffected: percent * 10 }];
    expect(signal("EXECUTION_TIME", runs).value).toBeCloseTo(time, 9);
    expect(signal("ROWS_AFFECTED", runs).value).toBeCloseTo(rows, 9);
  });

  test("need ten successful runs with the figure, and the figure in the latest run", () => {
    const unknown = { rowsAffected: null };
    expect(signal("ROWS_AFFECTED", [...times(9), FAILED, unknown, {}]).state).toBe("WARMING_UP");
    expect(signal("ROWS_AFFECTED", [...times(12), unknown]).state).toBe("WARMING_UP");
    expect(signal("ROWS_AFFECTED", [...times(10), ...times(40, unknown), FAILED]).value).toBe(100);
  });

  test("take the median of the last 30", () => {
    const runs = [...times(40, { rowsAffected: 900 }), ...times(15, { rowsAffected: 1100 }), {}];
    expect(signal("ROWS_AFFECTED", runs).baseline).toBe(1000);
  });

  test("of 0 accept only 0", () => {
    const none = { rowsAffected: 0 };
    expect(signal("ROWS_AFFECTED", times(11, none))).toMatchObject({ state: "ACTIVE", value: 100 });
    expect(signal("ROWS_AFFECTED", [...times(10, none), { rowsAffected: 1 }]).value).toBe(0);
  });

  test("that vary widely are unstable, and still score", () => {
    // Their deviation is 0.49 of the mean as a population, and 0.52 as a sample.
    const runs = [...times(5, { rowsAffected: 510 }), ...times(5, { rowsAffected: 1490 }), {}];
    expect(signal("ROWS_AFFECTED", runs)).toMatchObject({ state: "UNSTABLE", value: 100 });
    expect(signal("ROWS_AFFECTED", runs, { maxVariation: 0.6 }).state).toBe("ACTIVE");
  });
});

describe("freshness", () => {
  const everyHour = { intervalSeconds: 3600 };

  test("judges the longer of the last gap and the wait since", () => {
    expect(signal("FRESHNESS", times(2), { intervalSeconds: 2250 }).value).toBeCloseTo(50, 9);
    expect(signal("FRESHNESS", times(2), everyHour, NOW + 96 * MINUTE).value).toBeCloseTo(50, 9);
  });

  test("learns no interval from runs that finish together", () => {
    expect(signal("FRESHNESS", times(11, { finishedAt: NOW })).state).toBe("WARMING_UP");
  });

  test.each([
    ["once the tolerance is used up", everyHour, 0, NOW + 72 * MINUTE + 1],
    ["once the wait outgrows a long last gap", { intervalSeconds: 2250 }, 0, NOW + HOUR + 1],
    ["at once while it falls", everyHour, 90 * MINUTE, NOW + 90 * MINUTE + 1],
    ["never once it is 0", everyHour, 2 * HOUR, Infinity],
    ["never while it warms up", {}, 0, Infinity],
  ])("makes a score lapse %s", (_, fields, wait, expected) => {
    const { planner, find } = pipelineWith(times(2), fields).plannerFor({ asOf: NOW + wait });
    const lapses = [];
    planner.plan.expiresAt = (at) => lapses.push(at);
    planner.subject(find("p"))();
    expect(lapses).toEqual([expected]);
  });
});

describe("a pipeline", () => {
  test("with one failed run scores its reliability alone, in every model", () => {
    expect(pipelineWith([FAILED]).score("p")).toBeCloseTo(33.33, 2);
    expect(pipelineWith([FAILED]).score("p", { model: "MEASURES" })).toBeCloseTo(33.33, 2);
  });

  test("is capped after a failed run, and the cap is blamed for what it cut", () => {
    const step = pipelineWith(times(2, FAILED), { intervalSeconds: 3600 }).step("p");
    expect(step.value).toBe(40);
    expect(step.inputs.map(({ step, blame }) => [step.of, blame])).toEqual([
      ["RELIABILITY", expect.closeTo(41.67, 2)],
      ["TIMELINESS", 0],
      ["VOLUME", 0],
      ["Cap", expect.closeTo(18.33, 2)],
    ]);
    const uncapped = pipelineWith(times(2, FAILED), { intervalSeconds: 3600, failedRunCap: 100 });
    expect(uncapped.score("p")).toBeCloseTo(58.33, 2);
  });

  test("is capped once freshness is 0", () => {
    const catalog = pipelineWith([{}], { intervalSeconds: 3600 });
    expect(catalog.score("p", { asOf: NOW + 2 * HOUR - 1 })).toBeCloseTo(62.5, 2);
    expect(catalog.score("p", { asOf: NOW + 2 * HOUR })).toBe(40);
  });

  test.each([
    ["BALANCED", 72.5],
    ["RELIABILITY_FIRST", 85],
    ["TIMELINESS_FIRST", 67.5],
    ["VOLUME_FIRST", 45],
  ])("weighs categories of 100, 75 and 0 under %s", (profile, score) => {
    const runs = [...times(10), { seconds: 160, rowsAffected: 0 }];
    expect(pipelineWith(runs, { profile }).score("p")).toBeCloseTo(score, 9);
  });

  test("says why it has no score", () => {
    expect(pipelineWith([]).step("p").status).toBe("NO_RESULTS");
    expect(pipelineWith([{}], { removed: true }).step("p").status).toBe("NOT_SCORABLE");
    expect(pipelineWith([{}]).step("p", { dimension: "TIMELINESS" }).status).toBe("NOT_SCORABLE");
  });
});
