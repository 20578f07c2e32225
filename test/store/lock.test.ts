import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { lockFolder } from "../../src/store/embedded/lock.js";
import { runCli } from "../support/cli.js";

let folder: string;
beforeEach(async () => void (folder = await mkdtemp(join(tmpdir(), "assay-lock-"))));
afterEach(() => rm(folder, { recursive: true }));

it("waits for a command to finish", async () => {
  const first = await lockFolder(folder);
  const second = lockFolder(folder);
  await expect(lockFolder(folder, 200)).rejects.toThrow(`another Assay command (process ${process.pid})`);
  first.release();
  (await second).release();
});

it("names a server at once, and forgets it when it stops", async () => {
  const server = await lockFolder(folder);
  server.announce("http://127.0.0.1:4000/graphql");
  await expect(lockFolder(folder)).rejects.toMatchObject({
    holder: { url: "http://127.0.0.1:4000/graphql" },
  });
  server.release();
  const command = await lockFolder(folder);
  await expect(lockFolder(folder, 0)).rejects.toThrow("another Assay command");
  command.release();
});

it("starts afresh after a first start that was cut short", async () => {
  await mkdir(join(folder, "postgres.unfinished"));
  await writeFile(join(folder, "postgres.unfinished", "PG_VERSION"), "");
  expect(await runCli(["migrate", "--data-dir", folder])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Ran "),
  });
});
