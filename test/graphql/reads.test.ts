import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startAssay } from "../support/assay.js";
import { loadShop, MONDAY, nodes, TUESDAY } from "./shop.js";

const assay = await startAssay();
beforeAll(() => loadShop(assay));
afterAll(() => assay.stop());

describe("look-ups", () => {
  it("finds an asset by id or alias in any letter case", async () => {
    const data = await assay.query(`{
      byId: asset(id: "SHOP.orders") { id name subjectKind kind aliases owner properties }
      byAlias: asset(id: "URN:orders") { id }
    }`);

    expect(data).toEqual({
      byId: {
        id: "shop.Orders",
        name: "Orders",
        subjectKind: "ASSET",
        kind: "TABLE",
        aliases: ["urn:orders"],
        owner: "sales-data",
        properties: { tier: 1 },
      },
      byAlias: { id: "shop.Orders" },
    });
  });

  it.each(["nothing", "shop.Orders#nothing", "", "#@", "a\0b"])("answers null for the id %j", async (id) => {
    const data = await assay.query(
      `query ($id: ID!) {
        asset(id: $id) { id } attribute(id: $id) { id } check(id: $id) { id } run(id: $id) { id }
        domain(id: $id) { id } dataProduct(id: $id) { id } group(kind: TAG, id: $id) { id }
      }`,
      { id },
    );

    expect(Object.values(data as object)).toEqual(Array(7).fill(null));
  });

  it("walks between an asset, its attributes, keys and checks", async () => {
    const data = await assay.query(`{
      asset(id: "shop.orders") { attribute(name: "ADDRESS") { keys { id name asset { id } } } }
      attribute(id: "urn:orders:id") { id dataType weight critical checks { nodes { id } } }
      check(id: "shop.orders#email@not_null") {
        key type source dimension role state weight threshold asset { id } attribute { name }
      }
      onAsset: check(id: "shop.orders@freshness") { role attribute { id } }
    }`);

    expect(data).toEqual({
      asset: {
        attribute: { keys: [{ id: "shop.Orders#address#zip", name: "zip", asset: { id: "shop.Orders" } }] },
      },
      attribute: {
        id: "shop.Orders#id",
        dataType: "bigint",
        weight: 100,
        critical: true,
        checks: nodes("shop.Orders#id@unique"),
      },
      check: {
        key: "not_null",
        type: "not_null",
        source: "nightly",
        dimension: "COMPLETENESS",
        role: "SCORED",
        state: "ACTIVE",
        weight: 100,
        threshold: 100,
        asset: { id: "shop.Orders" },
        attribute: { name: "email" },
      },
      onAsset: { role: "MONITORED", attribute: null },
    });
  });

  it("follows lineage one step or all the way", async () => {
    const data = await assay.query(`{
      revenue: asset(id: "bi.revenue") { upstream { nodes { id } } all: upstream(transitive: true) { nodes { id } } }
      orders: asset(id: "shop.orders") { downstream { nodes { id } } all: downstream(transitive: true) { nodes { id } } }
    }`);

    expect(data).toEqual({
      revenue: {
        upstream: nodes("shop.customers", "shop.refunds"),
        all: nodes("shop.customers", "shop.Orders", "shop.refunds"),
      },
      orders: { downstream: nodes("shop.refunds"), all: nodes("bi.revenue", "shop.refunds") },
    });
  });
});

describe("scores", () => {
  it("explains an asset's score", async () => {
    const data = await assay.query(`{ asset(id: "shop.orders") { score {
      subject { __typename id } model dimension value rounded band status
      dimensions { dimension value band }
      evidence { assets scoredAssets checkedAttributes checks failingChecks failingUncounted oldestResultAt newestResultAt }
    } } }`);

    expect(data).toEqual({
      asset: {
        score: {
          subject: { __typename: "Asset", id: "shop.Orders" },
          model: "WEIGHTED",
          dimension: null,
          value: 80,
          rounded: 80,
          band: "AMBER",
          status: "CALCULATED",
          dimensions: [
            { dimension: "COMPLETENESS", value: 60, band: "RED" },
            { dimension: "UNIQUENESS", value: 100, band: "GREEN" },
          ],
          evidence: {
            assets: 1,
            scoredAssets: 1,
            checkedAttributes: 2,
            checks: 2,
            failingChecks: 1,
            failingUncounted: 1,
            oldestResultAt: MONDAY,
            newestResultAt: TUESDAY,
          },
        },
      },
    });
  });

  it("scores a past moment, given with any offset, or one dimension", async () => {
    const data = await assay.query(`{ asset(id: "shop.orders") {
      past: score(asOf: "2026-03-02T08:00:00+02:00") { asOf value }
      complete: score(dimension: COMPLETENESS) { dimension value }
      nulls: score(model: null, asOf: null, dimension: null) { value }
    } }`);

    expect(data).toEqual({
      asset: {
        past: { asOf: MONDAY, value: 50 },
        complete: { dimension: "COMPLETENESS", value: 60 },
        nulls: { value: 80 },
      },
    });
  });

  it("says why a score is missing or borrowed", async () => {
    const data = await assay.query(`{
      refunds: asset(id: "shop.refunds") { score { value rounded band status } }
      revenue: asset(id: "bi.revenue") { score { value status } }
    }`);

    expect(data).toEqual({
      refunds: { score: { value: null, rounded: null, band: null, status: "NO_CHECKS" } },
      revenue: { score: { value: 90, status: "PROPAGATED" } },
    });
  });

  it.each([
    ["DOMAIN", "commerce", "Domain", 90],
    ["DATA_PRODUCT", "sales", "DataProduct", 80],
    ["TAG", "gold", "Tag", 90],
    ["APPLICATION", "checkout", "Application", 80],
    ["DATASTORE", "warehouse", "Datastore", 100],
    ["TERM", "contact", "Term", 60],
  ])("scores a %s", async (kind, id, __typename, value) => {
    const data = await assay.query(
      `query ($kind: GroupKind!, $id: ID!) { group(kind: $kind, id: $id) { __typename subjectKind score { value } } }`,
      { kind, id },
    );

    expect(data).toEqual({ group: { __typename, subjectKind: kind, score: { value } } });
  });

  it("scores the organization, an attribute and a check", async () => {
    const data = await assay.query(`{
      organization { id score { value } }
      attribute(id: "shop.orders#email") { score { value } }
      check(id: "shop.orders#id@unique") { score { value } }
    }`);

    expect(data).toEqual({
      organization: { id: "organization", score: { value: 90 } },
      attribute: { score: { value: 60 } },
      check: { score: { value: 100 } },
    });
  });
});

describe("groups", () => {
  it("walks the domain tree in both directions", async () => {
    const data = await assay.query(`{
      domains { nodes { id } }
      domain(id: "commerce") {
        name owner parent { id }
        subdomains { nodes { id parent { id } } }
        dataProducts { nodes { id domain { id } } }
        assets { nodes { id } }
      }
    }`);

    expect(data).toEqual({
      domains: nodes("commerce", "crm"),
      domain: {
        name: "Commerce",
        owner: "commerce-data",
        parent: null,
        subdomains: { nodes: [{ id: "crm", parent: { id: "commerce" } }] },
        dataProducts: { nodes: [{ id: "sales", domain: { id: "commerce" } }] },
        assets: nodes("shop.customers", "shop.Orders", "shop.refunds"),
      },
    });
  });

  it("lists an asset's groups and a term's attributes", async () => {
    const data = await assay.query(`{
      asset(id: "shop.orders") { tags: groups(kind: TAG) { id } domains: groups(kind: DOMAIN) { id } }
      groups(kind: TERM) { nodes { ... on Term { attributes { nodes { id } } } } }
    }`);

    expect(data).toEqual({
      asset: { tags: [{ id: "gold" }], domains: [{ id: "commerce" }] },
      groups: { nodes: [{ attributes: nodes("shop.Orders#email") }] },
    });
  });
});

describe("results", () => {
  it("gives a check's results, newest first, with counts and failing records", async () => {
    const data = await assay.query(`{ check(id: "shop.orders#email@not_null") {
      results { totalCount nodes { at score totalRecords run { id } } }
      latestResult {
        check { key } outcome message passed failed miscast
        validRecords invalidRecords validPercentage invalidPercentage
        exceptions(first: 2) { totalCount nodes { key record } }
      }
    } }`);

    expect(data).toEqual({
      check: {
        results: {
          totalCount: 2,
          nodes: [
            { at: TUESDAY, score: 60, totalRecords: 10_000_000_005, run: { id: "tuesday" } },
            { at: MONDAY, score: 0, totalRecords: null, run: { id: "monday" } },
          ],
        },
        latestResult: {
          check: { key: "not_null" },
          outcome: "FAIL",
          message: "emails are missing",
          passed: 6_000_000_000,
          failed: 4_000_000_000,
          miscast: null,
          validRecords: 6_000_000_000,
          invalidRecords: 4_000_000_000,
          validPercentage: 60,
          invalidPercentage: 40,
          exceptions: {
            totalCount: 3,
            nodes: [
              { key: "7", record: { id: 7 } },
              { key: "8", record: null },
            ],
          },
        },
      },
    });
  });

  it("lists runs, newest first", async () => {
    const data = await assay.query(`{ runs { nodes { id source at retracted results { totalCount } } } }`);

    expect(data).toEqual({
      runs: {
        nodes: [
          { id: "tuesday", source: "nightly", at: TUESDAY, retracted: false, results: { totalCount: 2 } },
          { id: "monday", source: "nightly", at: MONDAY, retracted: false, results: { totalCount: 3 } },
        ],
      },
    });
  });
});
