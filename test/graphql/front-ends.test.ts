import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { MAX_LINEAGE_NODES } from "../../src/reads/lineage-graph.js";
import { startAssay, type TestAssay } from "../support/assay.js";
import { runCli } from "../support/cli.js";
import { withStatements } from "../support/statements.js";

const day = (number) => `2026-03-0${number}T00:00:00.000Z`;
const idsOf = ({ nodes }) => nodes.map(({ id }) => id);

let assay: TestAssay;
beforeAll(async () => void (assay = await startAssay({ clock: () => Date.parse(day(9)) })));
afterAll(() => assay.stop());
beforeEach(() => assay.reset());

const errorOf = async (query) => (await assay.tryQuery(query)).errors[0].message;
const entities = async (fields, ...references) =>
  (
    await assay.query(`query ($all: [_Any!]!) { _entities(representations: $all) { ${fields} } }`, {
      all: references.map(([__typename, id]) => ({ __typename, id })),
    })
  )._entities;

describe("assayNodeId", () => {
  const nodeIds = async (...references) =>
    (await entities("... on Scored { assayNodeId }", ...references)).map(({ assayNodeId }) => assayNodeId);
  const named = (id) => [
    ...["Asset", "Pipeline", "Domain", "Tag"].map((type) => [type, id]),
    ["Attribute", `${id}#email`],
    ["Check", `${id}#email@unique`],
  ];

  it("tells apart all kinds and all unknown ids, and survives a rename", async () => {
    await assay.apply({
      assets: [{ id: "same", attributes: [{ name: "email", checks: [{ key: "unique" }] }] }],
      pipelines: [{ id: "same" }],
      groups: ["DOMAIN", "TAG"].map((kind) => ({ kind, id: "same" })),
    });
    const before = await nodeIds(...named("same"));
    const others = await nodeIds(...named("1"), ...named("2"), ["Organization", "organization"]);
    expect(new Set([...before, ...others]).size).toBe(19);

    for (const kind of ["ASSET", "PIPELINE", "DOMAIN", "TAG"])
      await assay.query(
        `mutation { renameSubject(subject: {kind: ${kind}, id: "same"}, to: "new") { updated } }`,
      );
    expect(await nodeIds(...named("new"))).toEqual(before);
  });
});

describe("a lineage graph", () => {
  const lineage = (upstreams) => ({
    assets: Object.entries(upstreams).map(([id, upstream]) => ({ id, upstream: [...upstream] })),
  });
  async function graph(id, args = "") {
    const { asset } = await assay.query(
      `{ asset(id: "${id}") { lineageGraph${args} { nodes { id } edges { from to } truncated } } }`,
    );
    const { edges, truncated } = asset.lineageGraph;
    expect(truncated).toBe(false);
    return [
      idsOf(asset.lineageGraph).join(""),
      edges
        .map(({ from, to }) => from + to)
        .sort()
        .join(" "),
    ];
  }

  it("goes the steps asked for, nearest first, and leaves out siblings", async () => {
    await assay.apply(lineage({ a: "", b: "a", c: "b", d: "c", e: "dc", f: "e", g: "f", s: "c" }));
    expect(await graph("d")).toEqual(["dcebf", "bc cd ce de ef"]);
    expect(await graph("d", "(up: 0, down: 9)")).toEqual(["defg", "de ef fg"]);
    expect(await errorOf('{ asset(id: "d") { lineageGraph(up: -1) { truncated } } }')).toMatch(
      /up: must be 0/,
    );
  });

  it("holds each asset and link of a cycle once", async () => {
    await assay.apply(lineage({ a: "c", b: "a", c: "b" }));
    expect(await graph("a", "(up: 2000000000, down: 2000000000)")).toEqual(["acb", "ab bc ca"]);
  });

  it("follows the links of a past moment, through assets removed since", async () => {
    await assay.apply(lineage({ a: "", b: "a", c: "b" }), day(1));
    await assay.apply(
      {
        assets: [
          { id: "a", removed: true },
          { id: "d", upstream: ["b"] },
        ],
      },
      day(3),
    );
    expect(await graph("b", `(asOf: "${day(2)}")`)).toEqual(["bac", "ab bc"]);
    expect(await graph("b")).toEqual(["bcd", "bc bd"]);
    expect(await graph("a", "(down: 1)")).toEqual(["ab", "ab"]);
  });

  it("takes the same statements at any size, with scores and outcomes, and says when it is cut", async () => {
    async function star(size) {
      await assay.reset();
      const ids = Array.from({ length: size - 1 }, (_, index) => `leaf_${index}`);
      await assay.record({
        id: "run",
        at: day(1),
        observed: { assets: ids.map((id) => ({ id, upstream: ["hub"] })) },
        results: ["hub", ...ids].map((asset) => ({
          asset,
          attribute: "a",
          check: "unique",
          passed: 3,
          failed: 1,
        })),
      });
      const { result, sent } = await withStatements(() =>
        assay.query(`{ asset(id: "hub") { lineageGraph { truncated edges { to } nodes {
          score { value } checks { nodes { recentOutcomes } } attributes { nodes { profiles { totalCount nodes { at } } } }
        } } } }`),
      );
      const { nodes, edges, truncated } = result.asset.lineageGraph;
      expect(nodes.at(-1)).toMatchObject({
        score: { value: 75 },
        checks: { nodes: [{ recentOutcomes: ["FAIL"] }] },
      });
      return { nodes: nodes.length, edges: edges.length, truncated, statements: sent.length };
    }
    const small = await star(3);
    expect(small).toMatchObject({ nodes: 3, edges: 2, truncated: false });
    expect(small.statements).toBeGreaterThan(0);
    expect(await star(MAX_LINEAGE_NODES + 1)).toEqual({
      nodes: MAX_LINEAGE_NODES,
      edges: MAX_LINEAGE_NODES - 1,
      truncated: true,
      statements: small.statements,
    });
  });
});

it("pages profiles newest first, with the later run's for a time that two share", async () => {
  const profile = (number, rows) => ({ asset: "orders", attribute: "total", at: day(number), rows });
  const whole = {
    at: day(3),
    rows: 2 ** 40,
    nulls: 1,
    distinct: 2,
    dataType: "int",
    typeMatch: 0.5,
    median: 1.5,
  };
  await assay.record({
    id: "a-later",
    at: day(4),
    profiles: [profile(2, 21), { ...profile(3, 0), ...whole }],
  });
  await assay.record({ id: "b-earlier", at: day(2), profiles: [profile(1, 10), profile(2, 20)] });
  const page = async (after = null) =>
    (
      await assay.query(
        `query ($after: String) { attribute(id: "orders#total") { profiles(first: 2, after: $after) {
          totalCount pageInfo { endCursor } nodes { ${Object.keys(whole).join(" ")} } } } }`,
        { after },
      )
    ).attribute.profiles;

  const first = await page();
  expect(first).toMatchObject({ totalCount: 3, nodes: [whole, { rows: 21, nulls: null }] });
  expect((await page(first.pageInfo.endCursor)).nodes).toMatchObject([{ rows: 10 }]);
});

it("gives a check's recent outcomes oldest first, with the worst segment of each time", async () => {
  const results = [
    { at: day(1), outcome: "ERROR" },
    { at: day(2), value: 7 },
    { at: day(3), segment: "de", outcome: "PASS" },
    { at: day(3), segment: "nl", passed: 1, failed: 9 },
    { at: day(4), outcome: "PASS" },
  ].map((result) => ({ asset: "orders", check: "sane", ...result }));
  await assay.record({ id: "run", at: day(4), results });

  const fields = "all: recentOutcomes two: recentOutcomes(last: 2) none: recentOutcomes(last: 0)";
  expect(
    await entities(`... on Check { ${fields} }`, ["Check", "orders@sane"], ["Check", "unknown@x"]),
  ).toEqual([
    { all: ["ERROR", null, "FAIL", "PASS"], two: ["FAIL", "PASS"], none: [] },
    { all: [], two: [], none: [] },
  ]);
  expect(await errorOf('{ check(id: "orders@sane") { recentOutcomes(last: 101) } }')).toMatch(/0 to 100/);
});

it("orders groups by score or attention, under a model and at a moment", async () => {
  const ids = ["a", "b", "c", "d"];
  await assay.apply(
    {
      assets: ids.map((id) => ({ id, criticality: id === "c" ? 100 : 10 })),
      groups: ids.flatMap((id) => ["DOMAIN", "TAG"].map((kind) => ({ kind, id, assets: [id] }))),
    },
    day(1),
  );
  const result = (asset, passed, check = "unique") => ({ asset, check, passed, failed: 100 - passed });
  await assay.record({ id: "1", at: day(2), results: [result("b", 99), result("c", 80), result("d", 50)] });
  await assay.record({ id: "2", at: day(4), results: [result("b", 70), result("c", 0, "row_count")] });
  const order = async (args) => {
    const answer = await assay.query(
      `{ domains(${args}) { nodes { id } } groups(kind: TAG, ${args}) { nodes { id } } }`,
    );
    expect(answer.groups).toEqual(answer.domains);
    return idsOf(answer.domains).join("");
  };

  expect(await order("orderBy: SCORE_ASC")).toBe("dbca");
  expect(await order("orderBy: SCORE_DESC")).toBe("cbda");
  expect(await order("orderBy: ATTENTION")).toBe("cdba");
  expect(await order("orderBy: SCORE_ASC, model: RULE_AVERAGE")).toBe("cdba");
  expect(await order(`orderBy: SCORE_ASC, asOf: "${day(3)}"`)).toBe("dcba");
});

describe("a DataHub URN", () => {
  const ORDERS = "urn:li:dataset:(urn:li:dataPlatform:postgres,shop.orders,PROD)";
  const field = (path) => `urn:li:schemaField:(${ORDERS},${path})`;
  const ZIP = field("address.zip");
  const failure = {
    asset: "shop.orders",
    attribute: "address",
    path: "zip",
    check: "unique",
    outcome: "FAIL",
  };
  beforeEach(() => assay.record({ id: "run", at: day(1), results: [failure] }));

  it("finds its subject in queries, filters and commands", async () => {
    expect(
      await assay.query(`{
        asset(id: "${ORDERS}") { id }
        attribute(id: "${ZIP}") { id }
        byField: check(id: "${ZIP}@unique") { id }
        byDataset: check(id: "${ORDERS}#address#zip@unique") { id }
        issue(id: "${ZIP}@unique@${day(1)}") { check { key } }
        assets(filter: {ids: ["${ORDERS}"]}) { totalCount }
        issues(filter: {assets: ["${ORDERS}"]}) { totalCount }
        whatIf(subject: {kind: ASSET, id: "${ORDERS}"}, fixChecks: ["${ZIP}@unique"]) { delta }
        unknown: attribute(id: "${field("nothing")}") { id }
      }`),
    ).toEqual({
      asset: { id: "shop.orders" },
      attribute: { id: "shop.orders#address#zip" },
      byField: { id: "shop.orders#address#zip@unique" },
      byDataset: { id: "shop.orders#address#zip@unique" },
      issue: { check: { key: "unique" } },
      assets: { totalCount: 1 },
      issues: { totalCount: 1 },
      whatIf: { delta: 100 },
      unknown: null,
    });
    const { status, stdout } = await runCli(["score", ORDERS, "--url", assay.url]);
    expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining("shop.orders") });
  });

  it("names what a mutation changes", async () => {
    expect(
      await assay.query(`mutation {
        triageIssue(id: "${ZIP}@unique@${day(1)}", status: EXPECTED) { status }
        muteCheck(id: "${ZIP}@unique", until: "2026-03-20T00:00:00Z", reason: "known") { mute { reason } }
        deleteResult(check: "${ZIP}@unique", at: "${day(1)}") { removed }
      }`),
    ).toEqual({
      triageIssue: { status: "EXPECTED" },
      muteCheck: { mute: { reason: "known" } },
      deleteResult: { removed: 1 },
    });
  });

  it("names what is renamed, and then follows the former id", async () => {
    await assay.query(`mutation {
      a: renameSubject(subject: {kind: ATTRIBUTE, id: "${ZIP}"}, to: "code") { updated }
      b: renameSubject(subject: {kind: ASSET, id: "${ORDERS}"}, to: "sales") { updated }
    }`);
    expect(await assay.query(`{ attribute(id: "${ZIP}") { id } }`)).toEqual({
      attribute: { id: "sales#address#code" },
    });
  });

  it("refers to an asset or attribute in a catalog, and creates none", async () => {
    const { warnings } = await assay.apply({
      groups: [
        { kind: "DOMAIN", id: "sales", assets: [ORDERS] },
        { kind: "TERM", id: "zip", attributes: [ZIP] },
      ],
      alertRules: [
        { id: "a", condition: "ISSUE_OPENED", subject: { kind: "ASSET", id: ORDERS } },
        { id: "b", condition: "ISSUE_OPENED", subject: { kind: "ATTRIBUTE", id: ZIP } },
      ],
    });
    expect(warnings).toEqual([]);
    expect(
      await assay.query(`{
        assets { totalCount }
        domain(id: "sales") { score { value } }
        group(kind: TERM, id: "zip") { score { value } }
      }`),
    ).toEqual({ assets: { totalCount: 1 }, domain: { score: { value: 0 } }, group: { score: { value: 0 } } });
  });

  it("never lets a result replace that of the asset named inside it", async () => {
    const dev = ORDERS.replace("PROD", "DEV");
    const { warnings } = await assay.record({
      id: "dev",
      at: day(2),
      results: [{ ...failure, asset: dev, outcome: "PASS" }],
    });
    expect(warnings).toMatchObject([{ message: expect.stringContaining('no longer finds "shop.orders"') }]);
    expect(await assay.query(`{ asset(id: "${ORDERS}") { score { value } } }`)).toEqual({
      asset: { score: { value: 0 } },
    });
  });
});
