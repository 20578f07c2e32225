import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import relayCompiler from "relay-compiler";
import { expect, it, onTestFinished } from "vitest";
import { printSchemaShape } from "../../scripts/schema-shape.js";
import * as client from "../../src/client/index.js";
import { declaredSchema } from "../../src/graphql/schema.js";
import { runCli } from "../support/cli.js";

const read = (path) => readFile(path, "utf8");

it("exports only the cache's settings, and imports no code from outside its folder", async () => {
  expect(Object.keys(client).sort()).toEqual(["possibleTypes", "typePolicies"]);
  const files = (await readdir("src/client", { recursive: true })).filter((name) => name.endsWith(".ts"));
  const sources = await Promise.all(files.map((name) => read(join("src/client", name))));
  const imported = [...sources.join("").matchAll(/^(?:import|export) (?!type )[^;=]*?"([^"]+)";/gm)].map(
    ([, from]) => from,
  );
  expect(imported).toContain("./pagination.js");
  expect(imported.filter((from) => !from.startsWith("./"))).toEqual([]);
});

it("is committed as the schema gives it", async () => {
  expect(await read("src/client/generated/schema-shape.ts")).toBe(printSchemaShape(declaredSchema()));
  expect((await runCli(["schema", "--client"])).stdout).toBe(await read("schema/client.graphql"));
});

it("has an SDL with which Relay compiles the documented inbox", async () => {
  const folder = await mkdtemp(join(tmpdir(), "assay-relay-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const page = await read("docs/front-ends.md");
  const [, config] = /```json\n([^`]*nodeInterfaceIdField[^`]*)```/.exec(page);
  await mkdir(join(folder, "src"));
  await writeFile(join(folder, "relay.config.json"), config);
  await writeFile(join(folder, "assay.graphql"), await read("schema/client.graphql"));
  await writeFile(join(folder, "src/Inbox.ts"), /graphql`\s*fragment Inbox_[^`]*`/.exec(page)[0]);

  await promisify(execFile)(relayCompiler, ["--noWatchman"], { cwd: folder });

  const query = await read(join(folder, "src/__generated__/InboxPageQuery.graphql.ts"));
  expect(query).toMatch(/issues\(.*before: \$before/);
  expect(query).toMatch(/check {\\n\s*name\\n\s*assayNodeId/);
});
