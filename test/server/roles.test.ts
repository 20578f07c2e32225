import { Router } from "express";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { Channels } from "../../src/alerts/delivery/channels.js";
import { buildAssaySchema } from "../../src/graphql/schema.js";
import { loadShop, MONDAY } from "../graphql/shop.js";
import { startAssay } from "../support/assay.js";
import { startReceiver } from "../support/receiver.js";
import { ask, bearer, lineageEvent, RECORD, refusal, send, startBeside, TOKENS } from "./support.js";

const RANKS = ["anyone", "read", "triage", "write", "admin"];
const TOMORROW = new Date(Date.now() + 86_400_000).toISOString();
const TYPENAME = { body: { query: "{ __typename }" } };
const ASSET_SCORE = `{ _entities(representations: [{ __typename: "Asset", id: "urn:orders" }]) { ... on Asset { qualityScore { value } } } }`;
const entities = (selection) =>
  `{ _entities(representations: [{ __typename: "Check", id: "shop.Orders#email@not_null" }]) { ... on Check { ${selection} } } }`;

const ROUTES = [
  ["anyone", "/", {}],
  ["anyone", "/healthz", {}],
  ["anyone", "/readyz", {}],
  ["anyone", "/graphql", { headers: { accept: "text/html" } }],
  ["read", "/graphql", TYPENAME],
  ["read", "/graphql?query={__typename}", { headers: { "apollo-require-preflight": "1" } }],
  ["read", "/graphql/scores", { body: { query: ASSET_SCORE } }],
  ["read", "/graphql/namespaced", { body: { query: "{ quality { organization { id } } }" } }],
  ["read", "/metrics", {}],
  ["read", "/badge/asset/shop.Orders.svg", { route: "/badge/:kind/*id.svg" }],
  ["write", "/api/v1/lineage", { body: lineageEvent("one") }],
  ["write", "/api/v1/lineage/batch", { body: [lineageEvent("many")] }],
];

const MUTATIONS = {
  recordRun: ["write", `(input: { id: "new" }) { created }`],
  triageIssues: ["triage", `(ids: ["ISSUE"], assignee: "ana") { id }`],
  commentOnQualityIssue: ["triage", `(id: "ISSUE", text: "seen") { id }`],
  triageIssue: ["triage", `(id: "ISSUE", note: "seen") { id }`],
  muteCheck: ["triage", `(id: "shop.Orders#email@not_null", until: "${TOMORROW}", reason: "known") { id }`],
  unmuteCheck: ["triage", `(id: "shop.Orders#email@not_null") { id }`],
  applyCatalog: ["admin", `(input: { assets: [{ id: "new" }] }) { created }`],
  retractRun: ["admin", `(id: "monday") { removed }`],
  deleteResult: ["admin", `(check: "shop.Orders#id@unique", at: "${MONDAY}") { removed }`],
  renameSubject: [
    "admin",
    `(subject: { kind: ASSET, id: "shop.Orders" }, to: "shop.sales", dryRun: true) { updated }`,
  ],
  holdQualityAlerts: ["write", `(id: "import", seconds: 0)`],
  testChannel: ["admin", `(name: "chat") { delivered }`],
};

const observing = (catalog) => `mutation { recordRun(input: { id: "o", observed: ${catalog} }) { created } }`;

const OPERATIONS = [
  ["read", "{ organization { score { value } } }"],
  ["read", "{ _service { sdl } }"],
  ["read", "{ __schema { types { name } } }"],
  ["read", entities("score { value }")],
  ["read", "{ assayViewer { name role channels } }"],
  [
    "read",
    `{ issues(last: 5, orderBy: ATTENTION) { counts(by: ASSIGNEE) { count } medianHoursToClose
      nodes { activity { nodes { by text } } upstreamIssues { totalCount } } } }`,
  ],
  [
    "read",
    `{ _entities(representations: [{ __typename: "Issue", id: "ISSUE" }]) { ... on Issue { status } } }`,
  ],
  [
    "write",
    `{ _entities(representations: [{ __typename: "Issue", id: "ISSUE" }]) { ... on Issue { failingRows { totalCount } } } }`,
  ],
  [
    "read",
    entities(
      `assayNodeId groupBy recentOutcomes attribute { profiles { totalCount nodes { frequentValues { value } } } } asset { lineageGraph { truncated } }`,
    ),
  ],
  [
    "read",
    `{ qualityDiff(runs: [{ id: "d", results: [{ asset: "a", check: "c", outcome: FAIL }] }]) { checksRun } }`,
  ],
  ["admin", `{ qualityDiff(runs: [{ id: "d", observed: { settings: { warnScore: 10 } } }]) { checksRun } }`],
  ["write", entities("latestResult { exceptions { nodes { record } } }")],
  ["write", entities("openIssue { exceptions { totalCount } }")],
  ["write", `{ run(id: "tuesday") { results { nodes { renamed: exceptions { nodes { key } } } } } }`],
  ["write", "{ issues { nodes { exceptions { nodes { key } } } } }"],
  ["write", entities("latestResult { failingRows { nodes { record } } }")],
  ["write", "{ issues { nodes { failingRows { nodes { key } } } } }"],
  ["read", entities("definition failingRowsQuery latestResult { definition failingRowsQuery }")],
  ["admin", "{ auditLog { nodes { action } } }"],
  ["write", observing(`{ assets: [{ id: "seen" }], groups: [], pipelines: [], settings: null }`)],
  ["admin", observing("{ settings: { warnScore: 10 } }")],
  ["admin", observing(`{ definitions: [{ subjectKind: ASSET, measures: [] }] }`)],
  ...Object.entries(MUTATIONS).map(([name, [role, rest]]) => [role, `mutation { ${name}${rest} }`]),
];

let assay, issue, mounted, receiver;
const servers = {};
beforeAll(async () => {
  assay = await startAssay();
  receiver = await startReceiver();
  const channels = new Channels({ ASSAY_CHANNELS: `chat=slack:${receiver.url}` });
  const route = vi.spyOn(Router.prototype, "route");
  servers.closed = await startBeside(assay, { env: TOKENS, channels });
  mounted = route.mock.calls.flat(2);
  route.mockRestore();
  servers.open = await startBeside(assay, { env: { ...TOKENS, ASSAY_ANONYMOUS: "read" }, channels });
  await loadShop(assay);
  issue = (await assay.query("{ issues { nodes { id } } }")).issues.nodes[0].id;
});
afterAll(async () => {
  for (const server of Object.values(servers)) await server.stop();
  await assay.stop();
  await receiver.stop();
});

const revision = async () => (await assay.dataSource.query("SELECT revision FROM state"))[0].revision;

it("has every route and every mutation in its table", () => {
  expect(new Set(ROUTES.map(([, path, { route }]) => route ?? path.split("?")[0]))).toEqual(
    // The pages' files hold no data, and their names change with each build.
    new Set(mounted.filter((path) => path !== "/graphql/assets/:name")),
  );
  expect(Object.keys(MUTATIONS).sort()).toEqual(
    Object.keys(buildAssaySchema().getMutationType().getFields()).sort(),
  );
});

// The weakest callers come first, so that a write which slips through would still change something.
describe.each([
  ["no token", "closed", undefined, "anyone"],
  ["a wrong token", "closed", "guess", "anyone"],
  ["a wrong token, where reads are open", "open", "guess", "anyone"],
  ["no token, where reads are open", "open", undefined, "read"],
  ...["read", "triage", "write", "admin"].flatMap((role) => [
    [`the ${role} token`, "closed", `${role}-secret`, role],
    [`the ${role} token, where reads are open`, "open", `${role}-secret`, role],
  ]),
])("with %s", (_, server, token, rank) => {
  const may = (needed) => RANKS.indexOf(rank) >= RANKS.indexOf(needed);
  const [status, code] = token?.endsWith("-secret") ? [403, "FORBIDDEN"] : [401, "UNAUTHENTICATED"];

  it.each(ROUTES)("the route for %s at %s", async (needed, path, { body, headers }) => {
    const url = new URL(path, servers[server].url);
    const reply = await send(url, { body, headers: { ...headers, ...bearer(token) } });
    if (may(needed)) return expect([reply.status, reply.errors]).toEqual([200, undefined]);
    expect(reply).toMatchObject(refusal(status, code, "token"));
    expect(reply.headers["www-authenticate"]).toBe(status === 401 ? "Bearer" : undefined);
  });

  it.each(OPERATIONS)("the operation for %s: %s", async (needed, query) => {
    const before = await revision();
    const reply = await ask(servers[server].url, query.replace("ISSUE", issue), { token });
    if (may(needed)) return expect([reply.status, reply.errors]).toEqual([200, undefined]);
    expect(new Set(reply.errors.map(({ extensions }) => extensions.code))).toEqual(new Set([code]));
    expect(reply.status).toBe(reply.data ? 200 : status);
    expect(JSON.stringify(reply.data ?? null)).not.toMatch(/exceptions|renamed|auditLog|"failingRows":\{/);
    expect(await revision()).toBe(before);
  });
});

describe("the namespaced view", () => {
  const renamed = (query) =>
    query
      .replace(/(?<=__typename: "|\.\.\. on )/g, "Quality")
      .replace(/(?<=^mutation \{ )\w/, (letter) => `quality${letter.toUpperCase()}`)
      .replace(/^\{ [a-z][^]*/, "{ quality $& }")
      .replace("ISSUE", issue);
  const as = (role, query) =>
    ask(`${servers.closed.url}/namespaced`, renamed(query), { token: `${role}-secret` });
  const guarded = OPERATIONS.filter(([needed]) => needed !== "read");
  // The tests above have deleted results and runs.
  beforeAll(async () => {
    await assay.reset();
    await loadShop(assay);
    issue = (await assay.query("{ issues { nodes { id } } }")).issues.nodes[0].id;
  });

  it.each(guarded)("refuses each role below %s: %s", async (needed, query) => {
    const before = await revision();
    for (const role of RANKS.slice(1, RANKS.indexOf(needed))) {
      const { data = null, errors } = await as(role, query);
      expect(new Set(errors.map(({ extensions }) => extensions.code))).toEqual(new Set(["FORBIDDEN"]));
      expect(JSON.stringify(data)).not.toMatch(/exceptions|renamed|auditLog|"failingRows":\{/);
    }
    expect(await revision()).toBe(before);
  });

  it.each(OPERATIONS)("answers the role %s: %s", async (needed, query) => {
    const { status, errors } = await as(needed, query);
    expect([status, errors]).toEqual([200, undefined]);
  });
});

it("records a write under the name of its token", async () => {
  const variables = { input: { id: "named", results: [{ asset: "a", check: "c", outcome: "PASS" }] } };
  await ask(servers.closed.url, RECORD, { variables, token: "second-write-secret" });
  expect(await assay.query(`{ run(id: "named") { recordedBy } }`)).toEqual({ run: { recordedBy: "dbt" } });
});

it.each([
  [undefined, null, "READ"],
  ["triage-secret", "steward", "TRIAGE"],
  ["write-secret", "airflow", "WRITE"],
  ["admin-secret", "ana", "ADMIN"],
])("tells the holder of %s who they are", async (token, name, role) => {
  const { data } = await ask(servers.open.url, "{ assayViewer { name role channels } }", { token });
  expect(data.assayViewer).toEqual({ name, role, channels: ["chat"] });
});

it("asks for a token before it reads a body", async () => {
  expect(await send(servers.closed.url, { body: "{" })).toMatchObject({ status: 401 });
});

describe("frequent values", () => {
  const frequentValues = [{ value: "219-09-9999", count: 2 }];
  beforeAll(() =>
    assay.record({ id: "values", profiles: [{ asset: "staff", attribute: "ssn", rows: 3, frequentValues }] }),
  );

  it.each([
    ["write", frequentValues],
    ["read", null],
    ["triage", null],
  ])("gives the %s role %j on every path, and no error", async (role, frequentValues) => {
    const token = `${role}-secret`;
    const fields = "profiles { nodes { rows frequentValues { value count } } }";
    const entity = (type, id, selection) =>
      `_entities(representations: [{ __typename: "${type}", id: "${id}" }]) { ... on ${type} { ${selection} } }`;
    const attribute = { profiles: { nodes: [{ rows: 3, frequentValues }] } };
    const direct = `{ attribute(id: "staff#ssn") { ${fields} } ${entity("Attribute", "staff#ssn", fields)} }`;
    const { data, errors } = await ask(servers.closed.url, direct, { token });
    expect({ data, errors }).toEqual({ data: { attribute, _entities: [attribute] } });
    const namespaced = `{ ${entity("Asset", "staff", `quality { attributes { nodes { ${fields} } } }`)} }`;
    expect((await ask(`${servers.closed.url}/namespaced`, namespaced, { token })).data).toEqual({
      _entities: [{ quality: { attributes: { nodes: [attribute] } } }],
    });
  });
});

describe("failing rows", () => {
  const QUERY = "select * from people where ssn = '078-05-1120'";
  const result = {
    asset: "people",
    check: "c",
    outcome: "FAIL",
    failingRowsQuery: QUERY,
    exceptions: [{ key: "7" }],
  };
  const as = (role, query) => ask(servers.closed.url, query, { token: `${role}-secret` });
  beforeAll(() => assay.record({ id: "rows", results: [result] }));

  // The write role comes first, so that anything which kept its answer would show it to the others.
  it.each([
    ["write", QUERY],
    ["read", null],
    ["triage", null],
    ["admin", QUERY],
  ])("gives the %s role the query %s, and no error", async (role, failingRowsQuery) => {
    const { data, errors } = await as(
      role,
      `{
        check(id: "people@c") { ...Query }
        _entities(representations: [{ __typename: "Check", id: "people@c" }]) { ...Query }
      } fragment Query on Check { failingRowsQuery latestResult { failingRowsQuery } }`,
    );
    const check = { failingRowsQuery, latestResult: { failingRowsQuery } };
    expect({ data, errors }).toEqual({ data: { check, _entities: [check] } });
  });

  it("hides the rows and their query on the way from a catalog's type", async () => {
    const query = `{ _entities(representations: [{ __typename: "Asset", id: "people" }]) { ... on Asset {
      quality { checks { nodes { failingRowsQuery latestResult { failingRows { nodes { key } } } } } } } } }`;
    const checksFor = async (role) => {
      const { data } = await ask(`${servers.closed.url}/namespaced`, query, { token: `${role}-secret` });
      return data._entities[0].quality.checks.nodes;
    };
    expect(await checksFor("write")).toEqual([
      { failingRowsQuery: QUERY, latestResult: { failingRows: { nodes: [{ key: "7" }] } } },
    ]);
    expect(await checksFor("read")).toEqual([
      { failingRowsQuery: null, latestResult: { failingRows: null } },
    ]);
  });

  it("leaves the rest of the answer standing when it refuses the rows", async () => {
    const rows = "failingRows { nodes { key } }";
    const query = `{ check(id: "people@c") { latestResult { outcome ${rows} } openIssue { status ${rows} } } }`;
    const answer = (failingRows) => ({
      check: { latestResult: { outcome: "FAIL", failingRows }, openIssue: { status: "NEW", failingRows } },
    });
    expect((await as("triage", query)).data).toEqual(answer(null));
    expect((await as("write", query)).data).toEqual(answer({ nodes: [{ key: "7" }] }));
  });

  it("keeps the query in one table, which no view reads", async () => {
    const { dataSource } = assay;
    const holders = [];
    for (const { name } of await dataSource.query(
      "SELECT table_name AS name FROM information_schema.tables WHERE table_schema = current_schema()",
    )) {
      const rows = await dataSource.query(`SELECT FROM "${name}" own WHERE own::text LIKE '%078-05-1120%'`);
      if (rows.length > 0) holders.push(name);
    }
    expect(holders).toEqual(["check_definition"]);
  });
});
