import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { spawnSync } from "node:child_process";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { listen } from "../../src/server/listen.js";
import { startBeside, TOKENS } from "../server/support.js";
import { startAssay } from "../support/assay.js";
import { runCli } from "../support/cli.js";

let assay, guarded;
beforeAll(async () => {
  assay = await startAssay();
  guarded = await startBeside(assay, { env: TOKENS });
});
afterAll(async () => {
  await guarded.stop();
  await assay.stop();
});

it.each([
  [[], 3, "--token or ASSAY_TOKEN"],
  [["--token", "ci:hunter2"], 3, "give only the secret"],
  [["--token", "hunter2\nhunter2"], 2, "no spaces or line breaks"],
])("says what is wrong with the token in %j, without repeating it", async (args, status, words) => {
  const result = await runCli(["score", "--url", guarded.url, ...args]);
  expect(result).toMatchObject({ status, stderr: expect.stringContaining(words) });
  expect(result.stderr).not.toContain("hunter2");
});

it("takes a token with the line break of the file that it came from", async () => {
  expect(await runCli(["score", "--url", guarded.url, "--token", "read-secret\n"])).toMatchObject({
    status: 0,
  });
});

it("refuses a password in --url, without repeating it", async () => {
  const { status, stderr } = await runCli(["score", "--url", guarded.url.replace("//", "//me:hunter2@")]);
  expect(status).toBe(2);
  expect(stderr).not.toContain("hunter2");
});

it("names the address at which it found no Assay", async () => {
  const other = await listen(
    (_request, response) => response.setHeader("content-type", "application/json").end("{}"),
    { host: "127.0.0.1", port: 0 },
  );
  onTestFinished(() => other.close());
  expect((await runCli(["score", "--url", other.origin])).stderr).toContain("is it an Assay server?");
  expect((await runCli(["score", "--url", `${assay.url}/scores`])).stderr).toContain(
    `no Assay at ${assay.url}/scores`,
  );
});

it.each(["import", "apply"])("sends a file of checks from %s to scan", async (command) => {
  const stdin = "assets:\n  - table: public.orders\n    checks: [{ type: unique, column: id }]\n";
  expect(await runCli([command, "-", "--url", assay.url], { stdin })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("run it with assay scan"),
  });
});

it("makes no database when asked for a score in the wrong folder", () => {
  const cwd = mkdtempSync(join(tmpdir(), "assay-elsewhere-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const args = [
    resolve("node_modules/tsx/dist/cli.mjs"),
    "--tsconfig",
    resolve("tsconfig.json"),
    resolve("src/cli/main.ts"),
    "score",
  ];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, env: {}, encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("no database here") });
  expect(readdirSync(cwd)).toEqual([]);
});

it("says that the demo's port is taken before it loads anything", async () => {
  const { port } = new URL(assay.url);
  // Had it begun to load, the interruption would end it with 0.
  const result = await runCli(["demo", "--port", port], { interrupted: () => Promise.resolve() });
  expect(result).toMatchObject({ status: 3, stderr: expect.stringContaining("already in use") });
});
