import { afterAll, afterEach, beforeAll, beforeEach, expect, vi } from "vitest";
import { Alerting } from "../../src/alerts/alerting.js";
import { Channels } from "../../src/alerts/delivery/channels.js";
import { startAssay } from "../support/assay.js";
import { startReceiver } from "../support/receiver.js";

export const SECRET = `whsec_${Buffer.alloc(32, "assay").toString("base64")}`;
export const HOUR = 3_600_000;
const START = Date.parse("2026-03-04T12:00:00Z");

export const ORDERS = { kind: "ASSET", id: "orders" };
export const EVERYTHING = { kind: "ORGANIZATION", id: "organization" };
export const LOW = { id: "low", condition: "SCORE_BELOW", subject: ORDERS, threshold: 90, channel: "hook" };

const ALERT = "ruleId condition subject { id } check { id } message resolvedAt deliveredAt deliveryError";

export const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

export const scoring = (passed, rest = {}) => ({
  asset: "orders",
  attribute: "email",
  check: "not_null",
  passed,
  failed: 100 - passed,
  ...rest,
});

/** One server and receiver for a file, emptied before each test. Only a test moves the clock. */
export function useAlerts(moreChannels = () => "") {
  let runs = 0;
  const loops = [];
  const faults = [];
  const clock = () => world.now;
  const world = {
    now: START,
    clock,
    ago: (hours) => new Date(world.now - hours * HOUR).toISOString(),
    rules: (...alertRules) => world.server.apply({ alertRules }),
    /** Records a run a minute later than the last. */
    send: (facts) => ((world.now += 60_000), world.server.record({ id: `run-${++runs}`, ...facts })),
    evaluate: () => world.server.assay.alerting.evaluator.catchUp(),
    /** Records results, and evaluates the rules. */
    report: async (...results) => (await world.send({ results }), world.evaluate()),
    /** Oldest first. */
    alerts: async () =>
      (await world.server.query(`{ alerts { nodes { ${ALERT} } } }`)).alerts.nodes.reverse(),
    /** Starts a loop, as a server does. */
    start: () => {
      const loop = new Alerting({ ...world.server.assay, clock });
      loops.push(loop);
      loop.start({ fault: (error) => faults.push(error), event: () => {} });
      return loop;
    },
    /** Sends all that waits, and gives the bodies of all messages so far. */
    delivered: async () => {
      const loop = world.start();
      await until(async () =>
        expect(await world.server.dataSource.query("SELECT FROM delivery")).toEqual([]),
      );
      await loop.stop();
      return world.receiver.requests.map(({ json }) => json);
    },
  };

  beforeAll(async () => {
    const { url } = (world.receiver = await startReceiver());
    const withPassword = url.replace("//", "//ana:password@");
    const ASSAY_CHANNELS = `hook=webhook:${url}/hook/s3cret, chat=slack:${url}/chat,other=webhook:${withPassword}/other,${moreChannels()}`;
    world.server = await startAssay({
      clock,
      channels: new Channels({ ASSAY_CHANNELS, ASSAY_WEBHOOK_SECRET: SECRET }),
    });
  });
  beforeEach(() => world.server.reset());
  afterEach(async () => {
    world.receiver.reset();
    for (const loop of loops.splice(0)) await loop.stop();
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await world.server.stop();
    await world.receiver.stop();
  });
  return world;
}
