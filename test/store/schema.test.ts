import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, inject, it, onTestFinished } from "vitest";
import { MIGRATIONS } from "../../migrations/index.js";
import { openDatabase } from "../../src/store/database.js";
import { startBeside } from "../server/support.js";
import { clientFor } from "../support/assay.js";
import { runCli } from "../support/cli.js";
import { newPostgres, POSTGRES_URL } from "../support/database.js";
import { withStatements } from "../support/statements.js";

it.each([
  [["--data-dir", "nowhere", "--schema", "assay"], "goes with --database-url"],
  [["--database-url", "postgres://127.0.0.1:1/none", "--schema", 'a"b'], "--schema: must be"],
])("refuses %j", async (flags, words) => {
  expect(await runCli(["migrate", ...flags])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(words),
  });
});

describe.skipIf(!POSTGRES_URL)("in a schema of its own", () => {
  let place, other, folder;
  const rows = async (text) => (await other.query(text)).rows;
  const assay = async (schema, ...args) => {
    const { status, stdout, stderr } = await runCli([...args, ...place.flags, "--schema", schema]);
    expect(status, stderr).toBe(0);
    return stdout;
  };
  const run = (id, passed) => ({
    id,
    results: [{ asset: "orders", attribute: "email", check: "not_null", passed, failed: 100 - passed }],
  });
  const file = (name, content) => {
    writeFileSync(join(folder, name), JSON.stringify(content));
    return join(folder, name);
  };

  beforeAll(async () => {
    folder = mkdtempSync(join(inject("scratch"), "schema-"));
    place = await newPostgres();
    other = new pg.Client(place.location.url);
    await other.connect();
    // A statement that misses the schema meets these, and fails.
    await other.query("CREATE TABLE state (); CREATE TABLE result (); CREATE TABLE assay_migrations ()");
  });
  afterAll(async () => {
    await other.end();
    await place.drop();
  });

  it("migrates once when replicas start together, and answers a cached read in one round trip", async () => {
    const replicas = await Promise.all(
      [1, 2].map(() => openDatabase({ ...place.location, schema: "served" })),
    );
    const servers = await Promise.all(replicas.map((replica) => startBeside(replica)));
    onTestFinished(async () => {
      await Promise.all(servers.map((server) => server.stop()));
      await Promise.all(replicas.map((replica) => replica.close()));
    });
    expect(replicas.map(({ migrated }) => migrated.length).sort()).toEqual([0, MIGRATIONS.length]);

    const [writer, reader] = servers.map(({ url }) => clientFor(url));
    const score = async () =>
      (await reader.query(`{ asset(id: "orders") { score { value } } }`)).asset.score.value;
    await writer.record(run("first", 60));
    expect([await score(), await score()]).toEqual([60, 60]);
    expect(await withStatements(score)).toMatchObject({ result: 60, sent: { length: 1 } });
    await writer.record(run("second", 80));
    expect(await score()).toBe(80);
  });

  it("imports, compares, prunes, backs up and restores into another", async () => {
    await assay("Data-Quality", "import", file("first.json", run("first", 70)));
    expect(await assay("Data-Quality", "diff", file("branch.json", run("branch", 90)))).toMatch(/70.*90/);
    await assay("Data-Quality", "prune", "--before", "2020-01-01");
    await assay("Data-Quality", "backup", join(folder, "backup"));
    await assay("copy", "restore", join(folder, "backup"));
    await assay("Data-Quality", "import", file("second.json", run("second", 40)));

    expect(await assay("copy", "score", "orders")).toMatch(/\b70\b/);
    expect(await rows("SELECT count(*)::int FROM copy.report_results")).toEqual([{ count: 1 }]);
    expect(await rows(`SELECT count(*)::int FROM "Data-Quality".report_results`)).toEqual([{ count: 2 }]);
    expect(await rows("SELECT FROM pg_class WHERE relnamespace = 'public'::regnamespace")).toHaveLength(3);
  });

  it("backs up nothing from a misspelt one", async () => {
    const env = { DATABASE_URL: place.location.url, ASSAY_SCHEMA: "misspelt" };
    expect(await runCli(["backup", join(folder, "empty")], { env })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('there is no schema "misspelt"'),
    });
    expect(await rows("SELECT FROM pg_namespace WHERE nspname = 'misspelt'")).toEqual([]);
  });
});
