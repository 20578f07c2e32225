import { describe, expect, it } from "vitest";
import { day, result, useAssay } from "../ingest/helpers.js";
import { allPages, PAGE_INFO } from "./paging.js";
import { nodes } from "./shop.js";

const assay = useAssay();

describe("segments", () => {
  const inSegment = (segment, attribute, score, more = {}) =>
    result("orders", "by_country", score, { groupBy: "country", segment, attribute, ...more });
  const record = (number, ...results) => assay.record({ id: `run ${number}`, at: day(number), results });
  const segments = async (fields, args = "") =>
    (await assay.asset("orders", `segments(groupBy: "Country", ${args}) { nodes { ${fields} } }`)).segments
      .nodes;

  it("come worst first, with their columns and results, and give the asset their mean", async () => {
    await record(1, inSegment("AT", "id", 90), inSegment("DE", "id", 100), inSegment("DE", "email", 50));
    const column = (name, segment, value) => ({
      attribute: { name },
      value,
      results: [{ segment, score: value }],
    });

    expect(
      await segments("key value attributes { attribute { name } value results { segment score } }"),
    ).toEqual([
      { key: "DE", value: 75, attributes: [column("id", "DE", 100), column("email", "DE", 50)] },
      { key: "AT", value: 90, attributes: [column("id", "AT", 90)] },
    ]);
    expect(await assay.score(`asset(id: "orders")`)).toBe(82.5);
  });

  it("hold a key's checks under its column, and the asset's own under none", async () => {
    await record(
      1,
      inSegment("DE", "address", 30, { path: "zip" }),
      inSegment("DE", null, 100),
      inSegment("DE", null, 80, { check: "other" }),
    );

    expect(await segments("value attributes { attribute { name } value results { score } }")).toEqual([
      {
        value: 70,
        attributes: [
          { attribute: { name: "address" }, value: 30, results: [{ score: 30 }] },
          { attribute: null, value: 90, results: [{ score: 100 }, { score: 80 }] },
        ],
      },
    ]);
  });

  it("leave out other groupings, monitors and retired checks, and can be read as they stood", async () => {
    await record(
      1,
      inSegment("DE", "id", 60),
      inSegment("DE", "email", 0),
      inSegment("DE", null, 0, { check: "row_count" }),
      inSegment("web", "id", 0, { check: "by_channel", groupBy: "channel" }),
    );
    const retired = { name: "email", checks: [{ key: "by_country", state: "RETIRED" }] };
    await assay.apply({ assets: [{ id: "orders", attributes: [retired] }] }, day(2));
    await record(3, inSegment("FR", "id", 70));

    expect(await segments("key value", `asOf: "${day(1)}"`)).toEqual([{ key: "DE", value: 30 }]);
    expect(await segments("key value", `asOf: "${day(2)}"`)).toEqual([{ key: "DE", value: 60 }]);
    expect(await segments("key value")).toEqual([{ key: "FR", value: 70 }]);
  });

  it("page through ties", async () => {
    await record(1, inSegment("de", "id", 50), inSegment("DE", "id", 50), inSegment("FR", "id", 10));

    const paged = await allPages(
      1,
      async (paging) =>
        (
          await assay.asset(
            "orders",
            `segments(groupBy: "country", ${paging}) { nodes { key } ${PAGE_INFO} }`,
          )
        ).segments,
    );

    expect(paged).toEqual([{ key: "FR" }, { key: "DE" }, { key: "de" }]);
  });
});

describe("lineage", () => {
  it("gives criticality, counting each asset downstream once, and the ATTENTION order", async () => {
    const assets = [
      { id: "source", upstream: ["mart"] },
      { id: "left", upstream: ["source"] },
      { id: "mart", upstream: ["source", "left"] },
      { id: "ledger", criticality: 100 },
      { id: "scratch" },
      { id: "perfect" },
    ];
    await assay.apply({ assets }, day(1));
    const scores = Object.entries({ source: 50, ledger: 85, scratch: 0, perfect: 100 });
    await assay.record({
      id: "run",
      at: day(2),
      results: scores.map(([id, score]) => result(id, "rule", score)),
    });

    const paged = await allPages(
      1,
      async (paging) =>
        (
          await assay.query(
            `{ assets(orderBy: ATTENTION, ${paging}) { nodes { id criticality } ${PAGE_INFO} } }`,
          )
        ).assets,
    );

    expect(paged).toEqual(
      Object.entries({ source: 36, ledger: 100, scratch: 10, perfect: 10, left: 36, mart: 36 }).map(
        ([id, value]) => ({ id, criticality: expect.closeTo(value) }),
      ),
    );

    await assay.apply({ assets: [{ id: "scratch", criticality: 100 }] });
    expect(
      await assay.query(`{
        now: assets(orderBy: ATTENTION, first: 1) { nodes { id } }
        before: assets(orderBy: ATTENTION, first: 1, asOf: "${day(2)}") { nodes { id } }
      }`),
    ).toEqual({ now: nodes("scratch"), before: nodes("source") });
  });

  it("carries a score down a chain of 5,000 to a dashboard", async () => {
    const chain = Array.from({ length: 5000 }, (_, index) => ({
      id: `step ${index}`,
      upstream: index === 0 ? [] : [`step ${index - 1}`],
    }));
    await assay.apply(
      { assets: [...chain, { id: "board", kind: "DASHBOARD", upstream: ["step 4999"] }] },
      day(1),
    );
    await assay.record({ id: "run", at: day(2), results: [result("step 0", "rule", 80)] });

    expect(
      await assay.query(
        `{ assets(orderBy: ATTENTION, first: 2) { nodes { id criticality score { value status } } } }`,
      ),
    ).toEqual({
      assets: {
        nodes: [
          { id: "step 0", criticality: 100, score: { value: 80, status: "CALCULATED" } },
          { id: "board", criticality: 10, score: { value: 80, status: "PROPAGATED" } },
        ],
      },
    });
  });
});

describe("a tag", () => {
  it("shows its weight modifier, 0 by default", async () => {
    await assay.apply({
      groups: [
        { kind: "TAG", id: "gold", weightModifier: 3 },
        { kind: "TAG", id: "plain" },
      ],
    });

    expect(await assay.query(`{ groups(kind: TAG) { nodes { ... on Tag { weightModifier } } } }`)).toEqual({
      groups: { nodes: [{ weightModifier: 3 }, { weightModifier: 0 }] },
    });
  });
});
