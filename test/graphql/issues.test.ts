import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { day, result, useAssay } from "../ingest/helpers.js";
import { allPages, PAGE_INFO } from "./paging.js";

const assay = useAssay();

const CHECK = "orders@rule";
const idAt = (number) => `${CHECK}@${day(number)}`;

const report = (number, outcome, more = {}) =>
  assay.record({
    id: `run ${number} ${JSON.stringify(more).slice(0, 80)}`,
    at: day(number),
    results: [{ asset: "orders", check: "rule", outcome, ...more }],
  });

const issues = async (fields, args = "first: 100") =>
  (await assay.query(`{ issues(${args}) { nodes { ${fields} } } }`)).issues.nodes;

const spans = () => issues("openedAt closedAt");
const span = (from, to?) => ({ openedAt: day(from), closedAt: to ? day(to) : null });

const triage = async (id, args) =>
  (await assay.query(`mutation { triageIssue(id: "${id}", ${args}) { id status assignee note } }`))
    .triageIssue;

const declare = (check, number) =>
  assay.apply({ assets: [{ id: "orders", checks: [{ key: "rule", ...check }] }] }, day(number));

describe("an issue", () => {
  it.each(["WARN", "FAIL", "ERROR"])(
    "opens at %s, outlasts a SKIPPED and closes at a PASS",
    async (outcome) => {
      const open = async () =>
        (await assay.query(`{ check(id: "${CHECK}") { openIssue { id status check { id } } } }`)).check;
      await report(1, "PASS");
      await report(2, outcome);
      await report(3, "SKIPPED");
      expect(await open()).toEqual({ openIssue: { id: idAt(2), status: "NEW", check: { id: CHECK } } });

      await report(4, "PASS");
      expect(await open()).toEqual({ openIssue: null });
      expect(await spans()).toEqual([span(2, 4)]);
    },
  );

  it("is the same in any order of arrival", async () => {
    const days = [...["FAIL", "WARN", "PASS", "PASS", "ERROR", "SKIPPED", "FAIL"].entries()];
    for (const order of fc.sample(fc.shuffledSubarray(days, { minLength: days.length }), {
      seed: 3,
      numRuns: 6,
    })) {
      await assay.reset();
      for (const [index, outcome] of order) await report(index + 1, outcome);

      expect(await spans(), order.join(" ")).toEqual([span(5), span(1, 3)]);
    }
  });

  it("follows the threshold of each result's time when no outcome is sent", async () => {
    await declare({ threshold: 90 }, 1);
    await declare({ threshold: 99 }, 5);
    for (const [number, score] of [
      [2, 95],
      [3, 89],
      [4, 90],
      [6, 95],
    ]) {
      await assay.record({
        id: `run ${number}`,
        at: day(number),
        results: [result("orders", "rule", score)],
      });
    }

    expect(await spans()).toEqual([span(6), span(3, 4)]);
  });

  it("stays open until every segment passes", async () => {
    await report(1, "FAIL", { groupBy: "country", segment: "DE" });
    await report(1, "PASS", { groupBy: "country", segment: "FR" });

    expect(await spans()).toEqual([span(1)]);
  });

  it("closes when its check is retired", async () => {
    await report(1, "FAIL");
    await declare({ state: "RETIRED" }, 3);
    await report(4, "FAIL");

    expect(await spans()).toEqual([span(1, 3)]);
  });

  it("reopens or vanishes when its results are taken back", async () => {
    await report(1, "FAIL");
    await report(2, "PASS");

    await assay.query(`mutation { retractRun(id: "run 2 {}") { removed } }`);
    expect(await spans()).toEqual([span(1)]);

    await assay.query(`mutation { deleteResult(check: "${CHECK}", at: "${day(1)}") { removed } }`);
    expect(await spans()).toEqual([]);
  });

  it("is found by any moment that it spans", async () => {
    await report(2, "FAIL");
    await report(4, "PASS");
    const find = async (id) => (await assay.query(`{ issue(id: "${id}") { id } }`)).issue;

    expect(await find(`ORDERS@rule@2026-03-03T08:00:00+01:00`)).toEqual({ id: idAt(2) });
    for (const id of [idAt(1), idAt(4), CHECK, `nothing@rule@${day(2)}`, ""])
      expect(await find(id), id).toBeNull();
  });

  it("lists the failing records of its own results, in pages", async () => {
    await report(1, "FAIL", { exceptions: [{ key: "a", record: { id: 1 } }, { key: "b" }] });
    await report(2, "FAIL", { exceptions: [{ key: "c" }] });
    await report(3, "PASS");
    await report(4, "FAIL", { exceptions: [{ key: "later" }] });
    const read = async (paging) =>
      (
        await assay.query(
          `{ issue(id: "${idAt(1)}") { exceptions(${paging}) { totalCount nodes { key record } ${PAGE_INFO} } } }`,
        )
      ).issue.exceptions;

    const records = await allPages(1, read);

    expect(records).toHaveLength(3);
    expect(records).toEqual(
      expect.arrayContaining([
        { key: "a", record: { id: 1 } },
        { key: "b", record: null },
        { key: "c", record: null },
      ]),
    );
    expect((await read("first: 0")).totalCount).toBe(3);
  });
});

describe("lists of issues", () => {
  async function loadEstate() {
    await assay.apply(
      {
        assets: [{ id: "orders", owner: "sales-data", attributes: [{ name: "email" }] }, { id: "refunds" }],
        groups: [
          { kind: "DOMAIN", id: "commerce", owner: "commerce-data", assets: ["orders"] },
          { kind: "DATA_PRODUCT", id: "returns", parent: "commerce", assets: ["refunds"] },
          { kind: "TERM", id: "contact", attributes: ["orders#email"] },
        ],
      },
      day(1),
    );
    await report(2, "FAIL");
    await report(3, "FAIL", { attribute: "email" });
    await report(4, "FAIL", { asset: "refunds" });
    await report(5, "FAIL", { asset: "stray" });
    await report(6, "PASS");
  }
  const opened = (...days) => days.map((number) => ({ openedAt: day(number) }));

  it("route each to its asset's owner, else its domain's", async () => {
    await loadEstate();

    expect((await issues("assignee")).map(({ assignee }) => assignee)).toEqual([
      null,
      "commerce-data",
      "sales-data",
      "sales-data",
    ]);
  });

  it("hold what lies beneath an asset or group", async () => {
    await loadEstate();
    const list = "issues { totalCount nodes { openedAt } }";
    const of = (...days) => ({ issues: { totalCount: days.length, nodes: opened(...days) } });

    expect(
      await assay.query(`{
        asset(id: "orders") { ${list} } domain(id: "commerce") { ${list} }
        dataProduct(id: "returns") { ${list} } group(kind: TERM, id: "contact") { ${list} }
      }`),
    ).toEqual({ asset: of(3, 2), domain: of(4, 3, 2), dataProduct: of(4), group: of(3) });
  });

  it("are filtered", async () => {
    await loadEstate();
    await triage(idAt(2), `status: FIXED, assignee: "commerce-data"`);

    for (const [filter, days] of [
      [`open: true`, [5, 4, 3]],
      [`open: false`, [2]],
      [`open: null, statuses: null, assignee: null`, [5, 4, 3, 2]],
      [`statuses: [FIXED, EXPECTED]`, [2]],
      [`statuses: []`, []],
      [`assignee: "Commerce-Data"`, [4, 2]],
      [`assignee: "sales-data", statuses: [NEW]`, [3]],
    ] as const) {
      expect(
        await assay.query(`{ issues(filter: { ${filter} }) { totalCount nodes { openedAt } } }`),
        filter,
      ).toEqual({
        issues: { totalCount: days.length, nodes: opened(...days) },
      });
    }
  });

  it("page through issues that opened together", async () => {
    const results = ["a", "b", "c"].flatMap((asset) => ["x", "y"].map((check) => result(asset, check, 0)));
    await assay.record({ id: "all", at: day(1), results });
    await report(2, "FAIL");

    const paged = await allPages(
      2,
      async (paging) => (await assay.query(`{ issues(${paging}) { nodes { id } ${PAGE_INFO} } }`)).issues,
    );

    expect(paged).toHaveLength(7);
    expect(paged).toEqual(await issues("id"));
  });
});

describe("triage", () => {
  it("keeps what is left out, and resets what is null", async () => {
    await assay.apply({ assets: [{ id: "orders", owner: "sales-data" }] }, day(1));
    await report(2, "FAIL");
    const id = idAt(2);

    await triage(id, `status: INVESTIGATING, assignee: "platform"`);
    expect(await triage(idAt(3), `note: "a late load"`)).toEqual({
      id,
      status: "INVESTIGATING",
      assignee: "platform",
      note: "a late load",
    });
    expect(await triage(id, `status: null, assignee: null, note: null`)).toEqual({
      id,
      status: "NEW",
      assignee: "sales-data",
      note: null,
    });
  });

  it("refuses an id that names no issue", async () => {
    await report(2, "FAIL");

    for (const id of [idAt(1), CHECK, `nothing@rule@${day(2)}`]) {
      const { errors } = await assay.tryQuery(`mutation { triageIssue(id: "${id}", status: FIXED) { id } }`);
      expect(errors[0].extensions, id).toMatchObject({ code: "BAD_USER_INPUT", problems: [{ path: "id" }] });
    }
  });

  it("stays with the moment that it was about when a late result splits the issue", async () => {
    await report(1, "FAIL");
    await report(3, "FAIL");
    await triage(idAt(1), "status: EXPECTED");
    await report(2, "PASS");

    expect(await issues("openedAt closedAt status")).toEqual([
      { ...span(3), status: "NEW" },
      { ...span(1, 2), status: "EXPECTED" },
    ]);
  });

  it("survives when a correction joins two issues, and when a late result opens one earlier", async () => {
    await report(2, "FAIL");
    await report(3, "PASS");
    await report(4, "FAIL");
    await triage(idAt(4), `status: INVESTIGATING, note: "kept"`);
    await report(3, "FAIL");
    await report(1, "FAIL");

    expect(await issues("id closedAt status note")).toEqual([
      { id: idAt(1), closedAt: null, status: "INVESTIGATING", note: "kept" },
    ]);
  });

  it("changes at once the scores of the models that read it", async () => {
    await report(19, "FAIL");
    const score = (model) => assay.score(`asset(id: "orders")`, `model: ${model}`);
    const before = await score("DIMENSIONAL");
    expect(await score("TEST_HEALTH")).toBe(0);

    await triage(idAt(19), "status: NO_ACTION_NEEDED");

    expect(await score("TEST_HEALTH")).toBe(100);
    expect(await score("DIMENSIONAL")).toBeGreaterThan(before);
    expect(await score("WEIGHTED")).toBe(0);
  });
});
