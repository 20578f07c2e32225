import { parse } from "graphql";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { NamespacedView } from "../../src/graphql/federation/namespaced-view.js";
import { ScoresView } from "../../src/graphql/federation/scores-view.js";
import { RequestContext } from "../../src/graphql/context.js";
import { loadShop, TUESDAY } from "../graphql/shop.js";
import { clientFor, startAssay } from "../support/assay.js";
import { introspect, startSubgraph, VENDORS } from "./gateways.js";
import { startReplica, TOKEN } from "./replica.js";

const entity = [
  "Asset=Asset:urn:String",
  "Asset=Dashboard:urn:String",
  "Asset=Report:no:Int",
  "Asset=Table:id:UUID",
  "Asset=Model",
  "Attribute=Column:urn:String",
  "Domain",
  "Tag",
];
const assay = await startAssay({ scoresView: new ScoresView({ entity }) });
const view = clientFor(`${assay.url}/namespaced`);
afterAll(() => assay.stop());

const dataset = (name, env = "PROD") => `urn:li:dataset:(urn:li:dataPlatform:postgres,${name},${env})`;
const [ORDERS, EVENTS] = [dataset("shop.orders"), dataset("events")];
const EMAIL = `urn:li:schemaField:(${ORDERS},email)`;
const DASHBOARD = "urn:li:dashboard:(looker,revenue)";
const UUID = "0b0e7c1e-52b5-4c0c-9d2a-3f6f1d1f8a11";

beforeAll(async () => {
  await loadShop(assay);
  await assay.apply({
    assets: [
      {
        id: "shop.Orders",
        aliases: [dataset("shop.orders", "DEV"), ORDERS, "007", "4000000000", "7", UUID],
        attributes: [{ name: "email", aliases: [EMAIL] }],
      },
      { id: "bi.revenue", aliases: [DASHBOARD] },
    ],
  });
  const results = [{ asset: EVENTS, attribute: "id", check: "unique", passed: 10, failed: 90 }];
  await assay.record({ id: "events", at: TUESDAY, results });
});

const link = (...imports) =>
  `extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ${JSON.stringify(imports)})`;

const CATALOG = `${link("@key")}
  scalar DateTime
  scalar UUID
  type Query { search(text: String!): [Asset!]!, issues: [Issue!]!, settings: Settings, page: PageInfo }
  type Mutation { triageIssue(id: ID!): Issue }
  type Asset @key(fields: "urn") { urn: String!, title: String! }
  type Dashboard @key(fields: "urn") { urn: String! }
  type Report @key(fields: "no") { no: Int! }
  type Table @key(fields: "id") { id: UUID! }
  type Model @key(fields: "id") { id: ID! }
  type Column @key(fields: "urn") { urn: String! }
  type Domain @key(fields: "id") { id: ID!, title: String! }
  type Tag @key(fields: "id") { id: ID!, color: String }
  type Issue @key(fields: "id") { id: ID!, alerts: [Alert!]! }
  type Alert { run: Run }
  type Run { at: DateTime }
  type Settings { theme: String }
  type PageInfo { total: Int! }`;
const ASSETS = [
  { urn: ORDERS, title: "All orders" },
  { urn: EVENTS, title: "Clicks" },
  { urn: dataset("scratch"), title: "Scratch" },
];
const CATALOG_RESOLVERS = {
  Query: { search: () => ASSETS },
  Asset: { __resolveReference: ({ urn }) => ASSETS.find((asset) => asset.urn === urn) ?? null },
};

const BADGES = `${link("@key", "@external", "@requires")}
  type Asset @key(fields: "urn") {
    urn: String!
    qualityValue: Float @external
    badge: String! @requires(fields: "qualityValue")
  }`;
const BADGE_RESOLVERS = { Asset: { badge: ({ qualityValue }) => `scores ${qualityValue}` } };

describe.each(VENDORS)("with the composer and gateway of $vendor", ({ vendor, compose, serve }) => {
  it("lists the worst datasets by title, triages an issue, and gives a third subgraph the score", async () => {
    const { errors, supergraphSdl } = compose([
      await startSubgraph("catalog", CATALOG, CATALOG_RESOLVERS),
      await startSubgraph("badges", BADGES, BADGE_RESOLVERS),
      await introspect(view.url),
    ]);
    expect(errors).toBeUndefined();
    const ask = serve(supergraphSdl);

    const worst = await ask(`{ quality { assets(first: 2, orderBy: SCORE_ASC) { nodes {
      catalogAsset { title badge }
      issues(filter: { open: true }) { totalCount nodes { id } }
    } } } }`);
    expect(worst.errors).toBeUndefined();
    const { nodes } = worst.data.quality.assets;
    expect(nodes).toMatchObject([
      { catalogAsset: { title: "Clicks", badge: "scores 10" }, issues: { totalCount: 1 } },
      { catalogAsset: { title: "All orders", badge: "scores 80" }, issues: { totalCount: 2 } },
    ]);

    const [{ id }] = nodes[0].issues.nodes;
    expect(
      await ask(`mutation { qualityTriageIssue(id: "${id}", status: INVESTIGATING, assignee: "${vendor}") {
        status check { asset { catalogAsset { title } } } } }`),
    ).toEqual({
      data: {
        qualityTriageIssue: {
          status: "INVESTIGATING",
          check: { asset: { catalogAsset: { title: "Clicks" } } },
        },
      },
    });
    expect(await assay.query(`{ issue(id: "${id}") { assignee } }`)).toEqual({ issue: { assignee: vendor } });

    expect(await ask(`{ search(text: "") { badge qualityBand quality { name } } }`)).toEqual({
      data: {
        search: [
          { badge: "scores 80", qualityBand: "AMBER", quality: { name: "Orders" } },
          { badge: "scores 10", qualityBand: "RED", quality: { name: EVENTS } },
          { badge: "scores null", qualityBand: null, quality: null },
        ],
      },
    });
  });

  it("accepts the printed view beside that catalog", () => {
    const sdls = { catalog: CATALOG, assay: new NamespacedView({ entity, typePrefix: "Dq" }).sdl() };
    const subgraphs = Object.entries(sdls).map(([name, sdl]) => ({
      name,
      url: "http://localhost",
      typeDefs: parse(sdl),
    }));

    expect(compose(subgraphs).errors).toBeUndefined();
  });
});

describe("the link back to the catalog", () => {
  it.each([
    ["asset", "shop.orders", "catalogAsset { urn }", ORDERS],
    ["asset", "shop.orders", 'catalogAsset(keyLike: "*,dev)") { urn }', dataset("shop.orders", "DEV")],
    ["asset", "shop.orders", "catalogDashboard { urn }", null],
    ["asset", "shop.orders", "catalogReport { no }", 7],
    ["asset", "shop.orders", "catalogTable { id }", UUID],
    ["asset", "7", "catalogModel { id }", "shop.Orders"],
    ["asset", "shop.orders", 'catalogModel(keyLike: "*-*-*") { id }', UUID],
    ["asset", "shop.orders", 'catalogModel(keyLike: "other:*") { id }', null],
    ["asset", EVENTS, "catalogAsset { urn }", EVENTS],
    ["asset", EVENTS, "catalogDashboard { urn }", null],
    ["asset", "bi.revenue", "catalogDashboard { urn }", DASHBOARD],
    ["asset", "bi.revenue", "catalogAsset { urn }", null],
    ["asset", dataset("shop.customers"), "catalogAsset { urn }", null],
    ["asset", "shop.customers", "catalogReport { no }", null],
    ["asset", "shop.customers", "catalogTable { id }", null],
    ["attribute", "shop.orders#email", "catalogColumn { urn }", EMAIL],
    ["attribute", `${EVENTS}#id`, "catalogColumn { urn }", null],
    ["domain", "CRM", "catalogDomain { id }", "crm"],
  ])("from the %s %s by %s is %s", async (field, id, selection, key) => {
    const { quality } = await view.query(
      `{ quality { subject: ${field}(id: "${id}") { link: ${selection} } } }`,
    );
    const { link } = quality.subject;

    expect(link && Object.values(link)).toEqual(key && [key]);
  });

  it("is null for an id that Assay does not know, as are the fields of the catalog's type", async () => {
    const { _entities } = await view.query(`{
      _entities(representations: [
        { __typename: "QualityAsset", id: "unknown" }
        { __typename: "QualityAsset", id: "7" }
        { __typename: "Tag", id: "unknown" }
        { __typename: "Tag", id: "GOLD" }
      ]) {
        ... on QualityAsset { catalogModel { id qualityValue } }
        ... on Tag { id quality { id } qualityValue qualityBand }
      }
    }`);

    expect(_entities).toEqual([
      { catalogModel: null },
      { catalogModel: { id: "shop.Orders", qualityValue: 80 } },
      { id: "unknown", quality: null, qualityValue: null, qualityBand: null },
      { id: "GOLD", quality: { id: "gold" }, qualityValue: 90, qualityBand: "GREEN" },
    ]);
  });
});

describe("/graphql/namespaced", () => {
  it("answers as the whole subgraph does, from a compiled query", async () => {
    const query = (prefix) => `{
      issues(last: 1) { totalCount pageInfo { hasNextPage hasPreviousPage endCursor } nodes { openedAt } }
      search(text: "orders") { id ... on ${prefix}Asset { properties groups { ... on ${prefix}Tag { name } } } }
      domain(id: "commerce") { score(asOf: "${TUESDAY}") { value subject { id } } }
    }`;
    const whole = await assay.query(query(""));
    const tentatively = vi.spyOn(RequestContext.prototype, "tentatively");
    onTestFinished(() => tentatively.mockRestore());

    expect(await view.query(`{ quality ${query("Quality")} }`)).toEqual({ quality: whole });
    expect(tentatively).toHaveResolvedWith({ data: { quality: whole } });
  });

  const DIFF =
    'qualityDiff(runs: [{ id: "d", results: [{ asset: "a", check: "c", outcome: FAIL }] }]) { checksRun }';

  it.each([
    `{ quality { ${DIFF} organization { id } } }`,
    `{ quality { ${DIFF} } quality { organization { id } } }`,
    `{ quality { ${DIFF} } other: quality { ${DIFF} } }`,
    `{ ... on Query { quality { ${DIFF} ... on QualityQuery { organization { id } } } } }`,
    `{ quality { ${DIFF} } _entities(representations: [{ __typename: "Tag", id: "gold" }]) { __typename } }`,
  ])("refuses a diff that is not alone: %s", async (query) => {
    expect(await view.tryQuery(query)).toEqual({
      errors: [
        {
          message: expect.stringContaining("must be the only field"),
          extensions: { code: "LIMIT_EXCEEDED" },
        },
      ],
    });
  });

  it("gives a diff that is alone", async () => {
    expect(await view.query(`{ __typename quality { __typename ${DIFF} } }`)).toMatchObject({
      quality: { qualityDiff: { checksRun: 1 } },
    });
  });

  it("keeps the limits of /graphql, and has its own label in the metrics", async () => {
    const server = await startReplica(assay, { maxNodes: 3, scoresView: new ScoresView({ entity }) });
    onTestFinished(() => server.stop());
    const codesFor = async (selection) => {
      const { errors = [] } = await clientFor(`${server.url}/namespaced`, TOKEN).tryQuery(
        `{ quality { ${selection} } }`,
      );
      return errors.map(({ extensions }) => extensions.code);
    };

    expect(await codesFor("assets(first: 3) { nodes { id } }")).toEqual([]);
    expect(await codesFor("assets(first: 4) { nodes { id } }")).toEqual(["LIMIT_EXCEEDED"]);
    expect(await codesFor("__typename ".repeat(2001))).toEqual(["LIMIT_EXCEEDED"]);
    const metrics = await fetch(new URL("/metrics", server.url), {
      headers: { authorization: `Bearer ${TOKEN}` },
    });
    expect(await metrics.text()).toContain('_count{route="/graphql/namespaced",status="400"} 2');
  });

  it("fails alone when the options suit only the scores-only view", async () => {
    const scoresView = new ScoresView({ entity: ["Asset=QualityIssue"] });
    const server = await startReplica(assay, { scoresView, log: () => undefined });
    onTestFinished(() => server.stop());
    const ask = (path) => clientFor(`${server.url}/${path}`, TOKEN).tryQuery("{ __typename }");

    expect(await ask("scores")).toEqual({ data: { __typename: "Query" } });
    expect(await ask("namespaced")).toEqual({
      errors: [
        {
          message: expect.stringContaining("named QualityIssue; choose another prefix"),
          extensions: { code: "UNAVAILABLE" },
        },
      ],
    });
  });
});
