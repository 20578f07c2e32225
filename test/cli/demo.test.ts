import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { loadDemo } from "../../src/cli/demo/load.js";
import { demoRuns } from "../../src/cli/demo/runs.js";
import { DAY, formatInstant } from "../../src/model/time.js";
import { SCORE_MODELS } from "../../src/model/vocabulary.js";
import { startAssay } from "../support/assay.js";
import { runCli, startCli } from "../support/cli.js";

describe("assay demo", () => {
  it("serves scores from a database of its own, and deletes it afterwards", async () => {
    const folder = mkdtempSync(join(tmpdir(), "assay-demo-test-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const realData = join(folder, "real");

    const env = { TMPDIR: folder, ASSAY_DATA_DIR: realData, DATABASE_URL: "not a database" };
    const demo = startCli(["demo", "--port", "0"], { env });
    try {
      const { stdout } = await runCli(["score", "--url", await demo.url()]);
      expect(stdout).toMatch(/red .* feeds\.carrier_tracking/);
      expect(readdirSync(folder)).toHaveLength(1);
      expect(existsSync(realData)).toBe(false);
    } finally {
      await demo.stop();
    }

    expect((await demo.finished).status).toBe(0);
    expect(readdirSync(folder)).toEqual([]);
  });

  it("stops loading at Ctrl-C, and never says that it is ready", async () => {
    expect(await startCli(["demo", "--port", "0"]).stop()).toMatchObject({ status: 0, stdout: "" });
  });

  it("has the same figures on any day, and none in the future", () => {
    const justAfterMidnight = Date.parse("2026-03-04T00:01:00Z");
    const undated = (value: unknown) => JSON.stringify(value).replace(/\d{4}-\d\d-\d\d/g, "");
    const runs = demoRuns(justAfterMidnight);
    const later = demoRuns(justAfterMidnight + 100.5 * DAY);

    expect(runs.at(-1)?.at).toBe("2026-03-03T02:30:00.000Z");
    expect(undated(later)).toBe(undated(runs));
  });
});

describe("the demo catalog", () => {
  const now = Date.now();
  let assay: Awaited<ReturnType<typeof startAssay>>;
  beforeAll(async () => {
    assay = await startAssay();
    await loadDemo(assay.assay.writer, now);
  });
  afterAll(() => assay.stop());

  it("has a feed that broke four days ago, and a dashboard that suffers from it", async () => {
    const data = await assay.query(
      `query ($before: DateTime, $after: DateTime) {
        feed: asset(id: "feeds.carrier_tracking") { ...Change }
        dashboard: asset(id: "bi.delivery_performance") { ...Change }
      }
      fragment Change on Asset { before: score(asOf: $before) { band } after: score(asOf: $after) { band } }`,
      { before: formatInstant(now - 5 * DAY), after: formatInstant(now - 4 * DAY) },
    );
    expect(data).toEqual({
      feed: { before: { band: "GREEN" }, after: { band: "RED" } },
      dashboard: { before: { band: "GREEN" }, after: { band: "AMBER" } },
    });
  });

  it("is mostly verified, with a stale table, an untested one, a mute and a missed target", async () => {
    const { stdout } = await runCli(["score", "--url", assay.url]);
    expect(stdout).toMatch(
      /^ score +confidence\n.* (green|amber) +8\d% {2}organization {2}\(target 95 missed\)\n/,
    );
    expect(stdout).toMatch(/100.00 unverified +0% .* feeds.supplier_prices .* silent for 11 days/);
    expect(stdout).toMatch(/0% .* sandbox.basket_experiment/);
    expect(stdout).toMatch(/─ category .* is muted/);
    expect(stdout).toContain("1 failing check is muted");
    expect(stdout).toContain("logistics  (domain, target 90 missed)");
    expect(stdout).toContain("sales  (domain, target 95 met)");
  });

  it("scores differently under each model", async () => {
    const fields = SCORE_MODELS.map((model) => `${model}: score(model: ${model}) { value }`);
    const { organization } = (await assay.query(`{ organization { ${fields.join(" ")} } }`)) as {
      organization: Record<string, { value: number }>;
    };
    const scores = Object.values(organization).map(({ value }) => value.toFixed(3));
    expect(new Set(scores).size).toBe(SCORE_MODELS.length);
    expect(Math.min(...scores.map(Number))).toBeGreaterThan(50);
  });

  it("has a failing, a healthy and a slow pipeline", async () => {
    const bands = { "delivery-build": "RED", "shop-replication": "GREEN", "warehouse-build": "AMBER" };
    expect(await assay.query("{ pipelines { nodes { id score { band } } } }")).toEqual({
      pipelines: { nodes: Object.entries(bands).map(([id, band]) => ({ id, score: { band } })) },
    });
  });

  it("has segments, a drift that only profiles show, and a triaged issue with exceptions", async () => {
    const data = await assay.query(`{
      asset(id: "shop.payments") { segments(groupBy: "provider") { nodes { key } } }
      attribute(id: "shop.payments#amount") {
        checks: score { band }
        drift: score(model: DIMENSIONAL, dimension: CONSISTENCY) { band }
      }
      issues(filter: { statuses: [FIXED] }) { nodes { check { id } exceptions(first: 1) { nodes { key } } } }
    }`);
    expect(data).toEqual({
      asset: { segments: { nodes: [{ key: "invoice" }, { key: "wallet" }, { key: "card" }] } },
      attribute: { checks: { band: "GREEN" }, drift: { band: "RED" } },
      issues: {
        nodes: [
          { check: { id: "marts.fct_orders#order_id@unique" }, exceptions: { nodes: [{ key: "480113" }] } },
        ],
      },
    });
  });

  it.each(readdirSync("schema/examples"))("answers the example %s with figures", async (name) => {
    const data = await assay.query(readFileSync(`schema/examples/${name}`, "utf8"), {
      since: new Date(Date.now() - 7 * 86_400_000).toISOString(),
      checks: ["marts.fct_deliveries#delivered_at@not_null"],
    });
    expect(JSON.stringify(data)).toMatch(/":\d/);
  });
});
