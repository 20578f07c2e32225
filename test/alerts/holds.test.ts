import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { Writer } from "../../src/ingest/writer.js";
import { runCli } from "../support/cli.js";
import { HOUR, LOW, ORDERS, scoring, useAlerts } from "./support.js";

const world = useAlerts();
const ISSUES = { id: "issues", condition: "ISSUE_OPENED", subject: ORDERS };
const hold = (seconds) =>
  world.server.query(`mutation { holdQualityAlerts(id: "sender", seconds: ${seconds}) }`);

/** Imports one run for each score, with an evaluation straight after every write. */
async function importRuns(flags, ...scores) {
  const folder = await mkdtemp(join(tmpdir(), "assay-holds-"));
  const { recordRun } = Writer.prototype;
  const spy = vi.spyOn(Writer.prototype, "recordRun").mockImplementation(async function (...args) {
    const receipt = await recordRun.apply(this, args);
    await world.evaluate();
    return receipt;
  });
  onTestFinished(() => (spy.mockRestore(), rm(folder, { recursive: true })));
  for (const [index, passed] of scores.entries()) {
    const run = { id: `try-${index}`, at: world.ago(scores.length - index), results: [scoring(passed)] };
    await writeFile(join(folder, `${index}.json`), JSON.stringify(run));
  }
  expect(await runCli(["import", folder, ...flags])).toMatchObject({ status: 0 });
  await world.evaluate();
  return (await world.alerts()).map(({ ruleId }) => ruleId).sort();
}

it.each([
  [[40, 100], []],
  [
    [100, 40],
    ["issues", "low"],
  ],
])("alerts on the end state of the runs %j", async (scores, raised) => {
  await world.rules(LOW, ISSUES);
  await world.evaluate();
  expect(await importRuns(["--url", world.server.url], ...scores)).toEqual(raised);
});

// No second process can open the embedded database.
it.skipIf(!process.env.ASSAY_TEST_DATABASE_URL)(
  "holds a server's alerts from a command that writes to its database",
  async () => {
    await world.rules(LOW, ISSUES);
    await world.evaluate();
    expect(await importRuns(world.server.flags, 40, 100)).toEqual([]);
  },
);

it.each([
  [
    "its sender has died",
    () => world.server.dataSource.query("UPDATE alert_hold SET expires_at = expires_at - 60000"),
  ],
  ["it has been renewed for too long", () => ((world.now += HOUR), hold(60))],
])("ends a hold when %s", async (_, passTime) => {
  await world.rules(LOW);
  await hold(60);
  await world.report(scoring(40));
  expect(await world.alerts()).toEqual([]);
  await passTime();
  await world.evaluate();
  expect(await world.alerts()).toMatchObject([{ ruleId: "low" }]);
});

it("refuses a long hold", async () => {
  await expect(hold(61)).rejects.toThrow("seconds");
});
