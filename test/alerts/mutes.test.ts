import { expect, it } from "vitest";
import { HOUR, LOW, ORDERS, scoring, useAlerts } from "./support.js";

const world = useAlerts();

const ISSUES = { id: "issues", condition: "ISSUE_OPENED", subject: ORDERS, channel: "hook" };
const EMAIL = "orders#email@not_null";

async function mute(id, hours) {
  await world.server.query(
    `mutation { muteCheck(id: "${id}", until: "${world.ago(-hours)}", reason: "known") { id } }`,
  );
  await world.evaluate();
}
const wait = (hours) => ((world.now += hours * HOUR), world.evaluate());
const states = async () => (await world.alerts()).map(({ resolvedAt }) => (resolvedAt ? "ended" : "open"));

it.each([ISSUES, LOW])(
  "$condition ends with a mute, and is raised again when the clock ends that",
  async (rule) => {
    await world.rules(rule);
    await world.report(scoring(10), scoring(100, { attribute: "id" }));
    await mute(EMAIL, 2);
    await world.report(scoring(5));
    await wait(1);
    expect(await states()).toEqual(["ended"]);
    await wait(1);
    expect(await states()).toEqual(["ended", "open"]);
    expect(JSON.stringify((await world.delivered())[1])).toContain("muted");
  },
);

it("raises nothing for a failure that begins and ends within a mute", async () => {
  await world.rules(ISSUES);
  await world.report(scoring(100));
  await mute(EMAIL, 2);
  await world.report(scoring(10));
  await world.report(scoring(100));
  await wait(3);
  expect(await states()).toEqual([]);
});

it("does not take the end of a mute for the effect of a back-fill that arrives with it", async () => {
  await world.rules(ISSUES);
  await world.report(scoring(100));
  await mute(EMAIL, 2);
  await world.report(scoring(10));
  world.now += 3 * HOUR;
  await world.report(scoring(100, { at: world.ago(100) }));
  expect(await states()).toEqual(["open"]);
});

it("holds back an unusual value until the unmute", async () => {
  const rows = (value) => ({ asset: "orders", check: "row_count", outcome: "PASS", value });
  await world.rules({ id: "odd", condition: "VALUE_ANOMALY", subject: ORDERS });
  for (let run = 0; run < 15; run++) await world.send({ results: [rows(100 + (run % 3))] });
  await mute("orders@row_count", 2);
  await world.report(rows(9000));
  expect(await states()).toEqual([]);
  await world.server.query('mutation { unmuteCheck(id: "orders@row_count") { id } }');
  await world.evaluate();
  expect(await states()).toEqual(["open"]);
});
