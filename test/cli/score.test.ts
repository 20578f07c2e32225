import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { renderTree } from "../../src/cli/score/render.js";
import type { ScoreNode } from "../../src/cli/score/tree.js";
import { loadShop } from "../graphql/shop.js";
import { startAssay } from "../support/assay.js";
import { runCli } from "../support/cli.js";

let assay: Awaited<ReturnType<typeof startAssay>>;
beforeAll(async () => void (assay = await startAssay()));
afterAll(() => assay.stop());

const score = (...args: string[]) => runCli(["score", ...args, "--url", assay.url]);
const linesOf = async (...args: string[]) => (await score(...args)).stdout.trimEnd().split("\n");
const treeOf = async (...args: string[]) => JSON.parse((await score(...args, "--json")).stdout) as ScoreNode;

describe("assay score", () => {
  beforeAll(async () => {
    await loadShop(assay);
    await assay.apply({ groups: [{ kind: "TAG", id: "sales", assets: ["shop.customers"] }] });
  });

  it("prints the organization down to attributes, with assets that are in no domain", async () => {
    expect(await linesOf()).toEqual([
      " 90.00 green  organization",
      " 90.00 green  ├─ commerce  (domain)",
      "100.00 green  │  ├─ crm  (domain)",
      "100.00 green  │  │  └─ shop.customers",
      "100.00 green  │  │     └─ id",
      " 80.00 amber  │  └─ sales  (data product)",
      " 80.00 amber  │     ├─ shop.Orders",
      "100.00 green  │     │  ├─ id",
      " 60.00 red    │     │  ├─ email",
      "     -        │     │  └─ address  (no checks that count)",
      "     -        │     │     └─ zip  (no checks that count)",
      "     -        │     └─ shop.refunds  (no checks that count)",
      " 90.00 green  ├─ bi.revenue  (from upstream)",
      "     -        └─ load  (pipeline, no finished runs yet)",
    ]);
  });

  it("stops at --depth", async () => {
    expect(await linesOf("--depth", "0")).toHaveLength(1);
    expect(await linesOf("--depth", "1")).toHaveLength(4);
    expect(await linesOf("commerce", "--depth", "2")).toHaveLength(6);
  });

  it.each([
    ["URN:orders", "ASSET", 80, ["id", "email", "address", "freshness"]],
    ["shop.orders#email", "ATTRIBUTE", 60, ["not_null"]],
    ["shop.orders#email@not_null", "CHECK", 60, []],
    ["crm", "DOMAIN", 100, ["Customers"]],
    ["gold", "TAG", 90, ["Customers", "Orders"]],
    ["checkout", "APPLICATION", 80, ["Orders"]],
    ["warehouse", "DATASTORE", 100, ["Customers"]],
    ["contact", "TERM", 60, ["email"]],
    ["organization", "ORGANIZATION", 90, ["Commerce", "Revenue", "load"]],
  ])("finds %s", async (id, kind, value, children) => {
    const tree = await treeOf(id);
    expect(tree).toMatchObject({ kind, value });
    expect(tree.children.map(({ name }) => name)).toEqual(children);
  });

  it("lets --kind settle an id that two things have", async () => {
    expect(await treeOf("sales", "--kind", "Data Product")).toMatchObject({ value: 80 });
    expect(await treeOf("sales", "--kind", "tag")).toMatchObject({ value: 100 });
  });

  it.each([
    [["sales"], "--kind data-product or --kind tag"],
    [["nothing"], 'has the id "nothing"'],
    [["gold", "--kind", "domain"], "try --kind tag"],
    [["--kind", "domain"], "needs an id"],
    [["gold", "--kind", "folder"], "Use one of"],
    [["--depth", "1.5"], "whole number"],
  ])("refuses %j", async (args, message) => {
    const { status, stdout, stderr } = await score(...args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toContain(message);
  });

  it("colours by band when the terminal has colour", async () => {
    const [line] = renderTree(await treeOf("shop.orders#email"), { colour: true });
    expect(line).toContain("\u001b[31m 60.00 red");
  });
});

describe("assay score on an awkward estate", () => {
  it("follows every page of assets and attributes", async () => {
    const numbers = Array.from({ length: 250 }, (_, index) => index);
    const wide = { id: "wide", attributes: numbers.map((number) => ({ name: `c${number}` })) };
    await assay.reset();
    await assay.apply({ assets: [...numbers.map((number) => ({ id: `t${number}` })), wide] });

    const { children } = await treeOf();
    expect(children).toHaveLength(251);
    expect(children.at(-1)?.children).toHaveLength(250);
  });

  it("lists pipelines after the domains and assets, and finds one by its id", async () => {
    await assay.reset();
    await assay.apply({
      assets: [{ id: "t" }],
      groups: [{ kind: "DOMAIN", id: "sales" }],
      pipelines: [{ id: "idle" }],
    });
    await assay.record({
      id: "r",
      pipelineRuns: [{ pipeline: "build", key: "1", status: "FAILED", finishedAt: "2026-03-01T00:00:00Z" }],
    });

    expect((await linesOf()).slice(3)).toEqual([
      " 33.33 red    ├─ build  (pipeline)",
      "     -        └─ idle  (pipeline, no finished runs yet)",
    ]);
    expect(await linesOf("Build")).toEqual([" 33.33 red    build  (pipeline)"]);
    expect(await linesOf("sales")).toHaveLength(1);
  });

  it("keeps control characters in a name away from the terminal", async () => {
    const id = "a\u001b[2J\n\u009b";
    await assay.reset();
    await assay.apply({ assets: [{ id }] });

    expect((await linesOf())[1]).toContain("a\\u001b[2J\\u000a\\u009b");
    expect((await score("--json")).stdout).not.toContain("\u009b");
    expect((await treeOf()).children[0]?.id).toBe(id);
  });
});
