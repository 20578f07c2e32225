import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { startAssay } from "../support/assay.js";

let assay;
beforeAll(async () => void (assay = await startAssay()));
afterAll(() => assay.stop());
beforeEach(() => assay.reset());

const day = (number) => `2026-03-${String(number).padStart(2, "0")}T02:00:00.000Z`;

const range = (bound, outcome, more = {}) => ({
  ...{ asset: "orders", attribute: "total", check: "range", type: "range", suite: "nightly" },
  ...{ fingerprint: `range<${bound}`, checkAliases: [`range~${bound}`], outcome, ...more },
});
const filled = (more = {}) => ({
  ...range(0, "PASS"),
  check: "not_null",
  type: "not_null",
  fingerprint: "filled",
  checkAliases: [],
  ...more,
});

const send = (number, results, more = {}) =>
  assay.record({ id: `run-${number}`, source: "gx", at: day(number), results, ...more });
const retract = (number) => assay.query(`mutation { retractRun(id: "run-${number}") { removed } }`);
const warningsOf = (receipt) => receipt.warnings.map(({ message }) => message).join("\n");

/** Each check as its key, its state unless it is active, and its outcomes from the oldest on. */
async function checks(id = "orders") {
  const { asset } = await assay.query(`{ asset(id: "${id}") {
    checks(filter: { states: [ACTIVE, RETIRED] }) { nodes { key state results { nodes { outcome } } } } } }`);
  return asset.checks.nodes
    .map(({ key, state, results }) =>
      [
        key,
        ...(state === "ACTIVE" ? [] : [state]),
        ...results.nodes.map(({ outcome }) => outcome).reverse(),
      ].join(" "),
    )
    .sort();
}

const score = async (asOf = null) =>
  (await assay.query(`{ asset(id: "orders") { score(asOf: ${JSON.stringify(asOf)}) { value } } }`)).asset
    .score.value;

const issues = async () =>
  (await assay.query("{ issues { nodes { id status closedAt check { key } } } }")).issues.nodes;
const triage = (id) => assay.query(`mutation { triageIssue(id: "${id}", status: INVESTIGATING) { id } }`);

describe("a fingerprint", () => {
  it("keeps a pass from overwriting another check's failure, and keeps its key", async () => {
    await send(1, [range(10, "FAIL", { suite: "strict" })]);
    await send(2, [range(99, "PASS", { suite: "loose" })]);
    await send(3, [range(99, "PASS", { suite: "loose" }), range(10, "FAIL", { suite: "strict" })]);
    expect(await checks()).toEqual(["range FAIL FAIL", "range_2 PASS PASS"]);
    expect(await assay.query('{ check(id: "orders#total@RANGE~99") { key type } }')).toEqual({
      check: { key: "range_2", type: "range" },
    });
  });

  it("adopts a check that has none, by its most specific key, with its weight and triage", async () => {
    const keyed = (check, outcome) => ({ asset: "orders", attribute: "total", check, outcome });
    await send(1, [keyed("range", "PASS"), keyed("range~10", "FAIL")]);
    await triage((await issues())[0].id);
    await send(2, [range(10, "FAIL"), range(99, "PASS")]);
    expect(await checks()).toEqual(["range PASS PASS", "range~10 FAIL FAIL"]);
    expect(await issues()).toMatchObject([{ status: "INVESTIGATING", closedAt: null }]);

    await send(3, [range(99, "PASS")]);
    expect(await checks()).toContain("range~10 RETIRED FAIL FAIL");
    await send(4, [keyed("range~10", "FAIL")], { source: "csv" });
    expect(await checks()).toContain("range~10 FAIL FAIL FAIL");
  });

  it("corrects the result of a run that is sent again with it", async () => {
    await send(1, [{ asset: "orders", attribute: "total", check: "range", outcome: "FAIL" }]);
    expect(await send(1, [range(10, "WARN")])).toMatchObject({ created: 0, updated: 1 });
    expect(await checks()).toEqual(["range WARN"]);
  });

  it("is required beside an origin", async () => {
    await expect(send(1, [range(10, "FAIL", { fingerprint: null, origin: "prod" })])).rejects.toThrow(
      "needs a fingerprint",
    );
  });
});

describe("a suite", () => {
  it("retires a check that it lacks, says so, and takes it back", async () => {
    await send(1, [filled(), range(10, "FAIL")]);
    expect(warningsOf(await send(2, [filled()]))).toContain("orders#total@range was failing, and is retired");
    expect([await score(day(1)), await score()]).toEqual([50, 100]);
    expect(await issues()).toMatchObject([{ closedAt: day(2) }]);
    await send(3, [filled(), range(10, "FAIL")]);
    expect(await checks()).toEqual(["not_null PASS PASS PASS", "range FAIL FAIL"]);
  });

  it.each([
    ["is partial", [filled()], { partial: true }, "nightly"],
    ["has no name", [filled({ suite: "" })], {}, ""],
    ["shares nothing with its last run", [filled({ fingerprint: "other", attribute: "id" })], {}, "nightly"],
    ["ran at another origin", [filled({ origin: "staging" })], {}, "nightly"],
  ])("retires nothing if it %s", async (_, results, more, suite) => {
    await send(1, [filled({ suite }), range(10, "FAIL", { suite })]);
    await send(2, results, more);
    expect(await checks()).toContain("range FAIL");
  });

  it("retires a check only once every suite that held it lacks it", async () => {
    await send(1, [
      filled(),
      range(10, "FAIL"),
      filled({ suite: "weekly" }),
      range(10, "FAIL", { suite: "weekly" }),
    ]);
    await send(2, [filled()]);
    expect(await checks()).toContain("range FAIL");
    await send(3, [filled({ suite: "weekly" })]);
    expect(await checks()).toContain("range RETIRED FAIL");
  });

  it.each([[[1, 2, 3]], [[3, 2, 1]]])(
    "gives ERROR to what a run with errors lacks, in the order %j",
    async (order) => {
      const users = filled({ asset: "users" });
      for (const number of order) {
        await (number === 1
          ? send(1, [filled(), range(10, "PASS"), users])
          : send(number, [filled()], { errored: true }));
      }
      expect(await checks()).toEqual(["not_null PASS PASS PASS", "range PASS ERROR ERROR"]);
      expect(await checks("users")).toEqual(["not_null PASS ERROR ERROR"]);
      await retract(3);
      expect(await checks("users")).toEqual(["not_null PASS ERROR"]);
      await retract(1);
      expect(await checks()).toEqual(["not_null PASS"]);
      expect(await issues()).toEqual([]);
    },
  );
});

describe("an edit", () => {
  it("makes a nightly bound one check, with its triage", async () => {
    await send(1, [range(1, "FAIL")]);
    await triage((await issues())[0].id);
    for (const number of [2, 3, 4]) {
      expect(warningsOf(await send(number, [range(number % 3, "FAIL")]))).toContain(
        "range was failing, and was edited",
      );
    }
    expect(await checks()).toEqual(["range FAIL FAIL FAIL FAIL"]);
    expect(await issues()).toMatchObject([{ status: "INVESTIGATING", closedAt: null }]);
  });

  it("is undone by a late run, and made again when that is retracted", async () => {
    await send(1, [range(10, "PASS")]);
    await send(3, [range(99, "FAIL")]);
    await triage((await issues())[0].id);
    await send(2, [range(10, "PASS"), range(99, "PASS")]);
    expect(await checks()).toEqual(["range RETIRED PASS PASS", "range_2 PASS FAIL"]);
    expect(await issues()).toMatchObject([{ status: "INVESTIGATING", check: { key: "range_2" } }]);
    await retract(2);
    expect(await checks()).toEqual(["range PASS FAIL"]);
    expect(await issues()).toMatchObject([{ status: "INVESTIGATING", check: { key: "range" } }]);
  });

  it("needs a known id where two checks of a type change", async () => {
    await send(1, [filled(), range(1, "FAIL", { toolId: "a" }), range(2, "WARN", { toolId: "b" })]);
    await send(2, [filled(), range(3, "PASS", { toolId: "b" }), range(4, "FAIL", { toolId: "a" })]);
    expect(await checks()).toEqual(["not_null PASS PASS", "range FAIL FAIL", "range_2 WARN PASS"]);
    await send(3, [filled(), range(5, "PASS", { toolId: "c" }), range(6, "PASS", { toolId: "d" })]);
    expect(await checks()).toHaveLength(5);
  });

  it("is found in a manifest that was written after its results", async () => {
    const manifest = (number, bound) => {
      const attributes = [{ name: "total", checks: [{ key: "range", fingerprint: `range<${bound}` }] }];
      return send(number, [], { complete: true, observed: { assets: [{ id: "orders", attributes }] } });
    };
    await manifest(1, 10);
    await send(2, [range(10, "FAIL", { suite: null })]);
    await manifest(4, 99);
    await send(3, [range(99, "PASS", { suite: null })]);
    expect(await checks()).toEqual(["range FAIL PASS"]);
  });
});

describe("origins", () => {
  const at = (origin, outcome) => range(10, outcome, { origin, suite: null, checkName: "Small totals" });
  const names = async () =>
    (await assay.query("{ checks { nodes { name } } }")).checks.nodes.map(({ name }) => name).sort();

  it("each have a check, until a setting joins them or leaves one out", async () => {
    await send(2, [at("staging", "PASS")]);
    expect(warningsOf(await send(1, [at("prod", "FAIL")]))).toMatch(
      /"prod" and "staging".*sameOrigins.*ignoreOrigins/,
    );
    expect(await names()).toEqual(["Small totals", "Small totals (staging)"]);
    expect(await score()).toBe(50);

    await assay.apply({ settings: { ignoreOrigins: ["Staging"] } });
    expect((await send(3, [at("staging", "PASS")])).warnings).toEqual([]);
    expect([await checks(), await score()]).toEqual([["range FAIL"], 0]);

    await assay.apply({ settings: { ignoreOrigins: [], sameOrigins: [["prod", "staging"]] } });
    expect([await checks(), await score()]).toEqual([["range FAIL PASS PASS"], 100]);
    await assay.apply({ settings: { sameOrigins: null } });
    expect(await score()).toBe(50);
  });

  it("take a result with none for the earliest one's", async () => {
    await send(3, [at(null, "WARN")]);
    await send(2, [at("staging", "PASS")]);
    await send(1, [at("prod", "FAIL")]);
    expect((await checks()).map((text) => text.replace(/^range( \(\w+\))?/, "")).sort()).toEqual([
      " FAIL WARN",
      " PASS",
    ]);
  });
});

describe("batches", () => {
  const month = (batch, outcome, passed, failed, more = {}) =>
    range(10, outcome, { batch, passed, failed, ...more });
  const latest = async () =>
    (await assay.query("{ checks { nodes { results { nodes { at outcome score } } } } }")).checks.nodes[0]
      .results.nodes;

  it("pool over the sendings of a run, and each replaces itself", async () => {
    await send(1, [month("jan", "FAIL", 50, 50), month("mar", "SKIPPED", 0, 0)]);
    await send(1, [month("feb", "PASS", 100, 0, { at: day(2) })]);
    expect(await latest()).toEqual([{ at: day(2), outcome: "FAIL", score: 75 }]);
    expect(await send(1, [month("jan", "FAIL", 50, 50)])).toMatchObject({ created: 0, updated: 0 });
    await send(1, [month("jan", "PASS", 100, 0)]);
    expect(await latest()).toEqual([{ at: day(2), outcome: "PASS", score: 100 }]);
  });

  it("score by the worst outcome if one has no counts", async () => {
    await send(1, [month("jan", "FAIL", 99, 1), month("feb", "ERROR")]);
    expect(await latest()).toMatchObject([{ outcome: "FAIL", score: 0 }]);
  });
});

it("a pass rate is the score under every model that reads rows, and is judged by the threshold", async () => {
  const rated = (passRate) => [{ asset: "orders", attribute: "id", check: "unique", passRate }];
  await assay.record({ id: "a", at: new Date(Date.now() - 60_000).toISOString(), results: rated(80) });
  await assay.record({ id: "b", results: rated(98.5) });
  expect([await checks(), await score(), (await issues()).length]).toEqual([["unique FAIL FAIL"], 98.5, 1]);
  const { asset } = await assay.query('{ asset(id: "orders") { score(model: RULE_AVERAGE) { value } } }');
  expect(asset.score.value).toBe(98.5);
  expect(await assay.dataSource.query("SELECT pass_rate, outcome FROM report_results ORDER BY at")).toEqual([
    { pass_rate: 80, outcome: "FAIL" },
    { pass_rate: 98.5, outcome: "FAIL" },
  ]);
});
