import { describe, expect, test } from "vitest";
import { day, result, useAssay } from "./helpers.js";

const assay = useAssay();
const score = (args) => assay.score('asset(id: "t")', args);
const run = (id, at, ...results) => assay.record({ id, at: day(at), results });
const mutate = async (call) =>
  (await assay.query(`mutation { done: ${call} { removed warnings { path } } }`)).done;

describe("a run", () => {
  test("is safe to repeat, and corrects what it said before", async () => {
    const results = [result("t", "a", 100), result("t", "b", 50)];
    expect(await run("r", 1, ...results)).toMatchObject({ created: 2, updated: 0, unchanged: 0 });
    expect(await run("R", 1, ...results)).toMatchObject({ created: 0, updated: 0, unchanged: 2 });
    expect(await run("r", 1, result("T", "B", 80))).toMatchObject({ created: 0, updated: 1 });
    expect(await score()).toBe(90);
  });

  test("without a time keeps the time at which it was first recorded", async () => {
    await assay.record({ id: "r", results: [result("t", "a", 10)] });
    assay.setClock(day(21));
    expect(await assay.record({ id: "r", results: [result("t", "a", 10)] })).toMatchObject({ unchanged: 1 });
  });

  test("with the later time, then the greater id, stands where runs report the same result", async () => {
    const rival = (value) => result("t", "a", value, { at: day(1) });
    await run("b", 3, rival(30));
    await run("z", 2, rival(20));
    await run("a", 3, rival(10));
    expect(await score()).toBe(30);
    await mutate('retractRun(id: "b")');
    expect(await score()).toBe(10);
    expect(await score(`asOf: "${day(2)}"`)).toBe(10);
  });

  test("that crashed displaces no score, now or in the past", async () => {
    await run("1", 1, result("t", "a", 40));
    await run("2", 2, { asset: "t", check: "a", outcome: "ERROR" });
    await run("3", 3, { asset: "t", check: "a", value: 7 });
    expect([await score(), await score(`asOf: "${day(2)}"`), await score(`asOf: "${day(0)}"`)]).toEqual([
      40,
      40,
      null,
    ]);
    expect(await assay.asset("t", `score(asOf: "${day(2)}") { evidence { erroredChecks } }`)).toMatchObject({
      score: { evidence: { erroredChecks: 1 } },
    });
  });

  test("with faults lists them all and stores nothing", async () => {
    const faults = await assay.faults(
      assay.record({
        id: "r",
        observed: { groups: [{ kind: "DOMAIN", id: "d", parent: "D" }] },
        results: [
          { asset: "t", check: "a", passed: -1 },
          result("t", "b", 1, { at: day(21) }),
          result("t\0", "c", 1),
          result("t", "d", 1),
          result("T", "d", 2),
        ],
      }),
    );
    expect(faults.map(({ path }) => path.replace(/^input\./, "")).sort()).toEqual([
      "observed.groups[0].parent",
      "results[0].passed",
      "results[1].at",
      "results[2].asset",
      "results[4]",
    ]);
    expect(await assay.asset("t", "id")).toBeNull();
  });

  test("is refused when an alias hides two different results with one identity", async () => {
    await assay.apply({ assets: [{ id: "t", aliases: ["other"] }] });
    expect(await assay.faults(run("r", 1, result("t", "a", 1), result("other", "a", 2)))).toHaveLength(1);
    expect(await score()).toBeNull();
  });
});

describe("taking back", () => {
  test("a retracted run leaves no trace, and its id can start afresh", async () => {
    await run("r", 1, result("t", "a", 10), result("t", "b", 10));
    expect(await mutate('retractRun(id: "r")')).toMatchObject({ removed: 2 });
    expect(await mutate('retractRun(id: "r")')).toMatchObject({ removed: 0 });
    expect(await assay.asset("t", "id")).toBeNull();
    await run("r", 2, result("t", "a", 70));
    expect(await assay.asset("t", "score { value } checks { totalCount }")).toEqual({
      score: { value: 70 },
      checks: { totalCount: 1 },
    });
  });

  test("a deleted result lets the one before it stand, not a rival", async () => {
    await run("1", 1, result("t", "a", 60));
    await run("2", 2, result("t", "a", 0));
    await run("3", 2, result("t", "a", 5));
    const deletion = `deleteResult(check: "t@a", at: "${day(2)}")`;
    expect(await mutate(deletion)).toEqual({ removed: 1, warnings: [] });
    expect(await mutate(deletion)).toMatchObject({ removed: 0, warnings: [{}] });
    expect(await score()).toBe(60);
  });
});
