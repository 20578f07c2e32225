import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { loadDemo } from "../../src/cli/demo/load.js";
import { demoRuns } from "../../src/cli/demo/runs.js";
import { DAY, formatInstant } from "../../src/model/time.js";
import { startAssay } from "../support/assay.js";
import { runCli, startCli } from "../support/cli.js";

const EXAMPLES = "schema/examples";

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

  it("has the same figures on any day, and none in the future", () => {
    const justAfterMidnight = Date.parse("2026-03-04T00:01:00Z");
    const runs = demoRuns(justAfterMidnight);
    const later = demoRuns(justAfterMidnight + 100.5 * DAY);

    expect(runs.at(-1)?.at).toBe("2026-03-03T02:30:00.000Z");
    expect(later.map(({ results }) => results)).toEqual(runs.map(({ results }) => results));
  });
});

describe("the demo estate", () => {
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

  it.each(readdirSync(EXAMPLES))("answers the example %s with figures", async (file) => {
    const data = await assay.query(readFileSync(join(EXAMPLES, file), "utf8"));
    expect(JSON.stringify(data)).toMatch(/":\d/);
  });
});
