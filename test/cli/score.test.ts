import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { ScoreNode } from "../../src/cli/score/tree.js";
import { loadShop } from "../graphql/shop.js";
import { startAssay } from "../support/assay.js";
import { runCli } from "../support/cli.js";

let assay: Awaited<ReturnType<typeof startAssay>>;
beforeAll(async () => void (assay = await startAssay()));
afterAll(() => assay.stop());

const score = (...args: string[]) => runCli(["score", ...args, "--url", assay.url]);
const textOf = async (...args: string[]) => (await score(...args)).stdout;
/** The tree alone, from its heading to the next empty line. */
const linesOf = async (...args: string[]) =>
  /^ score +confidence\n([^]*?)\n\n/m.exec(await textOf(...args))![1]!.split("\n");
const treeOf = async (...args: string[]) => JSON.parse((await score(...args, "--json")).stdout) as ScoreNode;

describe("assay score", () => {
  beforeAll(async () => {
    await loadShop(assay);
    await assay.apply({ groups: [{ kind: "TAG", id: "sales", assets: ["shop.customers"] }] });
  });

  it("prints the organization worst first, folding the attributes that hold no news", async () => {
    expect(await linesOf("--as-of", "2026-03-04")).toEqual([
      " 90.00 green        66%  organization",
      " 90.00 green        50%  ├─ bi.revenue  (from upstream)",
      " 90.00 green        66%  ├─ commerce  (domain)",
      " 80.00 amber        50%  │  ├─ sales  (data product)",
      " 80.00 amber       100%  │  │  ├─ shop.Orders",
      " 60.00 red         100%  │  │  │  ├─ email",
      "                         │  │  │  └─ 1 attribute at 100, 1 unchecked",
      "     -               0%  │  │  └─ shop.refunds  (no checks that count)",
      "100.00 green       100%  │  └─ crm  (domain)",
      "100.00 green       100%  │     └─ shop.customers",
      "     -                -  └─ load  (pipeline, no finished runs yet)",
    ]);
  });

  it("marks what is unverified, in any band and in a fold", async () => {
    const lines = (await linesOf("shop.orders", "--as-of", "2026-03-14")).join("\n");
    expect(lines).toMatch(
      /^ 60.00 red +0% .* not_null {2}\(check, unverified: has been silent for 11 days\)$/m,
    );
    expect(await textOf("--as-of", "2026-03-14")).toContain("1 attribute at 100 (1 unverified), 1 unchecked");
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
    [["orders"], "did you mean shop.Orders?"],
    [["commrce"], "did you mean commerce?"],
    [["shop.orders#emial"], "shop.Orders#email"],
    [["gold", "--kind", "domain"], "try --kind tag"],
    [["--kind", "domain"], "needs an id"],
    [["gold", "--kind", "folder"], "Use one of"],
    [["--depth", "1.5"], "whole number"],
    [["--model", "best"], "rule-average"],
    [["--as-of", "03/04/2026"], "year first"],
    [["--since", "5m"], "must be a span"],
    [["--since", "2026-03-05", "--as-of", "2026-03-03"], "must be before"],
    [["--time-zone", "Mars"], "name of a zone"],
    [["--each"], "needs --fail-under, --min-confidence or --format csv"],
    [["load", "--each", "--format", "csv"], "holds none"],
    [["--json", "--format", "csv"], "cannot be used with"],
  ])("refuses %j", async (args, message) => {
    const { status, stdout, stderr } = await score(...args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toContain(message);
  });

  it("colours by band when the terminal has colour", async () => {
    const { stdout } = await runCli(["score", "shop.orders#email", "--url", assay.url], { colour: true });
    expect(stdout).toContain("\u001b[31m 60.00 red");
    expect(await textOf()).not.toContain("\u001b");
  });

  it("shows the trend, the losses, and the failing monitor that the number leaves out", async () => {
    const text = await textOf("shop.orders", "--as-of", "2026-03-04");
    expect(text).toContain("└─ 1 unchecked attribute: address");
    expect(text).toContain("shop.Orders scores 80.00 as of 2026-03-04 23:59 UTC (weighted model)");
    expect(text).toContain("▁██  3 days, low 50.00, high 80.00");
    expect(text).toContain("1 failing monitor or build is outside this score");
    expect(text).toMatch(/Largest losses.*\n +20\.00 {2}not_null on .*email/);
    expect(await textOf("shop.orders", "--model", "Rule-Average")).not.toContain("outside this score");
  });

  it("reads a plain date as the end of that day in the zone", async () => {
    expect(await treeOf("shop.orders", "--as-of", "2026-03-02")).toMatchObject({ value: 50 });
    expect(
      await treeOf("shop.orders", "--as-of", "2026/03/02", "--time-zone", "America/Los_Angeles"),
    ).toMatchObject({ value: 80, asOf: "2026-03-03T07:59:59.999Z" });
  });

  it("says what changed, and how the score adds up", async () => {
    const text = await textOf("shop.orders", "--as-of", "2026-03-03", "--since", "1d", "--explain");
    expect(text).toMatch(
      /\+30\.00, from 50\.00 to 80\.00; .*\n +\+30\.00 {2}not_null on .*\(0\.00 → 60\.00\)/,
    );
    expect(text).toMatch(/How it adds up\n.*\n +20\.00 +60\.00 .*email/);
    expect(await textOf("--since", "2020-01-01")).toContain("there was no score then");
  });

  it("reports each asset as CSV, worst first", async () => {
    const rows = (await textOf("commerce", "--each", "--format", "CSV")).trimEnd().split("\n");
    expect(rows.map((row) => row.split(",").slice(0, 8).join())).toEqual([
      "kind,id,name,owner,domains,data_products,score,band",
      "ASSET,shop.Orders,Orders,sales-data,commerce,sales,80,AMBER",
      expect.stringContaining("ASSET,shop.customers,Customers"),
      "ASSET,shop.refunds,Refunds,commerce-data,commerce,sales,,",
    ]);
  });
});

describe("assay score on an awkward catalog", () => {
  it("follows every page of assets and attributes", async () => {
    const numbers = Array.from({ length: 250 }, (_, index) => index);
    const wide = { id: "wide", attributes: numbers.map((number) => ({ name: `c${number}` })) };
    await assay.reset();
    await assay.apply({ assets: [...numbers.map((number) => ({ id: `t${number}` })), wide] });

    const { children } = await treeOf();
    expect(children).toHaveLength(251);
    expect(children.at(-1)?.children).toHaveLength(250);
  });

  it("lists pipelines, and finds one by its id", async () => {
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

    expect((await linesOf()).filter((line) => line.includes("(pipeline"))).toEqual([
      " 33.33 red            -  ├─ build  (pipeline)",
      "     -                -  └─ idle  (pipeline, no finished runs yet)",
    ]);
    expect(await linesOf("Build")).toEqual([" 33.33 red            -  build  (pipeline)"]);
    expect(await linesOf("sales")).toHaveLength(1);
  });

  it("keeps a formula in a name from running in a spreadsheet", async () => {
    await assay.reset();
    await assay.apply({ assets: [{ id: "=1+1", name: "a;=2", owner: "@team\nx" }] });
    expect(await textOf("--each", "--format", "csv")).toContain(`ASSET,'=1+1,"a;=2",'@team\\u000ax,`);
  });

  it("keeps control characters in a name away from the terminal", async () => {
    const id = "a\u001b[2J\n\u009b";
    await assay.reset();
    await assay.apply({ assets: [{ id }] });

    expect((await linesOf())[1]).toContain("a\\u001b[2J\\u000a\\u009b");
    expect(await textOf("--min-confidence", "1", "--each")).not.toContain("\u001b");
    expect((await runCli(["gaps", "--url", assay.url])).stdout).toContain("a\\u001b[2J");
    expect((await score("--json")).stdout).not.toContain("\u009b");
    expect((await treeOf()).children[0]?.id).toBe(id);
  });
});
