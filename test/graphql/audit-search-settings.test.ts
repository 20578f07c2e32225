import { describe, expect, it } from "vitest";
import { day, result, useAssay } from "../ingest/helpers.js";
import { allPages, PAGE_INFO } from "./paging.js";

const assay = useAssay();

const orders = {
  id: "orders",
  owner: "sales",
  attributes: [{ name: "email", checks: [{ key: "not_null" }], keys: [{ name: "host" }] }],
  checks: [{ key: "fresh" }],
};

async function entries(args = "first: 100") {
  const { auditLog } = await assay.query(
    `{ auditLog(${args}) { totalCount nodes { action subject { id } before after } } }`,
  );
  expect(auditLog.totalCount).toBe(auditLog.nodes.length);
  return auditLog.nodes.map(({ action, subject, before, after }) => [action, subject?.id, before, after]);
}

const about = (kind, id) => entries(`subject: { kind: ${kind}, id: "${id}" }`);

describe("auditLog", () => {
  it("logs a new asset once, and then only the fields that change", async () => {
    await assay.apply({ assets: [orders] });
    await assay.apply({ assets: [{ ...orders, checks: [{ key: "fresh", weight: 5 }, { key: "rows" }] }] });
    await assay.apply({ assets: [{ id: "orders", removed: true }] });

    expect(await entries()).toEqual([
      ["DECLARED", "orders", { removed: null }, { removed: true }],
      ["CREATED", "orders@rows", null, {}],
      ["DECLARED", "orders@fresh", { weight: null }, { weight: 5 }],
      ["CREATED", "orders", null, { owner: "sales", attributeCount: 2, checkCount: 2 }],
    ]);
  });

  it("says who, when, and from when", async () => {
    await assay.assay
      .contextFor("platform")
      .write((writer) =>
        writer.applyCatalog({ assets: [orders] }, { by: "platform", effectiveAt: Date.parse(day(3)) }),
      );

    expect((await assay.query("{ auditLog { nodes { by at effectiveAt } } }")).auditLog.nodes).toEqual([
      { by: "platform", at: day(20), effectiveAt: day(3) },
    ]);
  });

  it("shows links as ids", async () => {
    const term = { kind: "TERM", id: "contact" };
    const domain = { kind: "DOMAIN", id: "emea" };
    await assay.apply({ assets: [orders], groups: [{ ...term, attributes: ["orders#email#host"] }, domain] });
    await assay.apply({ groups: [{ ...term, attributes: [] }] });
    await assay.apply({ groups: [{ ...domain, parent: "sales", addAssets: ["ORDERS"] }] });

    expect((await about("TERM", "contact"))[0].slice(2)).toEqual([
      { attributes: ["orders#email#host"] },
      { attributes: [] },
    ]);
    expect((await about("DOMAIN", "emea"))[0][3]).toEqual({ parent: "sales", assets: ["orders"] });
  });

  it("logs nothing for a dry run, a refused write or a repeat", async () => {
    await assay.apply({ assets: [orders] });
    await assay.apply({ assets: [orders] });
    await assay.query(
      `mutation { applyCatalog(input: { assets: [{ id: "a" }] }, dryRun: true) { created } }`,
    );
    expect(await assay.faults(assay.apply({ assets: [{ id: "b" }] }, day(25)))).toHaveLength(1);
    await assay.record({
      id: "r",
      source: "dbt",
      results: [result("orders", "fresh", 50), result("new", "c", 1)],
    });

    expect(await entries()).toHaveLength(1);
  });

  it("logs what a run changes, and a declaration that holds an observed value", async () => {
    const manifest = (at, checks) =>
      assay.record({
        id: at,
        at,
        source: "dbt",
        complete: true,
        observed: { assets: [{ id: "a", checks }] },
      });
    const kept = { key: "kept", weight: 3 };
    await manifest(day(1), [kept, { key: "dropped" }]);
    await manifest(day(2), [kept]);
    await assay.apply({ assets: [{ id: "a", checks: [kept] }] });

    expect(await entries()).toMatchObject([
      ["DECLARED", "a@kept", { weight: null }, { weight: 3 }],
      ["OBSERVED", "a@dropped", { state: null }, { state: "RETIRED" }],
    ]);
  });

  it("logs triage, deletion and retraction once each", async () => {
    await assay.apply({ assets: [orders, { id: "other" }] });
    for (const n of [1, 2])
      await assay.record({ id: `r${n}`, at: day(n), results: [result("orders", "fresh", 40)] });
    const issue = `orders@fresh@${day(1)}`;
    for (const write of [
      `triageIssue(id: "${issue}", note: "known") { id }`,
      `deleteResult(check: "orders@fresh", at: "${day(2)}") { removed }`,
      `retractRun(id: "r1") { removed }`,
    ]) {
      await assay.query(`mutation { first: ${write} again: ${write} }`);
    }

    expect(await about("ASSET", "orders")).toMatchObject([
      ["RUN_RETRACTED", "organization", { run: "r1", retracted: false }, { retracted: true }],
      ["RESULT_DELETED", "orders@fresh", { run: "r2", at: day(2), passed: 40, failed: 60 }, null],
      ["ISSUE_TRIAGED", "orders@fresh", { issue, note: null }, { issue, note: "known" }],
      ["CREATED", "orders", null, {}],
    ]);
    expect(await about("ASSET", "other")).toHaveLength(1);
  });

  it("gives settings and definitions to the organization", async () => {
    await assay.apply({ assets: [orders], settings: { warnScore: 20 } });
    await assay.apply({ definitions: [{ subjectKind: "TAG", measures: [] }] });
    await assay.apply({
      definitions: [{ subjectKind: "ASSET", measures: [{ name: "m", effectiveFrom: day(1) }] }],
    });

    expect(await about("ORGANIZATION", "organization")).toMatchObject([
      [
        "DEFINITION_CHANGED",
        "organization",
        { measures: [] },
        { subjectKind: "ASSET", measures: [{ effectiveFrom: day(1) }] },
      ],
      ["SETTINGS_CHANGED", "organization", { warnScore: null }, { warnScore: 20 }],
    ]);
  });

  it("filters by subject and time, and pages", async () => {
    await assay.apply({ assets: [orders] });
    assay.setClock(day(21));
    const email = {
      name: "email",
      checks: [{ key: "not_null", weight: 1 }],
      keys: [{ name: "host", weight: 2 }],
    };
    await assay.apply({
      assets: [{ id: "orders", attributes: [email], checks: [{ key: "fresh", weight: 3 }] }],
    });

    const paged = await allPages(1, async (paging) => {
      return (await assay.query(`{ auditLog(${paging}) { nodes { subject { id } } ${PAGE_INFO} } }`))
        .auditLog;
    });
    expect(paged).toEqual((await about("ASSET", "orders")).map(([, id]) => ({ subject: { id } })));
    expect(paged).toHaveLength(4);
    expect(await about("ATTRIBUTE", "orders#email")).toHaveLength(2);
    expect(await about("CHECK", "orders@fresh")).toHaveLength(1);
    expect(await entries(`from: "${day(21)}"`)).toHaveLength(3);
    expect(await entries(`to: "${day(20)}"`)).toHaveLength(1);
    await expect(about("ASSET", "typo")).rejects.toThrow(/no ASSET has the id/);
    await expect(entries(`from: "${day(2)}", to: "${day(1)}"`)).rejects.toThrow(/later than/);
  });
});

describe("search", () => {
  const found = async (text, args = "") =>
    (await assay.query(`query ($text: String!) { search(text: $text ${args}) { id } }`, { text })).search.map(
      ({ id }) => id,
    );

  it("ranks exact matches, then prefixes, then the rest", async () => {
    await assay.apply({
      assets: [orders, { id: "a.email" }, { id: "emails" }, { id: "x", aliases: ["EMAIL"] }],
      groups: [{ kind: "TAG", id: "pii", name: "Email addresses" }],
      pipelines: [{ id: "load_email" }],
    });

    expect(await found(" Email ")).toEqual([
      ...["x", "orders#email"],
      ...["emails", "pii"],
      ...["a.email", "load_email", "orders#email#host", "orders#email@not_null"],
    ]);
    expect(await found("email", "kinds: [CHECK, TAG]")).toEqual(["pii", "orders#email@not_null"]);
    expect(await found("ORDERS#email", "first: 1")).toEqual(["orders#email"]);
    await expect(found("a", "first: -1")).rejects.toThrow(/must be from 0/);
  });

  it("finds subjects that can be scored, and none that is removed", async () => {
    await assay.record({
      id: "r",
      results: [result("a", "old", 10), result("a", "old_too", 80), result("old", "c", 1)],
    });
    await assay.apply({
      assets: [
        { id: "a", attributes: [{ name: "old", removed: true }], checks: [{ key: "old", state: "RETIRED" }] },
        { id: "old", removed: true },
      ],
    });

    expect((await assay.query(`{ search(text: "old") { id score { value } } }`)).search).toEqual([
      { id: "a@old_too", score: { value: 80 } },
    ]);
  });

  it("takes text as text", async () => {
    const names = ["100%", "a_b", 'say "hi"\\', "ÜBER", "İl", "x@y", "axb"];
    await assay.apply({ assets: [{ id: "t", attributes: names.map((name) => ({ name })) }] });

    for (const text of ["0%", "a_b", '"hi"\\', "über", "İl", "x@y", "t#x%40y"]) {
      expect(await found(text), text).toHaveLength(1);
    }
    for (const text of ["\0", "\ud800", ".*", "(", " ", "versions"]) expect(await found(text)).toEqual([]);
  });
});

describe("settings and definitions", () => {
  it("fills in the settings that were not given", async () => {
    const read = `{ settings { warnScore greenFrom maxResultAgeDays dimensional { decayDays weights { dimension weight } } } }`;
    expect((await assay.query(read)).settings).toMatchObject({ warnScore: 50, maxResultAgeDays: null });

    const weights = [{ dimension: "COMPLETENESS", weight: 2 }];
    await assay.apply({ settings: { warnScore: 10, dimensional: { weights } } });

    const { settings } = await assay.query(read);
    expect(settings).toMatchObject({ warnScore: 10, greenFrom: 90, dimensional: { decayDays: 180 } });
    expect(settings.dimensional.weights.filter(({ weight }) => weight !== 1)).toEqual(weights);
  });

  it("lists the definitions that hold", async () => {
    const read = `{ definitions { subjectKind measures { weight operation filters { on field in } conditions { weight } } } }`;
    const filters = [{ on: "CHECK", field: "type", in: ["unique"] }];
    const conditions = [{ all: [{ field: "owner", in: ["sales"] }] }];
    await assay.apply({
      definitions: [{ subjectKind: "ASSET", measures: [{ name: "m", filters, conditions }] }],
    });
    expect((await assay.query(read)).definitions).toEqual([
      {
        subjectKind: "ASSET",
        measures: [{ weight: 100, operation: "AVERAGE", filters, conditions: [{ weight: 100 }] }],
      },
    ]);

    await assay.apply({ definitions: [{ subjectKind: "ASSET", measures: [] }] });
    expect((await assay.query(read)).definitions).toEqual([]);
  });
});
