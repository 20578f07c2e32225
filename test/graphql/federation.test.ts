import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { introspect, startSubgraph, VENDORS } from "../federation/gateways.js";
import { startAssay } from "../support/assay.js";
import { loadShop } from "./shop.js";

const assay = await startAssay();
beforeAll(() => loadShop(assay));
afterAll(() => assay.stop());

const KNOWN = [
  ["Asset", "shop.Orders", 80],
  ["Attribute", "shop.Orders#email", 60],
  ["Check", "shop.Orders#id@unique", 100],
  ["Domain", "commerce", 90],
  ["DataProduct", "sales", 80],
  ["Tag", "gold", 90],
  ["Application", "checkout", 80],
  ["Datastore", "warehouse", 100],
  ["Term", "contact", 60],
  ["Pipeline", "load", null],
  ["Organization", "organization", 90],
] as const;

function entities(selection: string, references: (readonly [string, unknown, ...unknown[]])[]) {
  return assay.query(`query ($all: [_Any!]!) { _entities(representations: $all) { ${selection} } }`, {
    all: references.map(([__typename, id]) => ({ __typename, id })),
  });
}

describe("_entities", () => {
  it("resolves every scored type, in order, also when one is asked for twice", async () => {
    const twice = [...KNOWN, ...KNOWN];

    expect(await entities("__typename ... on Scored { id score { value } }", twice)).toEqual({
      _entities: twice.map(([__typename, id, value]) => ({ __typename, id, score: { value } })),
    });
  });

  it("resolves aliases and DataHub URNs", async () => {
    const references = [
      ["Asset", "URN:orders"] as const,
      ["Attribute", "urn:orders:id"] as const,
      ["Asset", "urn:li:dataset:(urn:li:dataPlatform:postgres,shop.customers,PROD)"] as const,
    ];

    expect(await entities("... on Scored { name score { value } }", references)).toEqual({
      _entities: [
        { name: "Orders", score: { value: 80 } },
        { name: "id", score: { value: 100 } },
        { name: "Customers", score: { value: 100 } },
      ],
    });
  });

  it("answers every field of an unknown id without an error, and with no score", async () => {
    const selection = `
      ... on Scored { id name subjectKind score { value } }
      ... on Asset {
        kind aliases owner properties groups { id } attribute(name: "a") { id }
        attributes(orderBy: SCORE_ASC) { totalCount } checks { totalCount }
        upstream { totalCount } downstream(transitive: true) { totalCount }
        criticality pipelines { id } segments(groupBy: "a") { totalCount } issues { totalCount nodes { id } }
      }
      ... on Pipeline {
        aliases profile signals { kind } runs { totalCount nodes { key } } inputs { totalCount } outputs { totalCount }
      }
      ... on Tag { weightModifier }
      ... on Attribute { asset { id name } dataType weight critical properties keys { id } checks { totalCount } }
      ... on Check {
        key type source dimension role state weight threshold asset { id name } attribute { id }
        openIssue { id } latestResult { at } results { totalCount }
      }
      ... on AssetGroup { owner issues { totalCount nodes { id } } assets(orderBy: SCORE_ASC) { totalCount } }
      ... on Domain { parent { id } subdomains { totalCount } dataProducts { totalCount } }
      ... on DataProduct { domain { id } }
      ... on Term { attributes { totalCount } }`;
    const references = KNOWN.map(([type]) => [type, "unknown"] as const);

    expect(await entities(selection, references)).toMatchObject({
      _entities: KNOWN.map(() => ({ id: "unknown", name: "unknown", score: null })),
    });
  });
});

describe.each(VENDORS)("with the composer and gateway of $vendor", ({ compose, serve }) => {
  const sdl = `
    extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key", "@shareable"])
    type Query { favourites: [Favourite!]!, favouritesPage: PageInfo! }
    type Favourite { label: String!, asset: Asset! }
    type Asset @key(fields: "id") { id: ID!, stars: Int! }
    type PageInfo @shareable { hasNextPage: Boolean!, hasPreviousPage: Boolean!, startCursor: String, endCursor: String }
  `;
  const resolvers = {
    Query: { favourites: () => ["urn:orders", "elsewhere"].map((id) => ({ label: id, asset: { id } })) },
    Asset: { stars: ({ id }: { id: string }) => id.length },
  };

  it("joins scores onto another subgraph's objects, and its fields onto Assay's", async () => {
    const portal = await startSubgraph("portal", sdl, resolvers);
    const { errors, supergraphSdl } = compose([await introspect(assay.url), portal]);
    expect(errors).toBeUndefined();

    const answer = await serve(supergraphSdl)(`{
      favourites { label asset { name score { value band } } }
      domain(id: "crm") { assets { nodes { stars score { value } } } }
    }`);

    expect(answer).toEqual({
      data: {
        favourites: [
          { label: "urn:orders", asset: { name: "Orders", score: { value: 80, band: "AMBER" } } },
          { label: "elsewhere", asset: { name: "elsewhere", score: null } },
        ],
        domain: { assets: { nodes: [{ stars: 14, score: { value: 100 } }] } },
      },
    });
  });
});
