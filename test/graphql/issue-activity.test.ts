import pg from "pg";
import { describe, expect, it, vi } from "vitest";
import { day, useAssay } from "../ingest/helpers.js";

const assay = useAssay();

const idAt = (number, check = "orders@rule") => `${check}@${day(number)}`;
const report = (number, outcome, asset = "orders") =>
  assay.record({ id: `${asset} ${number}`, at: day(number), results: [{ asset, check: "rule", outcome }] });

const comment = (id, text) =>
  assay.query("mutation ($id: ID!, $text: String!) { commentOnQualityIssue(id: $id, text: $text) { id } }", {
    id,
    text,
  });
const triage = async (ids, args) =>
  (
    await assay.query(
      `mutation ($ids: [ID!]!) { triageIssues(ids: $ids, ${args}) { id status assignee activity { totalCount } } }`,
      { ids },
    )
  ).triageIssues;

/** The texts of each issue, newest issue first. */
const texts = async () =>
  (await assay.query("{ issues { nodes { activity { nodes { text } } } } }")).issues.nodes.map(
    ({ activity }) => activity.nodes.map(({ text }) => text),
  );

describe("an issue's activity", () => {
  it("has comments, changes and mutes, oldest first and in pages", async () => {
    await report(1, "FAIL");
    await report(2, "PASS");
    await report(3, "FAIL");
    const { writer } = assay.assay;
    const id = idAt(3);
    const mute = (until, reason) =>
      writer.muteCheck({ id: "orders@rule", until: Date.parse(day(until)), reason }, { by: "bo" });
    await writer.commentOnIssue({ id, text: 'Line one\n"two"' }, { by: "ana" });
    await triage([id], 'status: INVESTIGATING, assignee: "bo", note: "late"');
    await triage([id], "status: INVESTIGATING");
    await mute(25, "known");
    await mute(26, "longer");
    await writer.unmuteCheck("orders@rule", { by: "ana" });
    await triage([id], "status: null, assignee: null, note: null");
    await mute(22, "again");
    expect((await texts())[0].at(-1)).toContain("again");
    assay.setClock(day(23));

    const page = async (after) =>
      (
        await assay.query(
          `query ($after: String) { issue(id: "${id}") {
            activity(first: 5, after: $after) { totalCount nodes { kind by text } pageInfo { endCursor } } } }`,
          { after },
        )
      ).issue.activity;
    const first = await page(null);
    const second = await page(first.pageInfo.endCursor);
    expect(first.totalCount).toBe(8);
    expect([...first.nodes, ...second.nodes].map(Object.values)).toEqual([
      ["COMMENT", "ana", 'Line one\n"two"'],
      ["TRIAGE", null, "Set the status to INVESTIGATING. Assigned it to bo. Noted: late"],
      ["MUTE", "bo", `Muted the check until ${day(25)}: known`],
      ["MUTE", "bo", `Muted the check until ${day(26)}: longer`],
      ["UNMUTE", "ana", "Unmuted the check."],
      ["TRIAGE", null, "Set the status to NEW. Left it to the owner. Cleared the note."],
      ["MUTE", "bo", `Muted the check until ${day(22)}: again`],
      ["UNMUTE", null, "The mute ran out."],
    ]);
    expect((await texts())[1]).toEqual([]);
  });

  it("follows issues that late results join and split", async () => {
    await report(2, "FAIL");
    await report(3, "PASS");
    await report(5, "FAIL");
    await comment(idAt(2), "first");
    await comment(idAt(5), "second");
    await triage([idAt(2), idAt(5)], "status: FIXED");
    const fixed = "Set the status to FIXED.";

    await assay.query('mutation { retractRun(id: "orders 3") { removed } }');
    await report(1, "FAIL");
    expect(await texts()).toEqual([["first", "second", fixed]]);
    await report(4, "PASS");
    expect(await texts()).toEqual([
      ["second", fixed],
      ["first", fixed],
    ]);
  });

  it("keeps its comments when its start moves later", async () => {
    await report(2, "FAIL");
    await report(5, "FAIL");
    await comment(idAt(2), "early");
    await assay.query('mutation { retractRun(id: "orders 2") { removed } }');
    await comment(idAt(2), "under the old id");
    expect(await texts()).toEqual([["early", "under the old id"]]);
    await report(1, "FAIL");
    await report(3, "PASS");
    expect(await texts()).toEqual([["under the old id"], ["early"]]);
  });

  it("goes with its result when a late run undoes an edit", async () => {
    const range = (max, outcome) => ({
      asset: "orders",
      check: "range",
      type: "range",
      fingerprint: `to ${max}`,
      suite: "s",
      outcome,
    });
    const send = (number, results) =>
      assay.record({ id: `run ${number}`, source: "gx", at: day(number), results });
    await send(1, [range(10, "PASS")]);
    await send(3, [range(99, "FAIL")]);
    await comment(idAt(3, "orders@range"), "too wide");
    await send(2, [range(10, "PASS"), range(99, "PASS")]);
    expect((await assay.query("{ issues { nodes { id } } }")).issues.nodes).toEqual([
      { id: idAt(3, "orders@range_2") },
    ]);
    expect(await texts()).toEqual([["too wide"]]);
  });

  it("survives a rename, a merge and a prune", async () => {
    await assay.record({
      id: "other",
      at: day(1),
      results: [{ asset: "sales", check: "other", outcome: "PASS" }],
    });
    await report(1, "FAIL");
    await report(2, "FAIL", "sales");
    await comment(idAt(1), "on orders");
    await comment(idAt(2, "sales@rule"), "on sales");
    for (const to of ["fct_orders", "sales"])
      await assay.query(
        `mutation { renameSubject(subject: { kind: ASSET, id: "orders" }, to: "${to}") { updated } }`,
      );
    await assay.assay.writer.prune(Date.parse(day(10)));
    expect(await texts()).toEqual([["on orders", "on sales"]]);
  });

  it.each([
    [idAt(1), " \n", "text"],
    [idAt(1), "x".repeat(10_001), "text"],
    [idAt(1, "orders@other"), "hello", "id"],
  ])("refuses bad comment %#", async (id, text, path) => {
    await report(1, "FAIL");
    expect(await assay.faults(comment(id, text))).toMatchObject([{ path }]);
    expect(await texts()).toEqual([[]]);
  });
});

describe("triageIssues", () => {
  it("changes nothing unless every id finds an issue", async () => {
    await report(2, "FAIL");
    const faults = await assay.faults(triage([idAt(1), idAt(2), "orders"], "status: FIXED"));
    expect(faults.map(({ path }) => path)).toEqual(["ids[0]", "ids[2]"]);
    expect(await assay.faults(triage(Array(1001).fill(idAt(2)), "status: FIXED"))).toMatchObject([
      { path: "ids", message: expect.stringContaining("at most 1000") },
    ]);
    expect(await triage([], "status: FIXED")).toEqual([]);
    expect(await assay.query("{ issues { nodes { status } } }")).toEqual({
      issues: { nodes: [{ status: "NEW" }] },
    });
  });

  it("changes and logs an issue once, however many ids name it", async () => {
    await report(2, "FAIL");
    const issue = { id: idAt(2), status: "EXPECTED", assignee: null, activity: { totalCount: 1 } };
    expect(await triage([idAt(2), idAt(2), idAt(3)], "status: EXPECTED")).toEqual([issue, issue, issue]);
    const { auditLog } = await assay.query("{ auditLog { nodes { action } } }");
    expect(auditLog.nodes.filter(({ action }) => action === "ISSUE_TRIAGED")).toHaveLength(1);
  });

  it("takes as many statements for 1,000 issues as for 2", async () => {
    const results = Array.from({ length: 1002 }, (_, index) => ({
      asset: `t${index >> 2}`,
      check: `c${index}`,
      outcome: "FAIL",
    }));
    await assay.record({ id: "all", at: day(1), results });
    await texts();
    const ids = results.map(({ asset, check }) => idAt(1, `${asset}@${check}`));
    const statementsFor = async (some) => {
      const spy = vi.spyOn(pg.Client.prototype, "query");
      const issues = await triage(some, 'status: FIXED, assignee: "bo"');
      const { length } = spy.mock.calls;
      spy.mockRestore();
      expect(issues).toEqual(
        some.map((id) => ({ id, status: "FIXED", assignee: "bo", activity: { totalCount: 1 } })),
      );
      return length;
    };
    expect(await statementsFor(ids.slice(2))).toBe(await statementsFor(ids.slice(0, 2)));
  });
});
