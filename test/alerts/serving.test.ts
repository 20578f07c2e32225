import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { clientFor } from "../support/assay.js";
import { runCli, spawnServer, startCli } from "../support/cli.js";
import { newDatabase } from "../support/database.js";
import { startReceiver } from "../support/receiver.js";
import { scoring, until } from "./support.js";

const RULES = `
alertRules:
  - { id: low, condition: score below, subject: { kind: asset, id: orders }, threshold: 90, channel: hook }
`;

let database, receiver, env;
beforeAll(async () => {
  [database, receiver] = await Promise.all([newDatabase(), startReceiver()]);
  env = { ASSAY_CHANNELS: `hook=webhook:${receiver.url}/s3cret` };
});
afterEach(() => receiver.reset());
afterAll(() => Promise.all([database.drop(), receiver.stop()]));

it("catches up on writes made with no server, and loses nothing to a kill before delivery", async () => {
  const local = (command, stdin) => runCli([command, "-", ...database.flags], { stdin, env });
  expect(await local("apply", RULES)).toMatchObject({ status: 0 });
  expect(await local("import", JSON.stringify({ id: "fall", results: [scoring(50)] }))).toMatchObject({
    status: 0,
  });

  receiver.answer = (response) => response.writeHead(503).end();
  const first = await spawnServer(database.flags, { ...env, ASSAY_LOG_LEVEL: "error" });
  await until(async () =>
    expect((await clientFor(first.url).query("{ alerts { nodes { deliveryError } } }")).alerts.nodes).toEqual(
      [{ deliveryError: "The receiver answered 503" }],
    ),
  );
  first.child.kill("SIGKILL");
  await first.status;
  const [refused] = receiver.requests;
  receiver.reset();

  const second = startCli(["serve", "--port", "0", ...database.flags], { env });
  const url = await second.url();
  await clientFor(url).record({ id: "recovery", results: [scoring(100)] });
  await until(async () => {
    const metrics = await (await fetch(new URL("/metrics", url))).text();
    expect(metrics).toContain('assay_alert_deliveries_total{result="delivered"} 2');
    expect(metrics).toContain('assay_alerts_total{event="resolved"} 1');
  });
  const { status, stderr } = await second.stop();
  expect(receiver.requests.map(({ json }) => json)).toMatchObject([refused.json, { type: "alert.resolved" }]);
  expect(status).toBe(0);
  expect(stderr).toContain("Webhooks go unsigned");
  expect(stderr).not.toContain("s3cret");
});

it("sends a test message, by itself or through a server", async () => {
  expect(await runCli(["test-channel", "hook", ...database.flags], { env })).toMatchObject({
    status: 0,
    stdout: "Sent a test message to hook.\n",
  });
  expect(receiver.requests).toMatchObject([{ json: { type: "alert.test" } }]);

  const server = startCli(["serve", "--port", "0", ...database.flags], { env });
  const remote = ["--url", await server.url()];
  receiver.answer = (response) => response.writeHead(404).end();
  const refused = await runCli(["test-channel", "hook", "--json", ...remote]);
  const unknown = await runCli(["test-channel", "pager", ...remote]);
  await server.stop();
  expect([refused.status, JSON.parse(refused.stdout)]).toEqual([
    3,
    { channel: "hook", delivered: false, error: "The receiver answered 404" },
  ]);
  expect(unknown).toMatchObject({ status: 2, stderr: expect.stringContaining("use one of hook") });
});
