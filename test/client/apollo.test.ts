import { ApolloClient, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { possibleTypes, typePolicies } from "../../src/client/index.js";
import { startAssay, type TestAssay } from "../support/assay.js";

const day = (number) => `2026-03-0${number}T00:00:00.000Z`;
const ASSETS = ["a", "b", "c", "d", "e"];

let assay: TestAssay;
let client;
let requests;
let logged;
let now = Date.parse(day(9));

function newClient(settings = { possibleTypes, typePolicies }) {
  const counting = (...args) => (requests++, fetch(...args));
  return new ApolloClient({
    link: new HttpLink({ uri: assay.url, fetch: counting }),
    cache: new InMemoryCache(settings),
  });
}

beforeAll(async () => void (assay = await startAssay({ clock: () => now++ })));
afterAll(() => assay.stop());
beforeEach(async () => {
  await assay.reset();
  const results = ASSETS.map((asset, index) => ({
    asset,
    check: "unique",
    at: day(index + 1),
    passed: 95,
    failed: 5,
  }));
  await assay.record({ id: "first", at: day(5), results });
  [client, requests, logged] = [newClient(), 0, []];
  for (const level of ["warn", "error"])
    vi.spyOn(console, level).mockImplementation((text) => logged.push(text));
});
afterEach(() => {
  client.stop();
  vi.restoreAllMocks();
  expect(logged).toEqual([]);
});

/** A mounted component: `data` is what it last rendered. */
async function view(query, variables = {}) {
  const watched = client.watchQuery({ query: gql(query), variables });
  const shown = {
    data: undefined,
    fetchMore: (more) => watched.fetchMore({ variables: more }).then(settle),
    refetch: () => watched.refetch().then(settle),
  };
  await new Promise((resolve, reject) => {
    const subscription = watched.subscribe(({ data, loading, error }) => {
      shown.data = data;
      if (error) reject(error);
      else if (!loading) resolve();
    });
    onTestFinished(() => subscription.unsubscribe());
  });
  await settle();
  return shown;
}

const settle = () => new Promise((resolve) => setTimeout(resolve));
const mutate = (mutation, variables = {}) =>
  client.mutate({ mutation: gql(mutation), variables }).then(settle);

const ROW = "id status assignee check { assayNodeId asset { assayNodeId id } }";
const inbox = (items = `nodes { ${ROW} }`, directive = "") => `
  query ($first: Int, $after: String, $last: Int, $before: String, $orderBy: QualityIssueOrder = OLDEST) {
    issues(first: $first, after: $after, last: $last, before: $before, orderBy: $orderBy) ${directive} {
      totalCount counts(by: STATUS) { key count }
      pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
      ${items}
    }
  }`;
const rowsOf = ({ data: { issues } }) => issues.nodes ?? issues.edges.map(({ node }) => node);
function listed(shown) {
  const { hasPreviousPage, hasNextPage } = shown.data.issues.pageInfo;
  const assets = rowsOf(shown).map(({ check }) => check.asset.id);
  return `${hasPreviousPage ? "<" : ""}${assets.join("")}${hasNextPage ? ">" : ""}`;
}
const next = (shown) =>
  shown.fetchMore({ first: 2, after: shown.data.issues.pageInfo.endCursor, last: null, before: null });
const previous = (shown) =>
  shown.fetchMore({ last: 2, before: shown.data.issues.pageInfo.startCursor, first: null, after: null });

describe("an inbox", () => {
  it.each([`nodes { ${ROW} }`, `edges { cursor node { ${ROW} } }`])(
    "pages both ways with %s",
    async (items) => {
      const { issues } = await assay.query(
        "{ issues(first: 2, orderBy: OLDEST) { pageInfo { endCursor } } }",
      );
      const shown = await view(inbox(items), { first: 1, after: issues.pageInfo.endCursor });
      expect(listed(shown)).toBe("<c>");
      await next(shown);
      expect(listed(shown)).toBe("<cde");
      await previous(shown);
      expect(listed(shown)).toBe("abcde");
      await next(shown);
      expect(listed(shown)).toBe("abcde");
      expect(requests).toBe(4);
    },
  );

  it("keeps apart its two ends, its orders, its sizes and its named views", async () => {
    const views = [];
    for (const variables of [{ first: 2 }, { last: 2 }, { first: 3 }, { first: 2, orderBy: "NEWEST" }])
      views.push(await view(inbox(), variables));
    views.push(await view(inbox(undefined, '@connection(key: "preview")'), { first: 2 }));
    await next(views[0]);
    await previous(views[1]);
    expect(views.map(listed)).toEqual(["abcd>", "<bcde", "abc>", "ed>", "ab>"]);
    expect(requests).toBe(7);
  });

  it("starts anew when its first page is fetched again", async () => {
    const shown = await view(inbox(), { first: 2 });
    await next(shown);
    await client
      .query({ query: gql(inbox()), variables: { first: 2 }, fetchPolicy: "network-only" })
      .then(settle);
    expect(listed(shown)).toBe("ab>");
  });

  it("shows a triage and a comment in every view, with no refetch", async () => {
    const ACTIVITY = "activity { totalCount nodes { text } }";
    const list = await view(inbox(), { first: 2 });
    await next(list);
    const ids = rowsOf(list)
      .slice(1, 3)
      .map(({ id }) => id);
    const detail = await view(`query ($id: ID!) { issue(id: $id) { id status ${ACTIVITY} } }`, {
      id: ids[1],
    });
    const check = await view('{ check(id: "b@unique") { assayNodeId openIssue { id assignee } } }');
    requests = 0;

    await mutate(
      `mutation ($ids: [ID!]!) { triageIssues(ids: $ids, status: INVESTIGATING, assignee: "ops") { id status assignee } }`,
      { ids },
    );
    await mutate(
      `mutation ($id: ID!) { commentOnQualityIssue(id: $id, text: "Reloading") { id ${ACTIVITY} } }`,
      { id: ids[1] },
    );

    expect(rowsOf(list).map(({ status }) => status)).toEqual([
      "NEW",
      "INVESTIGATING",
      "INVESTIGATING",
      "NEW",
    ]);
    expect(detail.data.issue).toMatchObject({
      status: "INVESTIGATING",
      activity: { totalCount: 2, nodes: [{}, { text: "Reloading" }] },
    });
    expect(check.data.check.openIssue.assignee).toBe("ops");
    expect(requests).toBe(2);
  });
});

describe("a score", () => {
  const card = (fields) => `{ asset(id: "a") { ... on Scored { assayNodeId score { asOf ${fields} } } } }`;

  it("serves views that select different fields, and never pairs a new value with an old band", async () => {
    const badge = await view(card("value band"));
    const gauge = await view(card("value confidence { value }"));
    expect(badge.data.asset.score).toMatchObject({ value: 95, band: "GREEN" });
    expect(requests).toBe(2);

    await assay.record({
      id: "second",
      at: day(6),
      results: [{ asset: "a", check: "unique", passed: 1, failed: 9 }],
    });
    await gauge.refetch();
    await vi.waitFor(() => expect(badge.data.asset.score).toMatchObject({ value: 10, band: "RED" }));
    expect(gauge.data.asset.score.value).toBe(10);
    expect(requests).toBe(4);
  });

  it("of a pipeline that grows later by the millisecond starts no loop", async () => {
    await assay.apply({ pipelines: [{ id: "load", intervalSeconds: 86_400 }] }, day(1));
    const finishedAt = "2026-03-07T12:00:00Z";
    await assay.record({
      id: "load",
      at: finishedAt,
      pipelineRuns: [{ pipeline: "load", key: "1", status: "SUCCEEDED", finishedAt }],
    });
    const query = (field) => `{ pipeline(id: "load") { assayNodeId score { value ${field} } } }`;
    const badge = await view(query("band"));
    const { value } = badge.data.pipeline.score;
    await view(query("rounded"));
    expect(badge.data.pipeline.score.value).toBeLessThan(value);
    expect(requests).toBe(2);
  });

  it("draws a warning without the policies, so these tests would see one", async () => {
    client = newClient({ possibleTypes });
    for (const field of ["value", "band"])
      await client.query({ query: gql(`{ asset(id: "a") { id score { ${field} } } }`) });
    expect(logged.splice(0)).toHaveLength(1);
  });
});

it("follows a rename in every view", async () => {
  const list = await view(inbox(), { first: 2 });
  await assay.query('mutation { renameSubject(subject: {kind: ASSET, id: "a"}, to: "z") { updated } }');
  await view('{ asset(id: "z") { assayNodeId id } }');
  expect(listed(list)).toBe("zb>");
});

it("keeps apart objects that only repeat the id of a subject", async () => {
  await assay.apply({
    groups: [{ kind: "DOMAIN", id: "a", assets: ["a", "b"] }],
    alertRules: ["ASSET", "DOMAIN"].map((kind) => ({
      id: kind,
      condition: "ISSUE_OPENED",
      subject: { kind, id: "a" },
    })),
  });
  const query = `{
    qualityDiff(runs: [{id: "branch", results: [{asset: "a", check: "unique", passed: 1, failed: 9}]}]) {
      assets { id after { value } } domains { id after { value } }
    }
  }`;
  const { data } = await view(query);
  const rules = await view("{ alertRules { id subject { id kind } } }");
  expect(rules.data.alertRules.map(({ subject }) => subject.kind)).toEqual(["ASSET", "DOMAIN"]);
  expect(data.qualityDiff).toMatchObject({
    assets: [{ id: "a", after: { value: 10 } }],
    domains: [{ id: "a", after: { value: 52.5 } }],
  });
});

it("pages a list inside a score, and lets a plain list shrink", async () => {
  const losses = await view(`query ($after: String) { organization { id score { value
    losses(first: 2, after: $after) { nodes { subjectId } pageInfo { endCursor } } } } }`);
  await losses.fetchMore({ after: losses.data.organization.score.losses.pageInfo.endCursor });
  expect(losses.data.organization.score.losses.nodes).toHaveLength(4);

  await assay.apply({ groups: [{ kind: "TAG", id: "gold", assets: ["a"] }] });
  const query = '{ asset(id: "a") { id groups { id } } }';
  const tags = await view(query);
  await assay.apply({ groups: [{ kind: "TAG", id: "gold", assets: [] }] });
  await client.query({ query: gql(query), fetchPolicy: "network-only" }).then(settle);
  expect(tags.data.asset.groups).toEqual([]);
});
