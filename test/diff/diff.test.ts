import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { parents, otherNode, source } from "../import/fixtures.js";
import { ask, refusal, startBeside, TOKENS } from "../server/support.js";
import { clientFor, startAssay, tablesOf } from "../support/assay.js";
import { dbtRuns, diffOf, idsIn, recordAll } from "./support.js";

let assay, server, reader;
beforeAll(async () => {
  assay = await startAssay();
  server = await startBeside(assay, { env: TOKENS });
  reader = clientFor(server.url, "read-secret");
});
beforeEach(() => assay.reset());
afterAll(async () => {
  await server.stop();
  await assay.stop();
});

const BRANCH = { schema: "pr_7" };
const id = (model, column, key = "not_null") => `dw.core.${model}#${column}@${key}`;

/** Both builds have the same run ids and times. */
async function compare(production, branch, options = {}) {
  await recordAll(assay, await dbtRuns(production));
  return diffOf(reader, await dbtRuns(branch, { ...BRANCH, ...options }));
}
const orders = (tests) => ({ orders: { tests } });

async function everyRow() {
  const rows = {};
  for (const table of tablesOf(assay.dataSource))
    rows[table] = await assay.dataSource.query(`SELECT row::text FROM ${table} row ORDER BY 1`);
  return rows;
}

describe("a dbt build in another schema", () => {
  const shop = (tests) => ({
    orders: { group: "sales", tests },
    revenue: { from: ["orders"], meta: { owner: "finance" }, tests: { total: "pass" } },
  });
  const PRODUCTION = shop({ broken: "pass", mended: "fail", deleted: "fail", old: "fail" });
  const CHANGED = { ...shop({ broken: "fail", mended: "pass", old: "fail" }), refunds: {} };

  it("is reported as what it changes", async () => {
    const diff = await compare(PRODUCTION, CHANGED, { database: "ci" });
    expect(idsIn(diff)).toEqual({
      newFailures: [id("orders", "broken")],
      fixed: [id("orders", "mended")],
      stillFailing: [id("orders", "old")],
      removedChecks: [id("orders", "deleted")],
      uncheckedAssets: ["dw.core.refunds"],
      downstream: ["dw.core.revenue"],
    });
    expect(diff).toMatchObject({
      checksRun: 7,
      before: { value: 62.5 },
      after: { value: expect.closeTo(200 / 3), confidence: { largestGap: { points: expect.any(Number) } } },
      domains: [
        { id: "sales", before: { value: 25, band: "RED" }, after: { value: expect.closeTo(100 / 3) } },
      ],
      newFailures: [
        {
          label: "not_null on orders.broken",
          before: "PASS",
          after: "FAIL",
          value: 3,
          message: "Got 3 results",
        },
      ],
      removedChecks: [{ wasFailing: true, after: null }],
      downstream: [{ owner: "finance", failures: [id("orders", "broken")], failureCount: 1 }],
    });
    expect(diff.assets[1]).toMatchObject({
      id: "dw.core.refunds",
      before: { value: null, confidence: null },
      after: { confidence: { value: 0, low: true, largestGap: { kind: "UNCHECKED_ASSET" } } },
    });
  });

  it("leaves no trace in any table or cache, and tells no listener", async () => {
    await recordAll(assay, await dbtRuns(PRODUCTION));
    await assay.apply({
      alertRules: [
        { id: "low", condition: "SCORE_BELOW", threshold: 1, subject: { kind: "DOMAIN", id: "sales" } },
      ],
    });
    await assay.assay.alerting.stop();
    const stored = vi.fn();
    assay.assay.writer.onStored(stored);
    const rows = await everyRow();
    await diffOf(assay, await dbtRuns(CHANGED, BRANCH));
    expect(await everyRow()).toEqual(rows);
    expect(stored).not.toHaveBeenCalled();

    // Real writes now take the revisions that the diff used.
    await recordAll(assay, await dbtRuns(shop({ broken: "pass" }), { at: Date.now() }));
    expect(await assay.query("{ assets { nodes { score { value } } } }")).toEqual({
      assets: { nodes: [{ score: { value: 100 } }, { score: { value: 100 } }] },
    });
  });

  it("counts as the newest where production has run since", async () => {
    await recordAll(assay, await dbtRuns(orders({ a: "pass" }), { at: Date.now() }));
    const diff = await diffOf(reader, await dbtRuns(orders({ a: "fail" }), BRANCH));
    expect(diff).toMatchObject({
      before: { value: 100 },
      after: { value: 0 },
      newFailures: [{ id: id("orders", "a") }],
    });
  });

  it("is compared only where it ran, and where its manifest differs", async () => {
    const idle = (tests) => ({ built: false, tests });
    const diff = await compare(
      {
        ran: { tests: { a: "fail", b: "fail" } },
        idle: { tests: { a: "fail" } },
        cut: { tests: { a: "fail" } },
        gone: { tests: { a: "fail" } },
      },
      { ran: { tests: { a: "pass", b: {} } }, idle: idle({ a: {} }), cut: idle({}), fresh: idle({}) },
    );
    expect(diff.assets.map((asset) => asset.name)).toEqual(["cut", "fresh", "gone", "ran"]);
    expect(idsIn(diff)).toEqual({
      fixed: [id("ran", "a")],
      stillFailing: [id("ran", "b")],
      removedChecks: [id("cut", "a"), id("gone", "a"), "dw.core.gone@model_run"],
      uncheckedAssets: ["dw.core.fresh"],
    });
  });

  it("counts no check as run when all were skipped", async () => {
    const diff = await compare(orders({ a: "fail" }), { orders: { built: false, tests: { a: "skipped" } } });
    expect(diff).toMatchObject({
      checksRun: 0,
      fixed: [],
      stillFailing: [{ before: "FAIL", after: "SKIPPED" }],
    });
  });

  it("joins a model with the source that reads its table", async () => {
    const extra = [source("orders", { schema: "core" })];
    const models = (status) => ({ raw: {}, orders: { from: ["raw"], tests: { a: status } } });
    await recordAll(assay, await dbtRuns(models("fail"), { extra }));
    const diff = await diffOf(reader, await dbtRuns(models("pass"), { ...BRANCH, extra }));
    expect(idsIn(diff)).toEqual({ fixed: [id("orders", "a")] });
  });
});

describe("outcomes", () => {
  it("sorts each pair into its list", async () => {
    const statuses = ["pass", "warn", "fail", "error", "skipped"];
    const pairs = statuses.flatMap((before) => statuses.map((after) => [before, after]));
    const side = (index) => Object.fromEntries(pairs.map((pair) => [pair.join("_"), pair[index]]));
    const diff = await compare(orders(side(0)), orders({ ...side(1), added_fail: "fail" }));
    const columns = (list) => diff[list].map((check) => /#(\w+)@/.exec(check.id)[1]).join(" ");
    expect(columns("newFailures")).toBe(
      "added_fail error_fail error_warn fail_error pass_error pass_fail pass_warn skipped_error skipped_fail skipped_warn warn_error warn_fail",
    );
    expect(columns("fixed")).toBe("error_pass fail_pass warn_pass");
    expect(columns("stillFailing")).toBe(
      "error_error error_skipped fail_fail fail_skipped fail_warn warn_skipped warn_warn",
    );
  });

  it("does not blame a branch for a failure that production has since skipped or erred on", async () => {
    await recordAll(assay, await dbtRuns(orders({ a: "fail", b: "fail" })));
    await recordAll(assay, await dbtRuns(orders({ a: "skipped", b: "error" }), { at: Date.now() }));
    const diff = await diffOf(reader, await dbtRuns(orders({ a: "fail", b: "fail" }), BRANCH));
    expect(idsIn(diff)).toEqual({ stillFailing: [id("orders", "a"), id("orders", "b")] });
  });

  it("lists a muted failure as muted", async () => {
    await recordAll(assay, await dbtRuns(orders({ a: "pass" })));
    await assay.assay.writer.muteCheck({
      id: id("orders", "a"),
      until: Date.now() + 3_600_000,
      reason: "known",
    });
    const diff = await diffOf(reader, await dbtRuns(orders({ a: "fail" }), BRANCH));
    expect(diff.newFailures).toMatchObject([{ muted: true }]);
  });
});

describe("edits", () => {
  it("tells a weakened test from a fixed one", async () => {
    const assayMeta = (settings) => ({ meta: { assay: settings } });
    const changes = {
      args: [
        { kind: "accepted_values", args: "__a" },
        { kind: "accepted_values", args: "__a__b" },
      ],
      error_if: [{ config: { error_if: "> 5" } }, { config: { error_if: ">= 100" } }],
      role: [{}, assayMeta({ role: "informational" })],
      severity: [{ config: { severity: "ERROR" } }, { config: { severity: "warn" } }],
      stricter: [
        { config: { error_if: ">5", where: "x", severity: "warn" } },
        { config: { error_if: ">= 2" } },
      ],
      warn_if: [{}, { config: { warn_if: "between 5 and 9" } }],
      weight: [assayMeta({ weight: 5 }), assayMeta({ weight: 2 })],
      where: [{}, { config: { where: "id > 9" } }],
    };
    const side = (index, status) =>
      orders(
        Object.fromEntries(
          Object.entries(changes).map(([column, sides]) => [column, { status, ...sides[index] }]),
        ),
      );
    const diff = await compare(side(0, "fail"), side(1, "pass"));
    expect(diff.fixed.map((check) => check.id)).toEqual([id("orders", "stricter")]);
    expect(diff.removedChecks).toEqual([]);
    expect(
      diff.editedChecks.map(({ before, after, edits }) => [before, after, ...edits.flatMap(Object.values)]),
    ).toEqual(
      [
        ["definition", "accepted_values_orders_args__a", "accepted_values_orders_args__a__b"],
        ["error_if", "> 5", ">= 100"],
        ["role", "SCORED", "INFORMATIONAL"],
        ["severity", "error", "warn"],
        ["warn_if", null, "between 5 and 9"],
        ["weight", "5", "2"],
        ["where", null, "id > 9"],
      ].map((edit) => ["FAIL", "PASS", ...edit]),
    );
  });

  it("finds a singular test's new SQL and a longer freshness limit", async () => {
    const extra = (checksum, count) => [
      otherNode("test.shop.totals", {
        ...parents("model.shop.orders"),
        checksum: { name: "sha256", checksum },
      }),
      source("events", { freshness: { error_after: { count, period: count > 1 ? "hour" : "day" } } }),
    ];
    await recordAll(assay, await dbtRuns(orders({}), { extra: extra("aa", 1) }));
    const diff = await diffOf(reader, await dbtRuns(orders({}), { ...BRANCH, extra: extra("bb", 25) }));
    expect(diff.editedChecks.flatMap(({ edits }) => edits)).toEqual([
      { field: "checksum", before: "aa", after: "bb" },
      { field: "error_after", before: "1 day", after: "25 hour" },
    ]);
  });

  it("finds a lower threshold", async () => {
    const run = (threshold) => ({
      id: "r",
      observed: { assets: [{ id: "t", checks: [{ key: "c", threshold }] }] },
      results: [{ asset: "t", check: "c", passed: 90, failed: 10, exceptions: [{ key: "secret" }] }],
    });
    await assay.record(run(99));
    const diff = await diffOf(reader, [run(80)]);
    expect(idsIn(diff)).toEqual({ editedChecks: ["t@c"] });
    expect(diff.editedChecks).toMatchObject([
      { before: "FAIL", after: "PASS", invalidRecords: 10, totalRecords: 100 },
    ]);
  });
});

describe("origins", () => {
  const scan = (origin, outcomes, asset = "t") => ({
    id: `scan-${origin}`,
    source: `soda:${origin}`,
    results: Object.entries(outcomes).map(([check, outcome]) => ({
      asset,
      check,
      fingerprint: check,
      suite: "s",
      origin,
      outcome,
    })),
  });

  it.each([[[]], [["staging"]]])(
    "lines staging up with production, with ignoreOrigins %j",
    async (ignoreOrigins) => {
      await assay.apply({ settings: { ignoreOrigins } });
      await assay.record(scan("prod", { a: "PASS", b: "FAIL", c: "FAIL" }));
      const runs = [
        scan("staging", { a: "FAIL", b: "PASS" }),
        { ...scan("staging", { a: "FAIL" }, "new"), id: "other" },
      ];
      expect(idsIn(await diffOf(reader, runs))).toEqual({
        newFailures: ["new@a", "t@a"],
        fixed: ["t@b"],
        removedChecks: ["t@c"],
      });
    },
  );

  it("lets no pass at one origin replace a failure at another", async () => {
    await assay.record(scan("prod", { a: "PASS" }));
    const diff = await diffOf(reader, [scan("eu", { a: "FAIL" }), scan("us", { a: "PASS" })]);
    expect(diff.newFailures).toHaveLength(1);
  });
});

describe("a request", () => {
  const DIFF = "qualityDiff(runs: []) { checksRun }";
  const asked = (query, variables) => ask(server.url, query, { token: "read-secret", variables });

  it.each([
    `{ a: ${DIFF} b: ${DIFF} }`,
    `{ ...rest ${DIFF} } fragment rest on Query { organization { id } }`,
  ])("holds one diff and nothing else: %s", async (query) =>
    expect(await asked(query)).toMatchObject(refusal(400, "LIMIT_EXCEEDED", "the only field")),
  );

  it("may hold what is not run", async () => {
    const query = `query ($no: Boolean!) { __typename organization @include(if: $no) { id } ${DIFF} }`;
    expect((await asked(query, { no: false })).data.qualityDiff).toEqual({ checksRun: 0 });
  });

  it("names the run that has a fault, and tries it once", async () => {
    const tried = vi.spyOn(assay.assay.store, "rehearsal");
    const results = ["PASS", "FAIL"].map((outcome) => ({ asset: "t", check: "c", outcome }));
    // Unlike a variable for whole runs, this one lets the query be compiled, and so be run twice.
    const query = `query ($results: [ResultInput!]) { qualityDiff(runs: [{ id: "a" }, { id: "b", results: $results }]) { checksRun } }`;
    await expect(assay.query(query, { results })).rejects.toThrow("runs[1].results[1]");
    expect(tried).toHaveBeenCalledTimes(1);
  });
});
