import { afterAll, beforeEach, describe, expect, it } from "vitest";
import { startAssay } from "../support/assay.js";
import { loadShop, MONDAY, TUESDAY } from "./shop.js";

const assay = await startAssay();
beforeEach(() => assay.reset());
afterAll(() => assay.stop());

const RECORD = `mutation ($input: RunInput!, $dryRun: Boolean) {
  recordRun(input: $input, dryRun: $dryRun) { created unchanged catalog { created } run { id } }
}`;
const result = { asset: "orders", attribute: "id", check: "unique", outcome: "PASS" };
const input = { id: "first", at: MONDAY, results: [result] };
const ORDERS_SCORE = `{ asset(id: "shop.orders") { score { value } } }`;

describe("mutations", () => {
  it("records a run, and changes nothing when it is repeated", async () => {
    expect(await assay.query(RECORD, { input })).toEqual({
      recordRun: { created: 1, unchanged: 0, catalog: { created: 3 }, run: { id: "first" } },
    });
    expect(await assay.query(RECORD, { input })).toEqual({
      recordRun: { created: 0, unchanged: 1, catalog: { created: 0 }, run: { id: "first" } },
    });
  });

  it("counts a dry run and stores nothing", async () => {
    expect(await assay.query(RECORD, { input, dryRun: true })).toMatchObject({
      recordRun: { created: 1, run: null },
    });
    expect(
      await assay.query(
        `mutation { applyCatalog(input: { assets: [{ id: "a" }] }, dryRun: true) { created run { id } } }`,
      ),
    ).toEqual({ applyCatalog: { created: 1, run: null } });

    expect(await assay.query(`{ assets { totalCount } runs { totalCount } }`)).toEqual({
      assets: { totalCount: 0 },
      runs: { totalCount: 0 },
    });
  });

  it("answers each mutation of a request with the data as that write left it", async () => {
    const write = (id: string, at: string, outcome: string) => `${id}: recordRun(input: {
      id: "${id}", at: "${at}", results: [{ asset: "orders", check: "unique", outcome: ${outcome} }]
    }) { run { results { nodes { check { asset { score { value } } } } } } }`;
    const scoring = (value: number) => ({
      run: { results: { nodes: [{ check: { asset: { score: { value } } } }] } },
    });

    expect(
      await assay.query(`mutation { ${write("a", MONDAY, "PASS")} ${write("b", TUESDAY, "FAIL")} }`),
    ).toEqual({
      a: scoring(100),
      b: scoring(0),
    });
  });

  it("keeps a field that is left out and resets one that is null", async () => {
    await assay.apply({ assets: [{ id: "orders", kind: "VIEW", owner: "sales-data" }] });
    await assay.query(
      `mutation { applyCatalog(input: { assets: [{ id: "orders", owner: null }] }) { updated } }`,
    );

    expect(await assay.query(`{ asset(id: "orders") { kind owner } }`)).toEqual({
      asset: { kind: "VIEW", owner: null },
    });
  });

  it("retracts a run", async () => {
    await loadShop(assay);

    expect(await assay.query(`mutation { retractRun(id: "tuesday") { removed run { retracted } } }`)).toEqual(
      {
        retractRun: { removed: 2, run: { retracted: true } },
      },
    );
    expect(await assay.query(ORDERS_SCORE)).toEqual({ asset: { score: { value: 50 } } });
  });

  it("deletes a result", async () => {
    await loadShop(assay);

    expect(
      await assay.query(
        `mutation { deleteResult(check: "shop.orders#email@not_null", at: "${TUESDAY}") { removed } }`,
      ),
    ).toEqual({ deleteResult: { removed: 1 } });
    expect(await assay.query(ORDERS_SCORE)).toEqual({ asset: { score: { value: 50 } } });
  });
});

describe("bad input", () => {
  it("lists every fault with its path and stores nothing", async () => {
    const results = [result, { ...result, check: "a", passed: -1 }, { ...result, check: " " }];
    const { errors } = await assay.tryQuery(RECORD, { input: { ...input, results } });

    expect(errors?.map(({ extensions }) => extensions)).toEqual([
      {
        code: "BAD_USER_INPUT",
        problems: [
          { path: "results[1].passed", message: "must be 0 or more" },
          { path: "results[2].check", message: "must not be blank" },
        ],
      },
    ]);
    expect(await assay.query(`{ assets { totalCount } }`)).toEqual({ assets: { totalCount: 0 } });
  });

  it.each(["2026-03-02T06:00:00", "2026-03-02", "2026-02-30T06:00:00Z", 1772431200000])(
    "refuses the time %s and shows the form",
    async (at) => {
      const { errors } = await assay.tryQuery(RECORD, { input: { ...input, results: [{ ...result, at }] } });

      expect(errors?.map(({ extensions }) => extensions)).toEqual([
        {
          code: "BAD_USER_INPUT",
          problems: [{ path: "results[0].at", message: expect.stringContaining("with an offset, such as") }],
        },
      ]);
    },
  );

  it("blames the input, not the server, when there are too many faults to list", async () => {
    const results = Array(60).fill({ ...result, outcome: "GREAT" });
    const { errors } = await assay.tryQuery(RECORD, { input: { ...input, results } });

    expect(new Set(errors?.map(({ extensions }) => extensions?.code))).toEqual(new Set(["BAD_USER_INPUT"]));
  });

  it("keeps the message of a mistake in the query", async () => {
    const { errors } = await assay.tryQuery(`{ organization { scor { value } } }`);

    expect(errors).toMatchObject([
      {
        message: expect.stringContaining('Did you mean "score"'),
        extensions: { code: "GRAPHQL_VALIDATION_FAILED" },
      },
    ]);
  });
});
