import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { startAssay } from "../support/assay.js";
import { runCli } from "../support/cli.js";

let assay;
beforeAll(async () => void (assay = await startAssay()));
afterAll(() => assay.stop());
beforeEach(() => assay.reset());

const day = (number) => `2026-03-${String(number).padStart(2, "0")}T02:00:00.000Z`;
const result = (asset, outcome, more = {}) => ({
  asset,
  attribute: "id",
  check: "not_null",
  outcome,
  ...more,
});
const send = (number, results, more = {}) =>
  assay.record({ id: `run-${number}`, at: day(number), results, ...more });
const rename = (...args) => runCli(["rename", ...args, "--url", assay.url]);
const ids = async () => (await assay.query("{ assets { nodes { id } } }")).assets.nodes.map(({ id }) => id);
const triageFirst = async () => {
  const [{ id }] = (await assay.query("{ issues { nodes { id } } }")).issues.nodes;
  await assay.query(`mutation { triageIssue(id: "${id}", status: INVESTIGATING, note: "late load") { id } }`);
  return id;
};

const everything = async (id) =>
  (
    await assay.query(`{ asset(id: "${id}") {
      owner score { value } early: score(asOf: "${day(1)}") { value }
      groups { id } upstream { nodes { id } } downstream { nodes { id } }
      attributes { nodes { name weight } }
      issues { nodes { status note openedAt closedAt } }
      checks { nodes { key weight results { nodes { at outcome } } } } } }`)
  ).asset;

describe("assay rename", () => {
  beforeEach(async () => {
    await assay.apply(
      {
        assets: [
          { id: "orders", owner: "sales", upstream: ["raw"], attributes: [{ name: "id", weight: 300 }] },
          { id: "board", upstream: ["orders"] },
          { id: "raw" },
        ],
        groups: [
          { kind: "DOMAIN", id: "sales", assets: ["orders"] },
          { kind: "TERM", id: "key", attributes: ["orders#id"] },
        ],
        alertRules: [
          { id: "low", condition: "SCORE_BELOW", threshold: 90, subject: { kind: "ASSET", id: "orders" } },
        ],
      },
      day(1),
    );
    await send(1, [result("orders", "FAIL"), result("orders", "PASS", { attribute: "email" })]);
  });

  it("keeps history, triage, groups and alert rules, under both ids", async () => {
    const issue = await triageFirst();
    const before = await everything("orders");
    expect(await rename("orders", "fct_orders", "--dry-run")).toMatchObject({ status: 0 });
    expect(await ids()).toContain("orders");

    expect((await rename("orders", "fct_orders")).stdout).toContain("orders is renamed to fct_orders");
    expect([await everything("orders"), await everything("fct_orders")]).toEqual([before, before]);
    await assay.record({ id: "today", results: [result("orders", "FAIL")] });
    await assay.assay.alerting.evaluator.catchUp();
    expect(
      await assay.query(`{ asset(id: "orders") { id aliases } issue(id: "${issue}") { status }
        alerts { nodes { subject { id } } } auditLog(first: 1) { nodes { action before after } } }`),
    ).toEqual({
      asset: { id: "fct_orders", aliases: ["orders"] },
      issue: { status: "INVESTIGATING" },
      alerts: { nodes: [{ subject: { id: "fct_orders" } }] },
      auditLog: { nodes: [{ action: "RENAMED", before: { id: "orders" }, after: { id: "fct_orders" } }] },
    });
  });

  it("gives the old id to a new asset that is declared beside it, but not that id's past", async () => {
    await rename("orders", "old_orders");
    await assay.apply({ assets: [{ id: "orders" }, { id: "old_orders" }] });
    await send(2, [result("orders", "WARN")]);
    await assay.record({ id: "today", results: [result("orders", "PASS")] });
    expect((await everything("orders")).checks.nodes[0].results.nodes).toMatchObject([{ outcome: "PASS" }]);
    expect((await everything("old_orders")).score.value).toBe(62.5);
  });

  it("renames an attribute, a group and a pipeline", async () => {
    await assay.apply({ pipelines: [{ id: "load" }] });
    for (const [old, to] of [
      ["orders#id", "order_id"],
      ["orders#email", "orders#mail"],
      ["sales", "revenue"],
      ["load", "ingest"],
    ]) {
      expect(await rename(old, to)).toMatchObject({ status: 0 });
    }
    await send(2, [result("orders", "PASS")]);
    expect(
      await assay.query(`{ check(id: "orders#id@not_null") { id results { totalCount } attribute { weight } }
        domain(id: "sales") { id score { value } } pipeline(id: "load") { id } }`),
    ).toEqual({
      check: {
        id: "orders#order_id@not_null",
        results: { totalCount: 2 },
        attribute: { weight: 300 },
      },
      domain: { id: "revenue", score: { value: 100 } },
      pipeline: { id: "ingest" },
    });
  });

  it.each([
    [["ordrs", "x"], "did you mean orders"],
    [["orders#id", "email"], "only assets can be merged"],
    [["orders#id", "raw#id"], "must be a new name"],
    [["orders#id@not_null", "x"], "only an asset, an attribute"],
    [["orders", " "], "must not be blank"],
  ])("refuses %j", async (args, message) => {
    expect(await rename(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  it("merges into an asset that exists, whose declared values stand", async () => {
    await triageFirst();
    await assay.apply(
      { assets: [{ id: "fct_orders", owner: "finance", attributes: [{ name: "total" }] }] },
      day(2),
    );
    await send(2, [
      result("fct_orders", "FAIL", { attribute: "ID" }),
      result("orders", "PASS", { attribute: "id" }),
    ]);
    expect((await rename("orders", "fct_orders")).stdout).toContain("merged into fct_orders");

    expect(await ids()).toEqual(["board", "fct_orders", "raw"]);
    const merged = await everything("orders");
    expect(merged).toEqual(await everything("fct_orders"));
    expect(merged).toMatchObject({
      ...{
        owner: "finance",
        score: { value: 25 },
        early: { value: 25 },
        groups: [{ id: "sales" }],
      },
      ...{ upstream: { nodes: [{ id: "raw" }] }, downstream: { nodes: [{ id: "board" }] } },
      issues: { nodes: [{ note: "late load", openedAt: day(1), closedAt: null }] },
    });
    expect(await assay.query('{ group(kind: TERM, id: "key") { score { value } } }')).toEqual({
      group: { score: { value: 0 } },
    });
    await assay.query('mutation { retractRun(id: "run-1") { removed } }');
    expect((await everything("orders")).checks.nodes).toMatchObject([
      { results: { nodes: [{ at: day(2) }] } },
    ]);
  });
});

describe("a manifest", () => {
  /** `models` gives each node's relation. A test's id holds its model's name, as in dbt. */
  const build = (number, models, outcome = "PASS", more = {}) => {
    const nodes = Object.entries({ users: "dw.users", items: "dw.items", ...models });
    const assets = nodes.map(([node, id]) => ({
      id,
      toolId: `model.${node}`,
      attributes: [
        {
          name: node.includes("orders") ? "id" : node,
          checks: [{ key: "not_null", fingerprint: `test.${node}` }],
        },
      ],
    }));
    const results = nodes
      .filter(([node]) => node.includes("orders"))
      .map(([node, id]) => result(id, outcome, { fingerprint: `test.${node}` }));
    return send(number, results, { source: "dbt", complete: true, observed: { assets }, ...more });
  };
  const outcomes = async (id) =>
    (await everything(id)).checks.nodes.map(({ results }) => results.nodes.map(({ outcome }) => outcome));
  const retract = (number) => assay.query(`mutation { retractRun(id: "run-${number}") { removed } }`);

  it.each([[[1, 2]], [[2, 1]]])(
    "renames a node that moves, in the order %j, until it is retracted",
    async (order) => {
      for (const number of order)
        await build(
          number,
          { orders: number === 1 ? "dw.orders" : "dw.sales" },
          number === 1 ? "FAIL" : "PASS",
        );
      expect(await ids()).toEqual(["dw.items", "dw.sales", "dw.users"]);
      expect(await outcomes("dw.orders")).toEqual([["PASS", "FAIL"]]);
      await retract(2);
      expect(await ids()).toEqual(["dw.items", "dw.orders", "dw.users"]);
      expect(await everything("dw.sales")).toBeNull();
    },
  );

  it("renames an asset that was stored with no tool id", async () => {
    const assets = [{ id: "dw.orders", aliases: ["model.orders"] }, { id: "dw.users" }, { id: "dw.items" }];
    await send(1, [result("dw.orders", "FAIL")], { source: "dbt", complete: true, observed: { assets } });
    await build(2, { orders: "dw.sales" });
    expect([await ids(), await outcomes("dw.orders")]).toEqual([
      ["dw.items", "dw.sales", "dw.users"],
      [["PASS", "FAIL"]],
    ]);
    await retract(2);
    expect(await ids()).toContain("dw.orders");
  });

  it("lets a new node take the old id", async () => {
    await build(1, { orders: "dw.orders" }, "FAIL");
    await build(2, { orders: "dw.sales" }, "FAIL");
    await build(3, { orders: "dw.sales", new_orders: "dw.orders" });
    expect([await outcomes("dw.sales"), await outcomes("dw.orders")]).toEqual([
      [["PASS", "FAIL", "FAIL"]],
      [["PASS"]],
    ]);
  });

  it("moves nothing when versions swap names", async () => {
    await build(1, { orders_v1: "dw.orders", orders_v2: "dw.orders_v2" }, "FAIL");
    await build(2, { orders_v1: "dw.orders_v1", orders_v2: "dw.orders" });
    expect([await outcomes("dw.orders"), await outcomes("dw.orders_v1")]).toEqual([
      [["PASS", "FAIL"]],
      [["PASS"]],
    ]);
  });

  it("is refused if it would move most models, unless it is forced", async () => {
    const dev = { orders: "dev.orders", users: "dev.users" };
    await build(1, { orders: "dw.orders" });
    await expect(build(2, dev)).rejects.toThrow("would move 2 of the 3 models");
    await build(2, dev, "PASS", { force: true });
    await expect(build(3, { orders: "dw.orders" })).rejects.toThrow("would move 2 of the 3 models");
  });

  it("leaves one check with one history once a replaced table is merged", async () => {
    await build(1, { orders: "dw.orders" }, "FAIL");
    const checks = [{ key: "not_null", weight: 200 }];
    await assay.apply(
      {
        assets: [{ id: "dw.orders", attributes: [{ name: "id", checks }] }],
        groups: [{ kind: "DOMAIN", id: "sales", assets: ["dw.orders"] }],
      },
      day(1),
    );
    const { warnings } = await build(2, { fct_orders: "dw.fct_orders" }, "FAIL");
    expect(warnings.map(({ message }) => message).join("\n")).toContain(
      "dw.orders#id@not_null was failing, and is retired",
    );

    await rename("dw.orders", "dw.fct_orders");
    await build(3, { fct_orders: "dw.fct_orders" });
    expect(await everything("dw.orders")).toMatchObject({
      groups: [{ id: "sales" }],
      checks: { nodes: [{ key: "not_null", weight: 200, results: { nodes: [{}, {}, {}] } }] },
      issues: { nodes: [{ openedAt: day(1), closedAt: day(3) }] },
    });
  });

  it("prints the rename for a table that is replaced by one with the same columns", async () => {
    await build(1, { orders: "dw.orders" });
    await assay.apply({ groups: [{ kind: "DOMAIN", id: "sales", assets: ["dw.orders"] }] });
    const { warnings } = await build(2, { fct_orders: "dw.fct orders" });
    expect(warnings.map(({ message }) => message)).toEqual([
      "dw.orders is removed, and no longer counts in domain sales",
      expect.stringContaining("assay rename dw.orders 'dw.fct orders'"),
    ]);
  });
});
