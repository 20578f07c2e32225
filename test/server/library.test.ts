import { setTimeout } from "node:timers/promises";
import express from "express";
import { graphql } from "graphql";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { createAssay } from "../../src/index.js";
import { HostAccess } from "../../src/server/library/host-access.js";
import { listen } from "../../src/server/listen.js";
import { newDatabase } from "../support/database.js";
import { startReceiver } from "../support/receiver.js";
import { ask, lineageEvent, RECORD, refusal, send, TOKENS } from "./support.js";

const SCORE = '{ asset(id: "orders") { score { value } } }';
const SCORED = { data: { asset: { score: { value: 90 } } } };
const APPLY = "mutation ($input: CatalogInput!) { applyCatalog(input: $input) { created } }";
const runOf = (asset) => ({
  id: asset,
  results: [{ asset, attribute: "email", check: "filled", type: "not_null", passed: 90, failed: 10 }],
});

const lines = [];
let assay, database, receiver, host, base, listenersBefore;
const listeners = () =>
  ["SIGINT", "SIGTERM", "unhandledRejection"].map((name) => process.listenerCount(name));

function authenticate({ headers }) {
  if (headers["x-user"] === "broken") throw Object.assign(new Error("a secret"), { status: 401 });
  return headers["x-user"] ? { name: headers["x-user"], role: headers["x-role"] } : undefined;
}

async function execute(source, { role = "read", variableValues = {} } = {}) {
  const session = assay.session({ role, name: "ana" });
  const contextValue = { assay: session };
  return graphql({ schema: assay.schema, source, variableValues, contextValue }).finally(session.close);
}

beforeAll(async () => {
  [database, receiver] = await Promise.all([newDatabase(), startReceiver()]);
  listenersBefore = listeners();
  assay = await createAssay({
    databaseUrl: database.location.url,
    dataDir: database.location.dataDir,
    env: { ...TOKENS, ASSAY_CHANNELS: `team=webhook:${receiver.url}` },
    entities: ["Asset=Dataset:urn:String"],
    maxNodes: 100,
    authenticate,
    log: (line) => lines.push(JSON.parse(line)),
  });
  const app = express()
    .use(express.json(), express.urlencoded())
    .use("/teams/:team", assay.router)
    .post("/teams/data/echo", (request, response) => response.status(418).json(request.body))
    .get("/teams/data/broken", () => Promise.reject(new Error("the host's fault")))
    .use((error, _request, response, _next) => response.status(500).send(error.message));
  host = await listen(app, { host: "127.0.0.1", port: 0 });
  base = `${host.origin}/teams/data`;
  const variables = { input: runOf("orders") };
  expect((await ask(`${base}/graphql`, RECORD, { variables, token: "write-secret" })).errors).toBeUndefined();
});
afterAll(async () => {
  await Promise.all([host.close(), receiver.stop()]);
  await assay.close();
  await database.drop();
});

describe("the router", () => {
  const as = (user, role) => ({ headers: { "x-user": user, "x-role": role } });

  it("serves each view under the host's path, behind the host's parsers", async () => {
    expect(await ask(`${base}/graphql`, SCORE, { token: "read-secret" })).toMatchObject(SCORED);
    const view = await ask(`${base}/graphql/scores`, "{ _service { sdl } }", { token: "read-secret" });
    const all = await ask(`${base}/graphql/namespaced`, `{ quality ${SCORE} }`, { token: "read-secret" });
    expect(all.data).toEqual({ quality: SCORED.data });
    expect(view.data._service.sdl).toContain('@key(fields: "urn")');
  });

  it("leaves the host's routes, errors and process alone", async () => {
    lines.length = 0;
    expect(await send(`${base}/echo`, { body: { a: 1 } })).toMatchObject({ status: 418, a: 1 });
    expect(await send(`${base}/broken`)).toMatchObject({ status: 500, text: "the host's fault" });
    expect(await send(`${base}/`)).toMatchObject({
      status: 404,
      text: expect.stringContaining("Cannot GET"),
    });
    expect(lines).toEqual([]);
    expect(listeners()).toEqual(listenersBefore);
    const { text } = await send(`${base}/metrics`, as("ana", "read"));
    expect(text).toContain('route="/graphql"');
    expect(text).not.toMatch(/echo|process_cpu/);
  });

  it("takes the caller from the host, and else asks for a token", async () => {
    const url = `${base}/graphql`;
    const viewer = await ask(url, "{ assayViewer { name } }", as("ana", "read"));
    expect(viewer.data.assayViewer.name).toBe("ana");
    const write = await ask(url, RECORD, { ...as("ana", "read"), variables: { input: runOf("other") } });
    expect(write).toMatchObject(refusal(403, "FORBIDDEN", "write role"));
    expect(await ask(url, SCORE)).toMatchObject(refusal(401, "UNAUTHENTICATED", "Send a token"));
  });

  it.each([as("ana", "guest"), as("broken", "read")])("refuses when the host fails: %j", async (options) => {
    const reply = await ask(`${base}/graphql`, SCORE, options);
    expect(reply).toMatchObject(refusal(500, "INTERNAL_SERVER_ERROR", "Internal error"));
  });

  it("lets nobody in when it is told nothing of access", async () => {
    const identify = (env) => new HostAccess(env, undefined).identify({ headers: {} });
    await expect(identify({})).rejects.toThrow("Nobody has access yet");
    expect(await identify({ ASSAY_ANONYMOUS: "read" })).toEqual({ role: "read" });
  });

  it("takes an event as JSON, and not as a form that the host has parsed", async () => {
    const { headers } = as("ana", "write");
    const url = `${base}/api/v1/lineage`;
    const form = { ...headers, "content-type": "application/x-www-form-urlencoded" };
    expect((await send(url, { body: "eventType=COMPLETE", headers: form })).status).toBe(415);
    expect((await send(url, { body: lineageEvent(crypto.randomUUID()), headers })).status).toBe(200);
  });
});

describe("the schema", () => {
  it("answers within the role of its session", async () => {
    expect(await execute(SCORE)).toEqual(SCORED);
    const variableValues = { input: runOf("customers") };
    const { errors } = await execute(RECORD, { variableValues });
    expect(errors).toMatchObject([{ extensions: { code: "FORBIDDEN" } }]);
    expect((await execute(RECORD, { variableValues, role: "write" })).errors).toBeUndefined();
    expect(() => assay.session({ role: "guest" })).toThrow("role");
  });

  it("resolves entities, and gives its SDL with no session", async () => {
    const { data } = await execute(`{ _entities(representations: [{ __typename: "Asset", id: "orders" }]) {
      ... on Asset { score { value } } } }`);
    expect(data._entities).toEqual([SCORED.data.asset]);
    const sdl = await graphql({ schema: assay.schema, source: "{ _service { sdl } }" });
    expect(sdl.data._service.sdl).toContain("type Asset");
  });

  it("says what a context lacks", async () => {
    const closed = assay.session({ role: "read" });
    await closed.close();
    for (const contextValue of [undefined, { assay: { role: "admin" } }, { assay: closed }]) {
      const { errors } = await graphql({ schema: assay.schema, source: SCORE, contextValue });
      expect(errors[0].message).toContain("needs an open session");
    }
  });

  it("fails past a limit, and never shows an empty list in its place", async () => {
    const { data, errors } = await execute(
      '{ asset(id: "orders") { scoreHistory(last: 200) { __typename } } }',
    );
    expect(errors).toMatchObject([{ extensions: { code: "LIMIT_EXCEEDED" } }]);
    expect(data).toEqual({ asset: { scoreHistory: null } });
  });

  it("holds no connection for a session that was closed during its write", async () => {
    const session = assay.session({ role: "triage" });
    const { data } = await execute("{ issues { nodes { id } } }");
    const source = `mutation { triageIssue(id: "${data.issues.nodes[0].id}", note: "Seen") { id } }`;
    const answer = graphql({ schema: assay.schema, source, contextValue: { assay: session } });
    await setTimeout(0);
    await session.close();
    await answer;
    expect((await execute("{ issues { nodes { note } } }")).data.issues.nodes).toContainEqual({
      note: "Seen",
    });
    await vi.waitFor(async () => {
      const { text } = await send(`${base}/metrics`, { headers: { authorization: "Bearer read-secret" } });
      expect(text).toContain('assay_pool_connections{state="busy"} 0');
    });
  });
});

it("leaves no promise to reject unheard when two items of a list fail", async () => {
  const input = { groups: [{ kind: "DOMAIN", id: "orders-team" }] };
  expect((await execute(APPLY, { role: "admin", variableValues: { input } })).errors).toBeUndefined();
  const unheard = vi.fn();
  process.on("unhandledRejection", unheard);
  onTestFinished(() => void process.off("unhandledRejection", unheard));
  const query = `{ search(text: "orders", kinds: [ASSET, DOMAIN]) {
    ... on Asset { attributes { nodes { checks(first: -1) { totalCount } } } }
    ... on Domain { subdomains(first: -1) { totalCount } }
  } }`;
  for (const { errors } of [
    await execute(query),
    await ask(`${base}/graphql`, query, { token: "read-secret" }),
  ])
    expect(errors[0].extensions.code).toBe("BAD_USER_INPUT");
  await execute(SCORE);
  expect(unheard).not.toHaveBeenCalled();
});

it("sends alerts", async () => {
  const subject = { kind: "ASSET", id: "orders" };
  const alertRules = [{ id: "low", condition: "SCORE_BELOW", subject, threshold: 95, channel: "team" }];
  await execute(APPLY, { role: "admin", variableValues: { input: { alertRules } } });
  await vi.waitFor(() => expect(receiver.requests[0]?.json.data.ruleId).toBe("low"), 10_000);
});

it.each([
  [{}, "either databaseUrl or dataDir"],
  [{ databaseUrl: "postgres://127.0.0.1/a", dataDir: "a" }, "either databaseUrl or dataDir"],
  [{ databaseURL: "postgres://127.0.0.1/a" }, "databaseURL"],
  [{ dataDir: "a", schema: "quality" }, "goes with databaseUrl"],
  [{ requestTimeout: NaN }, "requestTimeout"],
])("refuses the options %j", async (options, words) => {
  await expect(createAssay(options)).rejects.toThrow(words);
});

it("closes once its writes are stored, even with a session left open", async () => {
  const run = (source, variableValues) =>
    graphql({
      schema: assay.schema,
      source,
      variableValues,
      contextValue: { assay: assay.session({ role: "write" }) },
    });
  const written = run(RECORD, { input: runOf("last") });
  await setTimeout(0);
  const read = run(SCORE);
  await Promise.all([assay.close(), assay.close(), read]);
  expect((await written).errors).toBeUndefined();
  expect((await send(`${base}/readyz`)).status).toBe(503);
});
