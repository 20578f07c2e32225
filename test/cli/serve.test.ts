import { expect, it, onTestFinished } from "vitest";
import { withClient } from "../../src/cli/client.js";
import type { RunInput } from "../../src/model/input/run.js";
import { listen } from "../../src/server/listen.js";
import { runCli, spawnServer, startCli } from "../support/cli.js";
import { newDatabase, newEmbedded } from "../support/database.js";

const RUN = { id: "nightly", results: [{ asset: "shop.orders", check: "rows", passed: 9, failed: 1 }] };

const record = (options: { dataDir: string }, run: RunInput) =>
  withClient(options, (client) => client.recordRun(run, {}));

it("shares the embedded database through its server, and loses nothing to kill -9", async () => {
  const { location, flags: args, drop } = newEmbedded();
  onTestFinished(drop);
  const server = await spawnServer(args);
  const future = { ...RUN, id: "future", at: "2999-01-01T00:00:00Z" };

  expect(await record(location, RUN)).toMatchObject({ created: 1 });
  await expect(record(location, future)).rejects.toMatchObject({
    name: "InputError",
    problems: [{ path: "at" }],
  });
  expect(await runCli(["migrate", ...args])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining(server.url),
  });

  server.child.kill("SIGKILL");
  await server.status;
  expect(await record(location, RUN)).toMatchObject({ created: 0, unchanged: 1 });
});

it("stops with status 0 on SIGTERM", async () => {
  const { flags: args, drop } = await newDatabase();
  onTestFinished(drop);
  const server = await spawnServer(args);
  server.child.kill("SIGTERM");
  expect(await server.status).toBe(0);
});

it("says when the port is taken, and lets go of the database", async () => {
  const { flags: args, drop } = await newDatabase();
  onTestFinished(drop);
  const other = await listen((_request, response) => response.end(), { host: "127.0.0.1", port: 0 });
  onTestFinished(other.close);
  const { port } = new URL(other.origin);
  expect(await runCli(["serve", "--port", port, ...args])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining(`Port ${port} on 127.0.0.1 is already in use`),
  });
  const second = startCli(["serve", "--port", "0", ...args]);
  expect((await fetch(await second.url())).status).toBe(400);
  expect(await second.stop()).toMatchObject({ status: 0 });
});
