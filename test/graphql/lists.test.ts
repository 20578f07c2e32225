import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startAssay } from "../support/assay.js";
import { loadShop, MONDAY, nodes } from "./shop.js";

const assay = await startAssay();
beforeAll(() => loadShop(assay));
afterAll(() => assay.stop());

const [ORDERS, CUSTOMERS, REFUNDS, REVENUE] = ["shop.Orders", "shop.customers", "shop.refunds", "bi.revenue"];

describe("filters and orders", () => {
  it.each([
    [`orderBy: null`, [REVENUE, CUSTOMERS, ORDERS, REFUNDS]],
    [`orderBy: SCORE_ASC`, [ORDERS, REVENUE, CUSTOMERS, REFUNDS]],
    [`orderBy: SCORE_DESC`, [CUSTOMERS, REVENUE, ORDERS, REFUNDS]],
    [`filter: { ids: ["urn:orders", "shop.orders", "nothing"] }`, [ORDERS]],
    [`filter: { ids: [] }`, []],
    [`filter: { search: "RE" }`, [REVENUE, REFUNDS]],
    [`filter: { search: "%" }`, []],
    [`filter: { kinds: [VIEW, DASHBOARD] }`, [REVENUE, CUSTOMERS]],
    [`filter: { owner: "Sales-Data" }`, [ORDERS]],
    [`filter: { inGroups: [{ kind: TAG, id: "gold" }, { kind: DATA_PRODUCT, id: "sales" }] }`, [ORDERS]],
    [`filter: { inGroups: [{ kind: TAG, id: "nothing" }] }`, []],
    [`filter: { bands: [GREEN] }`, [REVENUE, CUSTOMERS]],
    [`filter: { scoreBelow: 90 }`, [ORDERS]],
    [`filter: { scoreBelow: 90 }, asOf: "${MONDAY}"`, [REVENUE, ORDERS]],
    [`filter: { scoreBelow: 90 }, dimension: UNIQUENESS`, []],
    [`filter: { scored: false }`, [REFUNDS]],
    [`filter: { failing: true, kinds: null }`, [ORDERS]],
    [`filter: { failing: false, scored: true, search: "shop" }`, [CUSTOMERS]],
  ])("assets(%s)", async (args, ids) => {
    expect(await assay.query(`{ assets(${args}) { totalCount nodes { id } } }`)).toEqual({
      assets: { totalCount: ids.length, ...nodes(...ids) },
    });
  });

  it.each([
    ["POSITION", ["id", "email", "address"]],
    ["NAME", ["address", "email", "id"]],
    ["SCORE_ASC", ["email", "id", "address"]],
  ])("attributes(orderBy: %s)", async (order, names) => {
    expect(
      await assay.query(`{ asset(id: "${ORDERS}") { attributes(orderBy: ${order}) { nodes { name } } } }`),
    ).toEqual({
      asset: { attributes: { nodes: names.map((name) => ({ name })) } },
    });
  });

  it.each([
    [`{ key: "UNIQUE" }`, [`${CUSTOMERS}#id@unique`, `${ORDERS}#id@unique`]],
    [`{ dimensions: [TIMELINESS] }`, [`${ORDERS}@freshness`]],
    [`{ outcomes: [FAIL], dimensions: [COMPLETENESS, UNIQUENESS] }`, [`${ORDERS}#email@not_null`]],
    [`{ states: [RETIRED] }`, []],
  ])("checks(filter: %s)", async (filter, ids) => {
    expect(await assay.query(`{ checks(filter: ${filter}) { nodes { id } } }`)).toEqual({
      checks: nodes(...ids),
    });
  });
});

interface Page {
  totalCount: number;
  edges: { cursor: string; node: object }[];
  pageInfo: { hasNextPage: boolean; hasPreviousPage: boolean; startCursor: string; endCursor: string };
}

/** Reads one page of the connection that `list` marks with PAGE, wherever it is nested. */
async function pageOf(list: string, fields: string, first: number, after?: string) {
  const selection = `first: $first, after: $after) { totalCount edges { cursor node { ${fields} } }
    pageInfo { hasNextPage hasPreviousPage startCursor endCursor } }`;
  const source = `query ($first: Int, $after: String) { ${list.replace("PAGE)", () => selection)} }`;
  let data = (await assay.query(source, { first, after })) as object;
  while (!("edges" in data)) data = Object.values(data)[0];
  return data as Page;
}

describe("paging", () => {
  it.each([
    [`assets(PAGE)`, "id"],
    [`assets(orderBy: SCORE_ASC, PAGE)`, "id"],
    [`assets(orderBy: SCORE_DESC, PAGE)`, "id"],
    [`checks(PAGE)`, "id"],
    [`domains(PAGE)`, "id"],
    [`runs(PAGE)`, "id"],
    [`run(id: "monday") { results(PAGE) }`, "check { id }"],
    [`asset(id: "${ORDERS}") { attributes(PAGE) }`, "id"],
    [`asset(id: "${ORDERS}") { checks(PAGE) }`, "id"],
    [`check(id: "${ORDERS}#email@not_null") { results(PAGE) }`, "at"],
    [`check(id: "${ORDERS}#email@not_null") { latestResult { exceptions(PAGE) } }`, "key"],
  ])("walks %s one item at a time", async (list, fields) => {
    const { edges } = await pageOf(list, fields, 10_000);
    expect(edges.length).toBeGreaterThan(1);

    for (const [index, edge] of edges.entries()) {
      expect(await pageOf(list, fields, 1, edges[index - 1]?.cursor)).toEqual({
        totalCount: edges.length,
        edges: [edge],
        pageInfo: {
          hasPreviousPage: index > 0,
          hasNextPage: index < edges.length - 1,
          startCursor: edge.cursor,
          endCursor: edge.cursor,
        },
      });
    }
  });

  it("counts without listing when first is 0", async () => {
    expect(await pageOf("assets(PAGE)", "id", 0)).toEqual({
      totalCount: 4,
      edges: [],
      pageInfo: { hasNextPage: true, hasPreviousPage: false, startCursor: null, endCursor: null },
    });
  });

  it.each([
    ["assets(first: -1)", "first"],
    ["assets(first: 10001)", "first"],
    ["runs(first: 10001)", "first"],
    [`assets(after: "page 2")`, "after"],
    [`runs(after: "e30")`, "after"],
    [`assets(filter: { inGroups: [{ kind: CHECK, id: "x" }] })`, "filter.inGroups[0].kind"],
  ])("refuses %s", async (list, path) => {
    const { errors } = await assay.tryQuery(`{ ${list} { totalCount } }`);

    expect(errors).toMatchObject([{ extensions: { code: "BAD_USER_INPUT", problems: [{ path }] } }]);
  });

  it.each(["assets(orderBy: SCORE_DESC,", "runs("])("refuses another order's cursor in %s)", async (list) => {
    const { pageInfo } = await pageOf("assets(orderBy: SCORE_ASC, PAGE)", "id", 1);
    const { errors } = await assay.tryQuery(`{ ${list} after: "${pageInfo.endCursor}") { totalCount } }`);

    expect(errors).toMatchObject([{ extensions: { code: "BAD_USER_INPUT", problems: [{ path: "after" }] } }]);
  });

  it("neither repeats nor skips when the list changes between pages", async () => {
    const changing = await startAssay();
    try {
      await changing.apply({ assets: ["b", "d", "f", "h"].map((id) => ({ id })) });
      const { assets } = (await changing.query(`{ assets(first: 2) { pageInfo { endCursor } } }`)) as {
        assets: Page;
      };
      await changing.apply({ assets: [{ id: "a" }, { id: "c" }, { id: "d", removed: true }, { id: "e" }] });

      expect(
        await changing.query(`{ assets(after: "${assets.pageInfo.endCursor}") { nodes { id } } }`),
      ).toEqual({
        assets: nodes("e", "f", "h"),
      });
    } finally {
      await changing.stop();
    }
  });
});
