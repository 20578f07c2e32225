import pg from "pg";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { ScoresView } from "../../src/graphql/federation/scores-view.js";
import { loadShop, MONDAY, TUESDAY } from "../graphql/shop.js";
import { clientFor, startAssay } from "../support/assay.js";
import { startReplica, TOKEN } from "./replica.js";

const entity = ["Asset=Dataset:urn:String", "Asset=Chart:no:Int", "Attribute=Column:urn:String", "Domain"];
const assay = await startAssay({ scoresView: new ScoresView({ entity }) });
const view = clientFor(`${assay.url}/scores`);
afterAll(() => assay.stop());

const dataset = (name, env = "PROD") => `urn:li:dataset:(urn:li:dataPlatform:postgres,${name},${env})`;
const field = (name, path, env = "PROD") => `urn:li:schemaField:(${dataset(name, env)},${path})`;
const TABLES = Array.from({ length: 60 }, (_, index) => `table_${index}`);

beforeAll(async () => {
  await loadShop(assay);
  await assay.apply({ assets: [{ id: "staging", aliases: [dataset("shop.orders", "DEV"), "7"] }] });
  const result = (asset, attribute, passed) => ({
    asset,
    attribute,
    check: "valid",
    passed,
    failed: 100 - passed,
  });
  await assay.record({
    id: "more",
    at: TUESDAY,
    results: [
      result("staging", "id", 10),
      result("odd (a,b) #1 50%", "sum(x,y)", 20),
      result("events", "user.name", 30),
      { ...result("events", "address", 40), path: "geo.zip" },
      ...TABLES.map((table) => result(table, "id", 50)),
    ],
  });
});

const entities = (selection) =>
  `query ($all: [_Any!]!) { _entities(representations: $all) { ${selection} } }`;
const SCORES = entities(`__typename
  ... on Dataset { urn qualityScore { value } }
  ... on Chart { no qualityScore { value } }
  ... on Column { urn qualityScore { value } }
  ... on Domain { id qualityScore { value } }`);

describe("an entity of the scores-only view", () => {
  it("comes back in order with its key as sent, whether aliased, repeated, unknown or of another type", async () => {
    const cases = [
      [{ __typename: "Dataset", urn: "SHOP.orders" }, { value: 80 }],
      [{ __typename: "Column", urn: "urn:orders:ID" }, { value: 100 }],
      [{ __typename: "Dataset", urn: "unknown" }, null],
      [{ __typename: "Domain", id: "Commerce" }, { value: 90 }],
      [{ __typename: "Dataset", urn: "URN:orders" }, { value: 80 }],
      [{ __typename: "Chart", no: 7 }, { value: 10 }],
      [{ __typename: "Domain", id: "shop.Orders" }, null],
      [{ __typename: "Column", urn: "" }, null],
      [{ __typename: "Dataset", urn: "SHOP.orders" }, { value: 80 }],
    ];

    expect(await view.query(SCORES, { all: cases.map(([reference]) => reference) })).toEqual({
      _entities: cases.map(([reference, qualityScore]) => ({ ...reference, qualityScore })),
    });
  });

  it.each([
    ["Dataset", dataset("SHOP.ORDERS"), 80],
    ["Dataset", dataset("shop.orders", "DEV"), 10],
    ["Dataset", dataset("odd %28a%2Cb%29 #1 50%"), 20],
    ["Dataset", dataset("unknown"), null],
    ["Dataset", field("shop.orders", "email"), null],
    ["Column", field("shop.orders", "EMAIL"), 60],
    ["Column", field("shop.orders", "[version=2.0].[type=string].email"), 60],
    ["Column", field("shop.orders", "id", "DEV"), 10],
    ["Column", field("shop.orders", "email", "DEV"), null],
    ["Column", field("odd %28a%2Cb%29 #1 50%", "sum%28x%2Cy%29"), 20],
    ["Column", field("events", "user.name"), 30],
    ["Column", field("events", "address.geo.zip"), 40],
    ["Column", field("events", "[version=2.0].[type=a.B].address.[type=struct].geo.[type=int].zip"), 40],
    ["Column", field("events", "address.unknown"), null],
    ["Column", dataset("shop.orders"), null],
  ])("of type %s with the DataHub URN %s scores %s", async (__typename, urn, value) => {
    expect(await view.query(SCORES, { all: [{ __typename, urn }] })).toEqual({
      _entities: [{ __typename, urn, qualityScore: value && { value: expect.closeTo(value) } }],
    });
  });

  it("explains its score as the whole subgraph does, and has only nulls for an unknown key", async () => {
    const fields = (score) => `
      score: ${score}(asOf: "${TUESDAY}") {
        asOf band dimensions { dimension value } evidence { checks newestResultAt }
        parts { nodes { label parts { edges { cursor node { subjectId pointsLost } } } } }
        losses(first: 1) { totalCount pageInfo { hasNextPage } nodes { label points } }
      }
      history: ${score}History(last: 2, until: "${TUESDAY}") { value }
      change: ${score}Change(from: "${MONDAY}") { delta causes { nodes { kind subjectId points } } }`;
    const { asset } = await assay.query(`{ asset(id: "shop.orders") { ${fields("score")} } }`);
    const all = ["urn:orders", "unknown"].map((urn) => ({ __typename: "Dataset", urn }));

    expect(asset.change.causes.nodes).toMatchObject([
      { subjectId: "shop.Orders#email@not_null", points: 30 },
    ]);
    expect(await view.query(entities(`... on Dataset { ${fields("qualityScore")} }`), { all })).toEqual({
      _entities: [asset, { score: null, history: null, change: null }],
    });
  });

  it("is loaded in as many statements among 180 as among 3", async () => {
    async function statementsFor(tables) {
      // The server has nothing cached for a database with a new identity.
      await assay.dataSource.query("UPDATE state SET database_id = gen_random_uuid()");
      const all = tables.flatMap((table) => [
        { __typename: "Dataset", urn: dataset(table) },
        { __typename: "Column", urn: field(table, "id") },
        { __typename: "Column", urn: `${table}#id` },
      ]);
      const spy = vi.spyOn(pg.Client.prototype, "query");
      try {
        const { _entities } = await view.query(SCORES, { all });
        expect(_entities).toEqual(all.map((reference) => ({ ...reference, qualityScore: { value: 50 } })));
        return spy.mock.calls.length;
      } finally {
        spy.mockRestore();
      }
    }

    expect(await statementsFor(TABLES)).toBe(await statementsFor(TABLES.slice(0, 1)));
  });

  it("fails alone if its key is missing", async () => {
    const all = [
      { __typename: "Dataset", id: "shop.orders" },
      { __typename: "Domain", id: "crm" },
    ];

    expect(await view.tryQuery(SCORES, { all })).toMatchObject({
      data: { _entities: [null, { qualityScore: { value: 100 } }] },
      errors: [{ message: "representations: each Dataset needs its urn as text" }],
    });
  });

  it.each([{ __typename: "Asset", id: "a" }, { __typename: "QualityScore" }, "text"])(
    "cannot be %j, and the error lists the types",
    async (reference) => {
      const { errors } = await view.tryQuery(SCORES, { all: [{ __typename: "Dataset" }, reference] });

      expect(errors).toMatchObject([
        { message: "representations[1].__typename: must be one of Chart, Column, Dataset, Domain" },
      ]);
    },
  );
});

describe("/graphql/scores", () => {
  it("asks for the same token and keeps the same limits as /graphql", async () => {
    const server = await startReplica(assay, { maxNodes: 10 });
    onTestFinished(() => server.stop());
    const codesFor = async (token, count) => {
      const { errors = [] } = await clientFor(`${server.url}/scores`, token).tryQuery(
        entities("... on Asset { qualityScore { value } }"),
        { all: Array(count).fill({ __typename: "Asset", id: "shop.orders" }) },
      );
      return errors.map(({ extensions }) => extensions.code);
    };

    expect(await codesFor(undefined, 1)).toEqual(["UNAUTHENTICATED"]);
    expect(await codesFor(TOKEN, 1)).toEqual([]);
    expect(await codesFor(TOKEN, 11)).toEqual(["LIMIT_EXCEEDED"]);
  });
});
