import pg from "pg";
import { afterAll, beforeAll, beforeEach, expect, it, vi } from "vitest";
import { startAssay } from "../support/assay.js";

let assay;
beforeAll(async () => void (assay = await startAssay()));
beforeEach(() => assay.reset());
afterAll(() => assay.stop());

const resultOn = (day, fields = {}) => ({
  asset: "orders",
  attribute: "total",
  check: "range",
  fingerprint: "first",
  suite: "nightly",
  outcome: "FAIL",
  definition: { day },
  failingRowsQuery: `select ${day}`,
  ...fields,
});
const night = (day, ...results) =>
  assay.record({
    id: `night ${day}`,
    source: "tool",
    at: `2026-03-0${day}T06:00:00Z`,
    results: results.length > 0 ? results : [resultOn(day)],
  });
const of = (day) => ({ definition: { day }, failingRowsQuery: `select ${day}` });
const read = async (id = "orders#total@range", fields = "definition failingRowsQuery") =>
  (await assay.query(`{ check(id: "${id}") { ${fields} } }`)).check;
const stored = async () =>
  (await assay.dataSource.query("SELECT failing_rows_query AS query FROM check_definition ORDER BY 1")).map(
    ({ query }) => query,
  );
const mutate = (field) => assay.query(`mutation { ${field} { removed } }`);

async function statementsOf(work) {
  const query = vi.spyOn(pg.Client.prototype, "query");
  await work();
  const texts = query.mock.calls.map(([sent]) => sent.text ?? sent);
  query.mockRestore();
  return texts;
}

it("takes the newest, whatever arrives late, and goes back when that is retracted or deleted", async () => {
  for (const day of [1, 3, 2]) await night(day);
  expect(await read()).toEqual(of(3));
  await mutate('retractRun(id: "night 3")');
  expect(await read()).toEqual(of(2));
  await mutate('deleteResult(check: "orders#total@range", at: "2026-03-02T06:00:00Z")');
  expect([await read(), await stored()]).toEqual([of(1), ["select 1"]]);
});

it("outlasts a result that has none, and never pairs a definition with an older query", async () => {
  await night(1);
  await night(2, resultOn(2, { definition: null, failingRowsQuery: null }));
  expect(await read()).toEqual(of(1));
  await night(3, resultOn(3, { failingRowsQuery: null }));
  expect(await read()).toEqual({ definition: { day: 3 }, failingRowsQuery: null });
});

it("forgets the query when its run is sent again without it", async () => {
  await night(1);
  await night(1, resultOn(1, { failingRowsQuery: null }));
  expect(await stored()).toEqual([null]);
});

it("follows an edit, a rename and a merge", async () => {
  await night(1);
  await night(2, resultOn(2, { fingerprint: "edited" }));
  expect(
    await read(
      undefined,
      "definition failingRowsQuery fingerprint results { nodes { fingerprint definition } }",
    ),
  ).toEqual({
    ...of(2),
    fingerprint: "edited",
    results: {
      nodes: [
        { fingerprint: "edited", definition: { day: 2 } },
        { fingerprint: "first", definition: { day: 1 } },
      ],
    },
  });
  await mutate('renameSubject(subject: { kind: ASSET, id: "orders" }, to: "sales")');
  expect(await read("sales#total@range")).toEqual(of(2));
  await night(3, { asset: "revenue", check: "other", outcome: "PASS", ...of(2) });
  await mutate('renameSubject(subject: { kind: ASSET, id: "sales" }, to: "revenue")');
  expect([await read("revenue#total@range"), await stored()]).toEqual([of(2), ["select 1", "select 2"]]);
});

it("gives pooled batches the query of the worst, also after a correction", async () => {
  await night(
    1,
    resultOn(1, { batch: "a", outcome: "WARN" }),
    resultOn(2, { batch: "b" }),
    resultOn(3, { batch: "c", outcome: "PASS" }),
  );
  expect(await read()).toEqual(of(2));
  await night(1, resultOn(3, { batch: "c", outcome: "PASS", message: "again" }));
  await night(1, resultOn(2, { batch: "b", outcome: "PASS" }));
  expect(await read(undefined, "definition failingRowsQuery latestResult { batch batches }")).toEqual({
    ...of(1),
    latestResult: { batch: null, batches: ["a", "b", "c"] },
  });
});

it("costs a night with a new query the statements of one that repeats it", async () => {
  for (const day of [1, 2]) await night(day, resultOn(1));
  const repeating = await statementsOf(() => night(3, resultOn(1)));
  expect(await stored()).toEqual(["select 1"]);
  expect(await statementsOf(() => night(4))).toEqual(repeating);
});

it("is loaded only when asked for, in one statement for all checks", async () => {
  await night(1, ...["a", "b", "c"].map((asset) => resultOn(1, { asset })));
  const loads = async (fields) =>
    (await statementsOf(() => assay.query(`{ checks { nodes { ${fields} } } }`))).filter((text) =>
      text.includes("check_definition"),
    ).length;
  expect([await loads("score { value }"), await loads("definition failingRowsQuery")]).toEqual([0, 1]);
});

it("goes with the results that a prune deletes", async () => {
  const runs = [1, 2, 3].map((day) => ({
    id: `old ${day}`,
    at: `2020-01-0${day}T00:00:00Z`,
    results: [resultOn(day, { outcome: "PASS" })],
  }));
  for (const run of runs) await assay.record(run);
  await assay.assay.writer.prune(Date.parse("2021-01-01"), {});
  expect(await read()).toEqual(of(3));
  expect(await stored()).not.toContain("select 2");
});

it("refuses a definition that is too long, and names it", async () => {
  await expect(night(1, resultOn(1, { definition: { values: "x".repeat(20_000) } }))).rejects.toThrow(
    /results\[0\]\.definition.*at most 20000/,
  );
});
