import { once } from "node:events";
import { request } from "node:http";
import { auditServer } from "graphql-http";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { loadShop } from "../graphql/shop.js";
import { startAssay } from "../support/assay.js";
import { runCli, startCli } from "../support/cli.js";
import { newDatabase, POSTGRES_URL } from "../support/database.js";
import { listen } from "../../src/server/listen.js";
import {
  ask,
  bearer,
  lineageEvent,
  RECORD,
  replyOf,
  send,
  startBeside,
  TOKENS,
  urlBeside,
} from "./support.js";

let assay;
beforeAll(async () => void (assay = await startAssay()));
afterAll(() => assay.stop());

const SCORE = "{ organization { score { value } } }";
const runOf = (id) => ({ input: { id, results: [{ asset: "a", check: id, outcome: "PASS" }] } });

it.each(["/graphql", "/graphql/scores", "/graphql/namespaced"])(
  "passes every MUST of GraphQL over HTTP at %s",
  async (path) => {
    const audits = await auditServer({ url: new URL(path, assay.url).href });
    const musts = audits.filter(({ name }) => name.startsWith("MUST"));
    expect(musts.length).toBeGreaterThan(10);
    expect(musts.filter(({ status }) => status !== "ok")).toEqual([]);
  },
);

it("counts requests, cache hits, writes and connections", async () => {
  await loadShop(assay);
  await assay.query(SCORE);
  await assay.query(SCORE);
  await send(new URL("/what/a/user/typed", assay.url));
  const { text, headers } = await send(new URL("/metrics", assay.url));
  expect(headers["content-type"]).toContain("text/plain");
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      'assay_request_duration_seconds_count{route="other",status="404"} 1',
      'assay_write_duration_seconds_count{kind="recordRun"} 2',
      "assay_ingested_facts_total 5",
      'assay_pool_connections{state="busy"} 0',
      expect.stringMatching(/^assay_request_duration_seconds_count{route="\/graphql",status="200"} [1-9]/),
      expect.stringMatching(/^assay_cache_lookups_total{cache="\w+",result="hit"} [1-9]/),
      expect.stringMatching(/^process_resident_memory_bytes \d/),
    ]),
  );
});

it("masks a fault on every route, and logs it", async () => {
  const faults = [];
  const url = await urlBeside(assay, { log: (error) => faults.push(error.message) });
  await assay.dataSource.query("ALTER TABLE state RENAME TO misplaced");
  onTestFinished(() => assay.dataSource.query("ALTER TABLE misplaced RENAME TO state"));
  const replies = [
    await ask(url, SCORE),
    await ask(url, RECORD, { variables: runOf("masked") }),
    await send(new URL("/api/v1/lineage", url), { body: lineageEvent("masked") }),
    await send(new URL("/readyz", url)),
  ];
  for (const { errors, text } of replies) {
    expect(errors).toMatchObject([{ extensions: { code: "INTERNAL_SERVER_ERROR" } }]);
    expect(text).not.toMatch(/relation|stack/);
  }
  expect(faults).toEqual(replies.map(() => 'relation "state" does not exist'));
  expect(await send(new URL("/healthz", url))).toMatchObject({ status: 200, text: '{"status":"ok"}' });
});

it("stores and answers a write that is in flight when it is told to stop", async () => {
  const server = await startBeside(assay);
  const headers = { "content-type": "application/json", expect: "100-continue" };
  const inFlight = request(server.url, { method: "POST", headers });
  await once(inFlight, "continue");
  const stopped = server.stop();
  await expect(send(server.url)).rejects.toThrow("ECONNREFUSED");
  inFlight.end(JSON.stringify({ query: RECORD, variables: runOf("late") }));
  const [reply] = await once(inFlight, "response");
  expect(await replyOf(reply)).toMatchObject({ status: 200, data: { recordRun: { created: 1 } } });
  await stopped;
});

describe("the log", () => {
  it("is lines of JSON that name callers and hold no secret", async () => {
    const { flags, drop } = await newDatabase();
    onTestFinished(drop);
    if (POSTGRES_URL) flags[1] += `${flags[1].includes("?") ? "&" : "?"}sslpassword=database-secret`;
    const cli = startCli(["serve", "--port", "0", "--log-level", "debug", ...flags], { env: TOKENS });
    const url = await cli.url();
    await ask(url, RECORD, { variables: runOf("logged"), token: "write-secret" });
    await ask(`${url}?token=query-secret`, SCORE, { token: "wrong-secret" });
    await send(url, { body: '{"body-secret', headers: bearer("admin-secret") });
    await send(new URL("/api/v1/lineage", url), { body: {}, headers: bearer("read-secret") });
    await send(new URL("/path-secret", url));
    const { status, stdout, stderr } = await cli.stop();

    expect(status).toBe(0);
    expect(stdout + stderr).not.toContain("secret");
    expect(
      stderr
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { level: "info", time: expect.stringMatching(/Z$/), msg: "Write", run: "logged", caller: "airflow" },
      { level: "debug", msg: "Request", method: "POST", route: "/graphql", status: 200, caller: "airflow" },
      { level: "info", status: 401 },
      { status: 400, caller: "ana" },
      { route: "/api/v1/lineage", status: 403, caller: "catalog" },
      { route: "other", status: 404 },
      { msg: expect.stringContaining("Stopping") },
    ]);
  });

  it("leaves out the password of a database that cannot be used", async () => {
    const other = await listen(() => {}, { host: "127.0.0.1", port: 0 });
    onTestFinished(other.close);
    const place = `${new URL(other.origin).host}/assay`;
    const { status, stderr } = await runCli(["serve"], {
      env: { DATABASE_URL: `postgres://me:hunter2@${place}` },
    });
    expect([status, stderr]).toEqual([3, expect.stringContaining(place)]);
    expect(stderr).not.toContain("hunter2");
  });
});
