import pg from "pg";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import type { AssetWanted } from "../../src/store/queries/sheets.js";
import { startAssay } from "../support/assay.js";

const TREE = `{
  organization { score { value } }
  domains { nodes { score { value } assets(first: 1000) { nodes {
    id
    score { value }
    attributes { nodes { score { value } checks { nodes { score { value } } } } }
  } } } }
}`;

const ENTITIES = `query ($representations: [_Any!]!) {
  _entities(representations: $representations) { ... on Scored { score { value } } }
}`;

let assay: Awaited<ReturnType<typeof startAssay>>;
beforeAll(async () => void (assay = await startAssay()));
afterAll(() => assay.stop());

const assetIds = (count: number) => Array.from({ length: count }, (_, index) => `table_${index}`);

async function loadEstate(size: number) {
  const assets = assetIds(size);
  await assay.reset();
  await assay.record({
    id: "first",
    at: "2026-03-02T06:00:00Z",
    results: assets.flatMap((asset) => [
      { asset, attribute: "id", check: "unique", outcome: "PASS" as const },
      { asset, attribute: "email", check: "not_null", passed: 6, failed: 4 },
    ]),
  });
  await assay.apply({ groups: [{ kind: "DOMAIN", id: "sales", assets }] });
}

/** Runs a query, and reports what it sent to the database. */
async function watch(source: string, variables?: Record<string, unknown>) {
  const spy = vi.spyOn(pg.Client.prototype, "query");
  try {
    const data: unknown = await assay.query(source, variables);
    const sent = spy.mock.calls.map(([statement]) =>
      typeof statement === "string" ? { text: statement } : (statement as pg.QueryConfig<string[]>),
    );
    // Only one statement loads results, and its parameter lists the assets.
    const loads = sent
      .filter(({ text }) => text.includes("entry.latest"))
      .map(({ values }) => (JSON.parse(values?.[0] ?? "") as AssetWanted[]).length);
    return { data, statements: sent.length, assetsPerLoad: loads };
  } finally {
    spy.mockRestore();
  }
}

describe("the SQL behind a query", () => {
  it("is as many statements for a tree of 1,000 assets as for one of 10", async () => {
    await loadEstate(10);
    const small = await watch(TREE);
    await loadEstate(1000);
    const large = await watch(TREE);

    expect(small.assetsPerLoad).toEqual([10]);
    expect(large.assetsPerLoad).toEqual([1000]);
    expect(large.statements).toBe(small.statements);
    expect(large.data).toMatchObject({ organization: { score: { value: 80 } } });
  });

  it("loads no results when the query is repeated", async () => {
    await loadEstate(10);
    const first = await watch(TREE);
    const second = await watch(TREE);

    expect(second.assetsPerLoad).toEqual([]);
    expect(second.statements).toBeLessThan(first.statements);
    expect(second.data).toEqual(first.data);
  });

  it("reloads only the asset that a run touched", async () => {
    await loadEstate(10);
    await watch(TREE);
    await assay.record({
      id: "second",
      at: "2026-03-03T06:00:00Z",
      results: [{ asset: "table_3", attribute: "email", check: "not_null", outcome: "PASS" }],
    });
    const { assetsPerLoad, data } = await watch(TREE);

    expect(assetsPerLoad).toEqual([1]);
    expect(data).toMatchObject({ organization: { score: { value: 82 } } });
  });

  it("is batched over the representations in _entities", async () => {
    const resolve = async (size: number) => {
      await loadEstate(size);
      const representations = assetIds(size).map((id, index) =>
        index % 2 === 0 ? { __typename: "Asset", id } : { __typename: "Attribute", id: `${id}#email` },
      );
      return watch(ENTITIES, { representations });
    };
    const few = await resolve(2);
    const many = await resolve(200);

    expect(few.data).toEqual({ _entities: [{ score: { value: 80 } }, { score: { value: 60 } }] });
    expect(many.statements).toBe(few.statements);
    expect(many.assetsPerLoad.reduce((total, assets) => total + assets)).toBe(200);
  });
});
