import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { genericTest, manifest, model, parents, result, runResults } from "../import/fixtures.js";
import { useWorkspace } from "../import/workspace.js";
import { runCli } from "../support/cli.js";

const { cli, folder, query } = useWorkspace();

const minutesAgo = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();
const PRODUCTION = {
  "orders.id": "pass",
  "customers.email": "fail",
  "payments.method": "fail",
  "products.sku": "fail",
};

/** A dbt target folder with one `not_null` test for each entry of `tests`. A null status is a test that was not selected. */
function target(schema, tests, { models = [], config = {} } = {}) {
  const at = minutesAgo(schema === "core" ? 20 : 10);
  const nodes = Object.entries(tests).map(([place, status]) => {
    const [table, column] = place.split(".");
    return [
      genericTest("not_null", table, column, { config: { severity: "ERROR", ...config[place] } }),
      status,
    ];
  });
  const tables = [
    ...["orders", "customers", "payments", "products", ...models].map((name) =>
      model(name, { schema, meta: { domain: "sales" } }),
    ),
    model("revenue", { schema, meta: { owner: "finance-data" }, ...parents("model.shop.orders") }),
  ];
  const results = runResults(
    nodes.filter(([, status]) => status).map(([node, status]) => result(node, status)),
  );
  const stamp = { generated_at: at, invocation_id: schema };
  return folder({
    "manifest.json": manifest([...tables, ...nodes.map(([node]) => node)], stamp),
    "run_results.json": { ...results, metadata: { ...results.metadata, ...stamp } },
  });
}

const production = () => target("core", PRODUCTION);
const branch = (changes, options = {}) => target("pr_7", { ...PRODUCTION, ...changes }, options);
const fourChanges = () =>
  target(
    "pr_7",
    { "orders.id": "fail", "customers.email": "pass", "products.sku": "fail" },
    { models: ["refunds"] },
  );
const stored = () =>
  query("{ runs { totalCount } auditLog { totalCount } organization { score { value } } }");

async function diff(path, ...flags) {
  const { status, stdout } = await cli(["diff", path, "--json", ...flags]);
  const report = JSON.parse(stdout);
  return { status, reasons: report.failures.map(({ reason }) => reason), ...report };
}

const rows = (results) => folder({ "results.json": results });
const row = (asset, outcome, fields = {}) => ({
  asset,
  check: "unique",
  outcome,
  at: minutesAgo(5),
  ...fields,
});

describe("assay diff on a dbt branch", () => {
  it("reports exactly its four changes, against a server and against files, and stores nothing", async () => {
    const [base, path, unused] = [production(), fourChanges(), join(folder({}), "data")];
    await cli(["import", base]);
    const before = await stored();
    const env = { DATABASE_URL: "not an address", ASSAY_URL: "not an address", ASSAY_DATA_DIR: unused };
    const answers = [
      await cli(["diff", path, "--json"]),
      await runCli(["diff", path, "--base", base, "--json"], { env }),
    ];

    for (const { status, stdout } of answers) {
      expect(status).toBe(1);
      expect(JSON.parse(stdout)).toMatchObject({
        passed: false,
        before: { value: 25 },
        after: { value: expect.closeTo(100 / 3) },
        failures: [{ reason: "FAIL" }, { reason: "REMOVED" }],
        newFailures: [{ id: "dw.core.orders#id@not_null" }],
        fixed: [{ id: "dw.core.customers#email@not_null" }],
        stillFailing: [{ id: "dw.core.products#sku@not_null" }],
        removedChecks: [{ id: "dw.core.payments#method@not_null" }],
        editedChecks: [],
        uncheckedAssets: [{ id: "dw.core.refunds" }],
        downstream: [{ id: "dw.core.revenue", owner: "finance-data" }],
      });
    }
    expect(answers.map(({ stdout }) => stdout.includes("behind production"))).toEqual([true, false]);
    expect(await stored()).toEqual(before);
    expect(existsSync(unused)).toBe(false);
  });

  it.each([
    ["old faults", {}, {}, [], []],
    ["a partial build", { "customers.email": null, "payments.method": null }, {}, [], []],
    ["a new error", { "customers.email": "error" }, {}, [], ["ERROR"]],
    ["a new warning", { "orders.note": "warn" }, {}, [], []],
    ["a new warning, when asked", { "orders.note": "warn" }, {}, ["--fail-on", "warn"], ["WARN"]],
    [
      "a pass after a filter",
      { "products.sku": "pass" },
      { "products.sku": { where: "id < 2" } },
      [],
      ["EDITED"],
    ],
    [
      "a failure lowered to a warning",
      { "products.sku": "warn" },
      { "products.sku": { severity: "warn" } },
      [],
      ["EDITED"],
    ],
    [
      "a break behind a lower severity",
      { "orders.id": "warn" },
      { "orders.id": { severity: "warn" } },
      [],
      ["FAIL"],
    ],
    [
      "a break made informational",
      { "orders.id": "fail" },
      { "orders.id": { meta: { assay: { role: "informational" } } } },
      [],
      ["FAIL"],
    ],
    ["an edit to a passing check", {}, { "orders.id": { where: "id < 2" } }, [], []],
    ["a drop at the bound", { "orders.id": "fail" }, {}, ["--fail-on", "none", "--max-drop", "25"], []],
    [
      "a drop past the bound",
      { "orders.id": "fail" },
      {},
      ["--fail-on", "none", "--max-drop", "24.9"],
      ["SCORE_DROP"],
    ],
  ])("judges %s", async (_, changes, config, flags, reasons) => {
    await cli(["import", production()]);
    expect(await diff(branch(changes, { config }), ...flags)).toMatchObject({
      status: reasons.length > 0 ? 1 : 0,
      reasons,
    });
  });

  it("takes --fail-on in place of the default, and says what that lets through", async () => {
    await cli(["import", production()]);
    expect((await diff(fourChanges(), "--fail-on", "removed", "--fail-on", "unchecked")).reasons).toEqual([
      "REMOVED",
      "UNCHECKED",
    ]);
    expect(await cli(["diff", fourChanges(), "--fail-on", "error"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(
        "allowing 1 new failure, 1 failing check removed, 1 new asset with no check",
      ),
    });
  });

  it("lets a muted check fail nothing", async () => {
    await cli(["import", production()]);
    for (const check of ["dw.core.orders#id@not_null", "dw.core.payments#method@not_null"]) {
      await cli(["mute", check, "--until", minutesAgo(-60), "--reason", "known"]);
    }
    expect(await diff(fourChanges())).toMatchObject({
      status: 0,
      newFailures: [{ muted: true }],
      removedChecks: [{ muted: true }],
    });
  });

  it.each([null, "skipped", "error"])("fails when nothing ran: every test is %s", async (status) => {
    await cli(["import", production()]);
    const path = branch(Object.fromEntries(Object.keys(PRODUCTION).map((place) => [place, status])));
    expect(await diff(path, "--fail-on", "fail")).toMatchObject({ status: 1, reasons: ["NOTHING_RAN"] });
    expect((await diff(path, "--fail-on", "fail", "--allow-empty")).status).toBe(0);
  });
});

describe("assay diff on other results", () => {
  it("lines them up with --map-prefix, and says when nothing lines up", async () => {
    await cli(["import", rows([row("dw.sales.orders", "FAIL")])]);
    const path = rows([row("dw.pr.orders", "FAIL")]);
    expect(await diff(path)).toMatchObject({
      status: 1,
      cautions: [expect.stringContaining("--map-prefix")],
    });
    expect(await diff(path, "--map-prefix", "dw.pr=dw.sales", "--input-format", "assay")).toMatchObject({
      status: 0,
      cautions: [],
    });
  });

  it("does not let one file cover for another in which nothing ran", async () => {
    await cli(["import", production()]);
    const { failures } = await diff(branch({}), rows([row("events", "SKIPPED")]));
    expect(failures).toEqual([{ reason: "NOTHING_RAN", id: expect.stringContaining("results.json") }]);
  });

  it("names the record that the server refuses, or skips it and says so", async () => {
    await cli(["import", rows([row("orders", "PASS")])]);
    const path = rows([row("orders", "PASS"), row("events", "FAIL", { at: "2999-01-01T00:00:00Z" })]);
    expect(await cli(["diff", path])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/results\.json.*\[1\]\.at/),
    });
    expect(await diff(path, "--skip-invalid")).toMatchObject({
      status: 0,
      warnings: [expect.stringContaining("skipped as invalid")],
    });
  });

  it("refuses to compare with nothing, or with two things", async () => {
    const [path, empty] = [branch({}), folder({})];
    const refusals = [
      [await cli(["diff", path]), "the database is empty"],
      [await runCli(["diff", path, "--data-dir", join(empty, ".assay")]), "there is no database here"],
      [await runCli(["diff", path, "--base", join(production(), "manifest.json")]), "holds no results"],
      [await cli(["diff", path, "--base", path]), "give only one of --base"],
      [await runCli(["diff", "-", "--base", "-"]), "only one side"],
    ];
    for (const [answer, words] of refusals)
      expect(answer).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
    expect(readdirSync(empty)).toEqual([]);
  });
});

describe("the report of assay diff", () => {
  const report = async (path, format) => (await cli(["diff", path, "--format", format])).stdout;

  it("marks what fails the gate in every format", async () => {
    await cli(["import", production()]);
    const path = fourChanges();
    const text = await report(path, "text");
    expect(text.match(/✗ \S+/g)).toEqual([
      "✗ dw.core.orders#id@not_null",
      "✗ dw.core.payments#method@not_null",
    ]);
    expect(text).toMatch(/\nGate failed: 1 new failure, 1 failing check removed\n$/);
    expect(await report(path, "markdown")).toMatch(
      /^## ❌ Data quality failed: 1 new failure, 1 failing check removed\n/,
    );
    const junit = await report(path, "junit");
    expect(junit).toContain('tests="6" failures="2" errors="0" skipped="2"');
    expect([...junit.matchAll(/name="(\S+)" time="0">\s+<failure/g)].map(([, name]) => name)).toEqual([
      "dw.core.orders#id@not_null",
      "dw.core.payments#method@not_null",
    ]);
  });

  it("never shows an unverified score as green", async () => {
    await cli([
      "import",
      rows([
        row("orders", "PASS"),
        row("orders", "ERROR", { check: "range" }),
        row("orders", "ERROR", { check: "pattern" }),
      ]),
    ]);
    const markdown = await report(rows([row("orders", "PASS")]), "markdown");
    expect(markdown).toMatch(/^## ⚠️ Data quality passed, unverified[^]*100\.00 \| \d+% unverified/);
    expect(markdown).not.toMatch(/🟢|✅/u);
  });

  it("keeps names and messages as text", async () => {
    await cli(["import", production()]);
    const path = rows([
      row("a|b `x` <b> [l](u) &", "FAIL", { message: "@team #12 </details>\n# hi \u001b[2J\uffff" }),
    ]);
    const markdown = await report(path, "markdown");
    expect(markdown).toContain("| `` a\\|b `x` <b> [l](u) & `` |");
    expect(markdown.replace(/(`+).*?\1/g, "")).not.toMatch(/@|#12|<b>|\[l]|# hi/);
    expect(await report(path, "junit")).not.toMatch(/<b>|<\/details|&(?!#\d+;)|\uffff/);
    for (const format of ["text", "markdown", "junit"])
      expect(await report(path, format)).not.toContain("\u001b");
  });

  it("fits a comment whatever the project, and says what it left out", async () => {
    await cli(["import", production()]);
    const many = Array.from({ length: 120 }, (_, index) =>
      row(`${"表".repeat(150)}${index}`, "FAIL", { message: "語".repeat(900) }),
    );
    const markdown = await report(rows(many), "markdown");
    expect(Buffer.byteLength(markdown)).toBeLessThan(65_536);
    const [, list, left] = /New failures \(120\)([^]*?)(\d+) more left out/.exec(markdown);
    expect(list.match(/^- /gm).length + Number(left)).toBe(120);
  });
});
