import { parse } from "graphql";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { ScoresView } from "../../src/graphql/federation/scores-view.js";
import { printSubgraphSchema } from "../../src/graphql/schema.js";
import { loadShop, MONDAY } from "../graphql/shop.js";
import { startAssay } from "../support/assay.js";
import { introspect, startSubgraph, VENDORS } from "./gateways.js";
import { startReplica, TOKEN } from "./replica.js";

const CATALOG = `
  extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key"])
  scalar DateTime
  scalar Slug
  type Query { asset(urn: String!): Dataset, datasets: [Dataset!]!, page: PageInfo! }
  type Dataset @key(fields: "urn") { urn: String!, name: String!, score: Score!, domain: Domain!, seen: DateTime }
  type Domain @key(fields: "id") { id: ID!, name: String! }
  type Job @key(fields: "slug") { slug: Slug! }
  type Score { stars: Int! }
  type PageInfo { total: Int! }`;

const ORDERS = "urn:li:dataset:(urn:li:dataPlatform:postgres,shop.orders,PROD)";
const DATASETS = [
  { urn: ORDERS, name: "All orders", score: { stars: 4 }, domain: { id: "COMMERCE", name: "Trade" } },
  { urn: "urn:unchecked", name: "Scratch", score: { stars: 1 }, domain: { id: "lab", name: "Lab" } },
];
const RESOLVERS = {
  Query: {
    asset: (_, { urn }) => DATASETS.find((dataset) => dataset.urn === urn),
    datasets: () => DATASETS,
    page: () => ({ total: DATASETS.length }),
  },
};

const scoresView = new ScoresView({
  entity: ["Asset=Dataset:urn:String", "Domain", "Pipeline=Job:slug:Slug"],
});

const shop = await startAssay();
beforeAll(() => loadShop(shop));
afterAll(() => shop.stop());

describe.each(VENDORS)("with the composer and gateway of $vendor", ({ compose, serve }) => {
  it("joins scores onto a catalog, whose fields still arrive once Assay has stopped", async () => {
    const catalog = await startSubgraph("catalog", CATALOG, RESOLVERS);
    const assay = await startReplica(shop, { scoresView });
    let ask;
    try {
      const { errors, supergraphSdl } = compose([catalog, await introspect(`${assay.url}/scores`, TOKEN)]);
      expect(errors).toBeUndefined();
      ask = serve(supergraphSdl, `Bearer ${TOKEN}`);

      expect(
        await ask(`{
          page { total }
          datasets { urn score { stars } qualityScore { value } domain { id name qualityScore { value } } }
          asset(urn: "${ORDERS}") { name qualityScoreChange(from: "${MONDAY}") { delta } }
        }`),
      ).toEqual({
        data: {
          page: { total: 2 },
          datasets: [
            {
              urn: ORDERS,
              score: { stars: 4 },
              qualityScore: { value: 80 },
              domain: { id: "COMMERCE", name: "Trade", qualityScore: { value: 90 } },
            },
            {
              urn: "urn:unchecked",
              score: { stars: 1 },
              qualityScore: null,
              domain: { id: "lab", name: "Lab", qualityScore: null },
            },
          ],
          asset: { name: "All orders", qualityScoreChange: { delta: 30 } },
        },
      });
    } finally {
      await assay.stop();
    }

    const { data, errors } = await ask("{ datasets { name qualityScore { value } } }");
    expect(data).toEqual({ datasets: DATASETS.map(({ name }) => ({ name, qualityScore: null })) });
    expect(errors).not.toHaveLength(0);
  });

  it("accepts the printed view beside that catalog, but not the whole subgraph", () => {
    const beside = (sdl) =>
      compose([
        { name: "catalog", url: "http://localhost", typeDefs: parse(CATALOG) },
        { name: "assay", url: "http://localhost", typeDefs: parse(sdl) },
      ]);

    expect(beside(scoresView.sdl()).errors).toBeUndefined();
    expect(beside(new ScoresView({}).sdl()).errors).toBeUndefined();
    expect(String(beside(printSubgraphSchema()).errors)).toContain("Query.asset");
  });
});
