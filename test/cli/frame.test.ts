import { readFile } from "node:fs/promises";
import { createServer } from "node:net";
import type { AddressInfo } from "node:net";
import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { printable } from "../../src/cli/terminal.js";
import { runCli, spawnCli } from "../support/cli.js";
import { newEmbedded } from "../support/database.js";

it("prints its version and its help", async () => {
  const { version } = JSON.parse(await readFile("package.json", "utf8"));
  expect(await runCli(["--version"])).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
  expect(await runCli(["serve", "--help"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("--port"),
  });
});

it.each([
  [[], "Usage"],
  [["serv"], "Did you mean serve?"],
  [["serve", "--port", "70000"], "0 to 65535"],
  [["migrate", "--data-dir", "a", "--database-url", "b"], "only one of"],
])("exits with 2 for the usage %j", async (args, message) => {
  expect(await runCli(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

it("prints the committed schema", async () => {
  expect((await runCli(["schema"])).stdout).toBe(await readFile("schema/schema.graphql", "utf8"));
});

it("ends quietly when its reader has left", async () => {
  const { child, status } = spawnCli(["--help"]);
  child.stdout.destroy();
  expect(await status).toBe(0);
});

it("never prints a database password", async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const place = `127.0.0.1:${(server.address() as AddressInfo).port}/quality`;
  const unreachable = await runCli(["migrate", "--database-url", `postgres://assay:hunter2@${place}`]);
  const malformed = await runCli(["migrate", "--database-url", `postgres://assay:12/hunter2@${place}`]);
  expect(unreachable).toMatchObject({ status: 3, stderr: expect.stringContaining(`PostgreSQL at ${place}`) });
  expect(malformed).toMatchObject({ status: 2, stderr: expect.stringContaining("percent-encoded") });
  expect(unreachable.stderr + malformed.stderr).not.toContain("hunter2");
});

it("prefers --data-dir to DATABASE_URL", async () => {
  const { flags: args, drop } = newEmbedded();
  onTestFinished(drop);
  const result = await runCli(["migrate", "--json", ...args], { env: { DATABASE_URL: "not a URL" } });
  expect(result).toEqual({ status: 0, stdout: expect.stringContaining('{"migrated":['), stderr: "" });
});

it("spells out control characters and leaves other text alone", () => {
  expect(printable("größe\u001b[2J\n\u202e表")).toBe("größe\\u001b[2J\\u000a\\u202e表");
});
