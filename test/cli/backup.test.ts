import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { SCORE_MODELS } from "../../src/model/vocabulary.js";
import { Assay } from "../../src/server/assay.js";
import { startHttp } from "../../src/server/http.js";
import { writeBackup } from "../../src/store/backup/write.js";
import { openDatabase } from "../../src/store/database.js";
import { datasets } from "../properties/datasets.js";
import { LAST_MOMENT, moment, timeOf } from "../properties/values.js";
import { readIssues, readScores } from "../properties/scores.js";
import { clientFor, tablesOf } from "../support/assay.js";
import { runCli, spawnCli, startCli } from "../support/cli.js";
import { newDatabase, newEmbedded, newPostgres, POSTGRES_URL } from "../support/database.js";

const AWKWARD_TEXT = 'a\nb\r\u2028"\\ \t🦆 {,} NULL';
const AWKWARD_RUN = {
  id: "awkward",
  at: moment(2),
  results: [
    {
      asset: "notes",
      check: "sane",
      passed: 2 ** 40,
      failed: 1,
      value: 0.1 + 0.2,
      message: AWKWARD_TEXT,
      exceptions: [{ key: "", record: { z: AWKWARD_TEXT, a: null } }],
    },
  ],
};

const HISTORIES = SCORE_MODELS.map(
  (model) => `${model}: scoreHistory(model: ${model}, interval: DAY, last: 20) { asOf value }`,
).join(" ");

const folder = mkdtempSync(join(tmpdir(), "assay-backup-"));
const file = join(folder, "assay.backup");
let source;
let original;

async function serving({ location }, work) {
  const database = await openDatabase(location);
  const options = { log: console.error, host: "127.0.0.1", port: 0, clock: () => timeOf(LAST_MOMENT + 1) };
  const assay = new Assay(database, options);
  const server = await startHttp(assay, options);
  try {
    return await work({ ...clientFor(server.url), ...database, writer: assay.writer });
  } finally {
    await server.stop();
    await database.close();
  }
}

async function contentsOf(server) {
  const tables = {};
  for (const tableName of tablesOf(server.dataSource)) {
    const rows = await server.dataSource.query(`SELECT found::text AS text FROM ${tableName} found`);
    tables[tableName] = rows.map(({ text }) => text).sort();
  }
  const [state] = await server.dataSource.query("SELECT * FROM state");
  return {
    identity: state.database_id,
    tables: { ...tables, state: [{ ...state, database_id: undefined }] },
    scores: await readScores(server, [moment(1), moment(3), null]),
    histories: await server.query(`{ organization { ${HISTORIES} } assets { nodes { ${HISTORIES} } } }`),
    issues: await readIssues(server),
    nodeIds: await server.query(`{
      assets { nodes { id assayNodeId attributes { nodes { id assayNodeId } } } }
      checks { nodes { id assayNodeId } }
      domains { nodes { id assayNodeId } }
    }`),
  };
}

async function expectCopy(place) {
  const { identity, ...copy } = await serving(place, contentsOf);
  expect({ ...copy, identity: original.identity }).toEqual(original);
  expect(identity).not.toBe(original.identity);
}

async function temporary(make = newDatabase) {
  const place = await make();
  onTestFinished(place.drop);
  return place;
}

const linesIn = (bytes) => gunzipSync(bytes).toString().trimEnd().split("\n");
const packed = (lines) => gzipSync(`${lines.join("\n")}\n`);

/** The backup with other contents, and a trailer that fits them. */
function rewritten(change) {
  const [header, ...body] = linesIn(readFileSync(file)).slice(0, -1);
  const changed = change({ header: JSON.parse(header), body });
  const lines = [JSON.stringify({ ...JSON.parse(header), ...changed.header }), ...(changed.body ?? body)];
  const sha256 = createHash("sha256").update(`${lines.join("\n")}\n`);
  return packed([...lines, JSON.stringify({ sha256: sha256.digest("hex") })]);
}

const upTo = (body, table) =>
  body.slice(
    0,
    body.findIndex((line) => line.startsWith(`{"table":"${table}"`)),
  );

beforeAll(async () => {
  source = newEmbedded();
  original = await serving(source, async (server) => {
    for (const [index, { catalog, runs }] of fc.sample(datasets, { seed: 1, numRuns: 3 }).entries()) {
      if (index === 0) await server.apply(catalog, moment(0));
      for (const run of runs) await server.record({ ...run, id: `${index} ${run.id}` });
    }
    await server.record(AWKWARD_RUN);
    await server.writer.triageIssue({ id: `notes@sane@${moment(2)}`, note: AWKWARD_TEXT });
    await server.writer.commentOnIssue({ id: `notes@sane@${moment(2)}`, text: AWKWARD_TEXT });
    await server.writer.muteCheck({ id: "notes@sane", until: timeOf(LAST_MOMENT + 2), reason: AWKWARD_TEXT });
    await server.writer.retractRun("0 run-0");
    return contentsOf(server);
  });
  expect(await runCli(["backup", file, ...source.flags])).toMatchObject({ status: 0, stderr: "" });
});
afterAll(() => {
  source.drop();
  rmSync(folder, { recursive: true });
});

describe("a backup", () => {
  it("is one file that only its owner can read", () => {
    expect(readdirSync(folder)).toEqual(["assay.backup"]);
    expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  it("restores every row, score and history, into a database that takes writes but no second backup", async () => {
    const target = await temporary();
    const { stdout } = await runCli(["restore", file, "--json", ...target.flags]);
    expect(JSON.parse(stdout)).toMatchObject({
      rows: { result: original.tables.result.length },
      migrated: [],
    });
    expect(await runCli(["restore", file, ...target.flags])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not empty"),
    });
    await expectCopy(target);
    const receipt = await serving(target, (server) => server.record({ ...AWKWARD_RUN, id: "next" }));
    expect(receipt.created).toBe(1);
  });

  it.skipIf(!POSTGRES_URL)(
    "moves to PostgreSQL under a running server, and back through a pipe",
    async () => {
      const [postgres, embedded] = [await temporary(newPostgres), await temporary(newEmbedded)];
      await serving(postgres, async (server) => {
        expect(await readIssues(server)).toEqual([]);
        await runCli(["restore", file, ...postgres.flags]);
        expect(await readIssues(server)).toEqual(original.issues);
      });
      const stdin = await buffer(spawnCli(["backup", "-", ...postgres.flags]).child.stdout);
      expect(await runCli(["restore", "-", ...embedded.flags], { stdin })).toMatchObject({ status: 0 });
      await expectCopy(embedded);
    },
  );

  it.skipIf(!POSTGRES_URL)("holds nothing of a write made while it is taken", async () => {
    await serving(await temporary(newPostgres), async (server) => {
      await server.record(AWKWARD_RUN);
      const output = new Writable({ write: (_chunk, _encoding, done) => done() });
      // The backup reads this table first, so the lock stops it just after its snapshot is taken.
      const blocker = server.dataSource.createQueryRunner();
      await blocker.query("BEGIN; LOCK assay_migrations");
      const backup = writeBackup(server.dataSource, output, { assay: "test", createdAt: moment(5) });
      const waiting = "SELECT FROM pg_locks WHERE relation = 'assay_migrations'::regclass AND NOT granted";
      await expect.poll(() => server.dataSource.query(waiting), { timeout: 30_000 }).toHaveLength(1);
      await server.record({ ...AWKWARD_RUN, id: "meanwhile" });
      await blocker.query("COMMIT").finally(() => blocker.release());
      expect(await backup).toMatchObject({ run: 1, result: 1 });
    });
  });

  it("that is damaged, foreign or too new is refused, and nothing is stored", async () => {
    const bytes = readFileSync(file);
    const lines = linesIn(bytes);
    const older = rewritten(({ header }) => ({ header: { migrations: header.migrations.slice(0, 1) } }));
    const cases = [
      ["", "cut short"],
      ["id,passed\n", "is not a backup"],
      [gzipSync("id,passed\n"), "is not a backup"],
      [bytes.subarray(0, bytes.length / 2), "cut short"],
      [bytes.subarray(0, -1), "cut short"],
      [bytes.map((byte, index) => (index === bytes.length - 6 ? ~byte : byte)), "is damaged"],
      [packed(lines.slice(0, -1)), "cut short"],
      [packed(lines.map((line) => line.replace("awkward", "altered"))), "checksum"],
      [Buffer.concat([bytes, bytes]), "after its end"],
      [rewritten(({ body }) => ({ body: [...body, '["x"'] })), "does not fit"],
      [rewritten(({ body }) => ({ body: upTo(body, "arrival") })), "lacks the table arrival"],
      [rewritten(() => ({ body: ['{"table":"assay_migrations","columns":["name"]}'] })), "has no column"],
      [older, "has no column catalog_entry."],
      [rewritten(() => ({ header: { version: 2 } })), "upgrade Assay"],
      [
        rewritten(() => ({ header: { assay: "9.0.0", migrations: ["Later9999999999999"] } })),
        "(9.0.0); upgrade",
      ],
    ];
    const target = await temporary();
    for (const [stdin, message] of cases) {
      expect(await runCli(["restore", "-", ...target.flags], { stdin })).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(message),
      });
    }
    expect(await runCli(["restore", file, "--json", ...target.flags])).toMatchObject({ status: 0 });
  });
});

it("refuses paths that lead nowhere, and leaves nothing behind", async () => {
  const missing = join(folder, "missing");
  for (const [args, message] of [
    [["backup", file, "--data-dir", missing], "no database here"],
    [["backup", join(missing, "file"), ...source.flags], "cannot be written"],
    [["backup", folder, ...source.flags], "is a folder"],
    [["backup", "-", ...source.flags], "redirect"],
    [["restore", missing, "--data-dir", missing], "cannot be read"],
  ]) {
    expect(await runCli(args, { isTty: true })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  }
  expect(existsSync(missing)).toBe(false);
});

it("keeps the earlier file when a backup is interrupted", async () => {
  const earlier = readFileSync(file);
  expect(await startCli(["backup", file, ...source.flags]).stop()).toMatchObject({ status: 3 });
  expect(readdirSync(folder)).toEqual(["assay.backup"]);
  expect(readFileSync(file)).toEqual(earlier);
});

it("refuses to work on an embedded database that a server holds", async () => {
  const server = startCli(["serve", "--port", "0", ...source.flags]);
  onTestFinished(server.stop);
  const url = await server.url();
  for (const args of [
    ["backup", file],
    ["restore", file],
    ["prune", "--before", "2020-01-01"],
  ]) {
    expect(await runCli([...args, ...source.flags])).toMatchObject({
      status: 3,
      stderr: expect.stringContaining(url),
    });
  }
});
