import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { Assay } from "../../src/server/assay.js";
import { startHttp } from "../../src/server/http.js";
import { startAssay } from "../support/assay.js";
import { send } from "./support.js";

let first, second, now;
const clock = () => now;
beforeAll(async () => {
  now = Date.now();
  first = await startAssay({ clock });
  const settings = { log: console.error, host: "127.0.0.1", port: 0, clock };
  second = await startHttp(new Assay(first.database, settings), settings);
});
beforeEach(() => first.reset());
afterAll(async () => {
  await second.stop();
  await first.stop();
});

const table = (name, success = undefined) => ({
  namespace: "postgres://me:hunter2@db",
  name,
  facets: {
    dataQualityAssertions: { assertions: success === undefined ? [] : [{ assertion: "sound", success }] },
  },
});
const event = (minute, rest, runId = "r") => ({
  eventType: "RUNNING",
  eventTime: new Date(Date.UTC(2026, 2, 4, 10, minute)).toISOString(),
  run: { runId },
  job: { namespace: "etl", name: "load" },
  ...rest,
});
async function post(server, body, status = 200) {
  const url = new URL(`/api/v1/lineage${Array.isArray(body) ? "/batch" : ""}`, server.url);
  expect(await send(url, { body })).toMatchObject({ status });
}
async function stored() {
  const { asset, checks } = await first.query(
    '{ asset(id: "out") { upstream { nodes { id } } } checks { nodes { results { nodes { outcome } } } } }',
  );
  return {
    upstream: asset?.upstream.nodes.map(({ id }) => id).sort(),
    outcomes: checks.nodes.flatMap(({ results }) => results.nodes.map(({ outcome }) => outcome)),
  };
}
const states = () => first.dataSource.query("SELECT state FROM run_state");

it("merges a run's events across replicas, and keeps no password", async () => {
  await post(first, event(0, { inputs: [table("in", false)] }));
  await post(second, event(1, { inputs: [table("in", true)] }));
  await post(second, event(2, { outputs: [table("out")] }));
  expect(await stored()).toEqual({ upstream: ["in"], outcomes: ["FAIL"] });
  expect(await states()).toEqual([{ state: expect.not.stringContaining("hunter2") }]);
});

it("loses none of the events that two replicas take at once", async () => {
  const names = [..."abcdefgh"];
  await Promise.all(
    names.map((name, no) => post(no % 2 ? first : second, event(no, { inputs: [table(name)] }))),
  );
  await post(first, event(9, { outputs: [table("out")] }));
  expect((await stored()).upstream).toEqual(names);
});

it("corrects a pass that came in a batch with other runs", async () => {
  await post(first, [event(1, { inputs: [table("in", true)] }), event(9, {}, "other")]);
  await post(second, [event(0, {}, "new"), event(2, { inputs: [table("in", false)] })]);
  expect((await stored()).outcomes).toEqual(["FAIL"]);
});

it("brings back nothing of a retracted run", async () => {
  await post(first, event(0, { inputs: [table("in", false)] }));
  await first.assay.writer.retractRun("openlineage:etl/load:r");
  await post(second, event(1, { outputs: [table("out")] }));
  expect(await stored()).toEqual({ upstream: [], outcomes: [] });
});

it("keeps nothing of a refused write, and forgets a run after a week", async () => {
  const today = now;
  now = Date.UTC(2026, 2, 4, 10);
  await post(first, event(0, {}, "old"));
  await post(first, event(60, { inputs: [table("in", false)] }), 400);
  expect(await states()).toHaveLength(1);
  now = today;
  await post(second, event(61, { outputs: [table("out")] }));
  expect(await stored()).toEqual({ upstream: [], outcomes: [] });
  expect(await states()).toHaveLength(1);
});
