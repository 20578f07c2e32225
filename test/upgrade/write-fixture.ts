// Has a release write a fixture for upgrade.test.ts. It needs pg_dump, and the PostgreSQL of the tests.
//
//   git worktree add ../release <commit> && npm ci --prefix ../release
//   ASSAY_TEST_DATABASE_URL=postgres://... npx tsx test/upgrade/write-fixture.ts ../release test/upgrade/<version>
//
// Commit 8768765 wrote the folder 0.1.0.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import pg from "pg";
import { startReceiver } from "../support/receiver.js";
import type { Answer, Fixture } from "./fixture.js";
import { DERIVED, ISSUE_BY_ID, PAGED, RECORDED } from "./questions.js";
import { ALERT_RULES, CATALOG, CHANGE, day, dbtRun, sodaRun } from "./writes.js";

const [release, folder] = process.argv.slice(2);
const released = (path: string) => import(pathToFileURL(resolve(release, "dist/src", path)).href);
const { Channels } = await released("alerts/delivery/channels.js");
const { Assay } = await released("server/assay.js");
const { startHttp } = await released("server/http.js");
const { openDatabase } = await released("store/database.js");

const DATABASE = `assay_fixture_${process.pid}`;
const postgres = new pg.Client(process.env.ASSAY_TEST_DATABASE_URL);
await postgres.connect();
await postgres.query(`CREATE DATABASE ${DATABASE}`);
const url = Object.assign(new URL(process.env.ASSAY_TEST_DATABASE_URL), { pathname: DATABASE }).href;

let now = Date.parse(day(7));
const receiver = await startReceiver();
const channels = new Channels({ ASSAY_CHANNELS: `hook=webhook:${receiver.url}` });
const settings = { clock: () => now, channels, log: console.error, host: "127.0.0.1", port: 0 };
const database = await openDatabase({ url });
const assay = new Assay(database, settings);
const server = await startHttp(assay, settings);
const { writer } = assay;

async function ask(query: string, variables?: Answer["variables"]) {
  const body = JSON.stringify({ query, variables });
  const headers = { "content-type": "application/json" };
  const { data, errors } = await (await fetch(server.url, { method: "POST", headers, body })).json();
  if (errors) throw new Error(`${query}: ${JSON.stringify(errors)}`);
  return { query, variables, data };
}

async function secondPage(list: string): Promise<Answer> {
  const first = await ask(
    `{ ${list.replace("PAGE", "first: 1").replace("CURSOR", "pageInfo { endCursor }")} }`,
  );
  const [, after] = /"endCursor":"([^"]+)"/.exec(JSON.stringify(first.data));
  const next = list.replace("PAGE", "first: 3, after: $after").replace("CURSOR", "");
  return ask(`query ($after: String) { ${next} }`, { after });
}

async function untilAnAlertHas(field: string) {
  while (!(await ask(`{ alerts { nodes { ${field} } } }`)).data.alerts.nodes.some((one) => one[field])) {
    await sleep(50);
  }
}

async function writeHistory() {
  const by = "ci";
  await writer.applyCatalog(CATALOG, { effectiveAt: Date.parse(day(1)), by });
  for (const run of [...[1, 2, 4, 5, 3, 6].map((on) => dbtRun(on)), ...[5, 2, 3].map(sodaRun)]) {
    await writer.recordRun(run, { by });
  }
  await writer.applyCatalog(CHANGE, { effectiveAt: Date.parse(day(5)), by });
  await writer.retractRun("soda-3");
  await writer.deleteResult({ check: "orders@trial", at: Date.parse(day(2)) });
  const [newest, ...older] = (await ask("{ issues { nodes { id } } }")).data.issues.nodes;
  await writer.triageIssue({ id: newest.id, status: "INVESTIGATING", assignee: "on-call", note: "Seen" });
  await writer.triageIssue({ id: older.at(-1).id, status: "EXPECTED" }, { by });
}

/** Leaves two open alerts, of which the second is not delivered. */
async function raiseAlerts() {
  await writer.applyCatalog(ALERT_RULES);
  assay.alerting.start({ fault: console.error, event: () => {} });
  now = Date.parse(day(8));
  await writer.recordRun(dbtRun(8, { customers: 30 }));
  await untilAnAlertHas("deliveredAt");
  receiver.answer = (response) => response.writeHead(503).end();
  now = Date.parse(day(9));
  const lastRun = dbtRun(9, { customers: 30, refunds: 20 });
  await writer.recordRun(lastRun);
  await untilAnAlertHas("deliveryError");
  return { lastRun, undelivered: receiver.requests.at(-1).json };
}

function saveStores() {
  mkdirSync(folder, { recursive: true });
  const command = [resolve(release, "dist/src/cli/main.js"), "backup", join(folder, "assay.backup")];
  execFileSync(process.execPath, [...command, "--database-url", url]);
  const dump = String(execFileSync("pg_dump", ["--inserts", "--no-owner", "--no-privileges", url]));
  // Plain statements only, so that any client can run them.
  const statements = dump.replace(/^(--|\\|SET |SELECT pg_catalog.set_config).*\n/gm, "");
  writeFileSync(join(folder, "database.sql.gz"), gzipSync(statements));
}

try {
  await writeHistory();
  const alerts = await raiseAlerts();
  const answeredAt = now;
  const { issues } = (await ask("{ issues { nodes { id } } }")).data;
  const answers = await Promise.all([
    ...[...DERIVED, ...RECORDED].map((query) => ask(query)),
    ...issues.nodes.map(({ id }) => ask(ISSUE_BY_ID, { id })),
    ...PAGED.map(secondPage),
  ]);
  saveStores();

  receiver.reset();
  now = Date.parse(day(10));
  const run = dbtRun(10, { refunds: 20 });
  await writer.recordRun(run);
  while (receiver.requests.length < 2) await sleep(50);
  const recovery = { run, message: receiver.requests[1].json };

  const [lateRun, retractedRun] = [sodaRun(4), "dbt-3"];
  await writer.recordRun(lateRun);
  await writer.retractRun(retractedRun);
  const corrections = {
    lateRun,
    retractedRun,
    answers: await Promise.all(DERIVED.map((query) => ask(query))),
  };

  const fixture: Fixture = { now: answeredAt, answers, ...alerts, recovery, corrections };
  writeFileSync(join(folder, "answers.json.gz"), gzipSync(JSON.stringify(fixture)));
} finally {
  await Promise.all([assay.alerting.stop(), server.stop(), receiver.stop()]);
  await database.close();
  await postgres.query(`DROP DATABASE ${DATABASE} (FORCE)`).finally(() => postgres.end());
}
