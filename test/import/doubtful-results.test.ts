import { describe, expect, it } from "vitest";
import { parseColumnMap } from "../../src/import/csv/columns.js";
import { parseStatusMap } from "../../src/import/statuses.js";
import { plan, refusal } from "./fixtures.js";

const batchOf = async (text, options = {}) =>
  (await plan({ [/^(-|id:)/.test(text) ? "r.yaml" : "r.csv"]: text }, { asset: "t", ...options }))[0];
const resultsOf = async (text, options = {}) => (await batchOf(text, options)).run.results;
const findingsOf = async (text, options = {}) =>
  (await resultsOf(text, options))
    .map(({ outcome, passed, failed, passRate }) =>
      [outcome, passed != null && `${passed}/${failed}`, passRate != null && `${passRate}%`]
        .filter(Boolean)
        .join(" "),
    )
    .join(", ");
const status = (pairs) => ({ statuses: parseStatusMap([pairs]) });
const map = (pairs) => ({ map: parseColumnMap([pairs]) });

describe("how a check went", () => {
  it.each([
    ["check,passed\na,1\nb,0\nc,1.0\nTotal,2", "PASS, FAIL, PASS"],
    ["check,Passed?\na,Y\nb,0", "PASS, FAIL"],
    ["check,failed\na,yes\nb,FALSE", "FAIL, PASS"],
    ["check,is_failed\na,true\nb,0", "FAIL, PASS"],
    ["check,status,passed\na,ok,false", "FAIL"],
    ["check,status\na,✔️\nb,❌\nc,Amber", "PASS, FAIL, WARN"],
    ["check,failed,total\na, - ,40\nb,4,40\nc,-,-", "40/0, 36/4, SKIPPED 0/0"],
    ["check,passed,failed\na,–,7\nb,7,–", "0/7, 7/0"],
    ["check,passed,failed,total\na,30,-,40", "30/10"],
    ["check,status,failed,total\na,fail,-,40", "FAIL"],
    ["check;Pass rate\na;97,125 %\nb;0%", "97.125%, 0%"],
    ["check,Pass %\na,0.5\nb,99", "0.5%, 99%"],
    ["check,failure_rate\na,0.1%", "99.9%"],
    ["check,failed,pass_rate\na,3,70%\nb,3,100%", "FAIL 70%, FAIL"],
    ["check,failed,total,pass_rate\na,1,4,0.75", "3/1"],
    ["check,status,total\na,ok,0\nrow_count,ok,0\nc,fail,0", "SKIPPED 0/0, PASS 0/0, FAIL"],
    ["check,pass_rate,total\na,100%,0", "SKIPPED 0/0"],
    ["- {check: a, outcome: pass, passed: 0, failed: 0}\n- {check: b, passRate: 75%}", "SKIPPED 0/0, 75%"],
    ["check;passed;failed\na;1.000;5\nb;20;5\nGesamt:;1.020;10", "1000/5, 20/5"],
    ["check,status,failed\na,ok,0\nb,fail,5\nTotal (2 checks),fail,5", "PASS, FAIL"],
    ["table,check,failed\nt,a,0\nt,sum,5", "PASS, FAIL"],
  ])("is read from %j", async (text, findings) => {
    expect(await findingsOf(text)).toBe(findings);
  });

  it.each([
    ["check,status\na,On hold", /:2: status: "On hold".*--status/, status("x=pass,on hold=warn"), "WARN"],
    ["check,status\na,0", /--status/, status("0=pass"), "PASS"],
    ["check,failed,total\na,#N/A,9", /:2: failed.*--status/, status("#n/a=error"), "ERROR"],
    ["check,failed,total\na,-,9\nb,0,9", /:2: failed.*--status/, status("-=skipped"), "SKIPPED, 9/0"],
    ["check,passed,total\na,1,50\nb,0,50", /--map outcome=/, map("outcome=passed"), "PASS, FAIL"],
    ["check,passed,failed\na,1,0\nb,0,0", /--map outcome=/, map("outcome=passed"), "PASS, FAIL"],
    ["check,pass_rate\na,0.9\nb,1", /--rate-scale/, { rateScale: "fraction" }, "90%, 100%"],
    ["check,status,date\na,fail,2024-03-04\nb,ok,", /:3: date.*--at/, { at: 1e12 }, "FAIL, PASS"],
    ["check,status,batch\na,ok,1\na,fail,2", /:2: .*r.csv:3.*--map batch/, map("batch=batch"), "PASS, FAIL"],
    ["check,failed,total\na,0,9\nA,2,9\na,1,9", /same check and time/, { skipInvalid: true }, "7/2"],
    ["- {check: a, outcome: fail, at: 03/04/2024}", /--date-format/, { dateOrder: "dmy" }, "FAIL"],
    ["- {check: a, outcome: odd}", /outcome: "odd".*--status/, status("odd=fail"), "FAIL"],
    ["- {check: a, passed: 5, failed: 2.000}", /--decimal-mark/, { decimalMark: "comma" }, "5/2000"],
  ])("is in doubt in %j until a flag settles it", async (text, message, options, findings) => {
    expect((await refusal(batchOf(text)))[0]).toMatch(message);
    expect(await findingsOf(text, options)).toBe(findings);
  });

  it.each([
    ["- {check: a, status: fail}", "call it outcome"],
    ["- {check: a, passed: 9, failures: 4}", "call it failed"],
    ["- {check: a, passed: 9, failed: 1,200}", "without commas"],
    ["check,pass_rate\na,120%", "from 0% to 100%"],
    ["id,email\n1,a@example.com", "assay scan"],
  ])("cannot be read from %j", async (text, message) => {
    expect(await refusal(batchOf(text))).toEqual([expect.stringContaining(message)]);
  });

  it("is warned about where two files disagree", async () => {
    const file = (word) => `table,check,status,date\nt,a,${word},2024-03-04`;
    const [, second] = await plan({ "a.csv": file("fail"), "b.csv": file("ok") });
    expect(second.warnings).toMatchObject([{ path: "b.csv:2", message: expect.stringContaining("a.csv:2") }]);
  });
});

describe("which check a result is of", () => {
  it("puts a check of several columns on the asset", async () => {
    const results = await resultsOf(
      `column,check,status,dimension\n"b, a",unique,ok,Freshness\n"['a', 'c']",unique,ok,\n(all),x,ok,\nP&L,x,ok,`,
    );
    expect(results.map(({ attribute, check, type }) => [attribute, check, type])).toEqual([
      [undefined, "unique(a, b)", "unique"],
      [undefined, "unique(a, c)", "unique"],
      [undefined, "x", undefined],
      ["P&L", "x", undefined],
    ]);
    expect(results[0].dimension).toBe("TIMELINESS");
  });

  it("does not depend on how an accent is stored", async () => {
    expect(await resultsOf("- {check: gro\u0308ße}")).toMatchObject([{ check: "gr\u00F6ße" }]);
  });

  it("does not depend on columns that happen to be called batch, origin or suite", async () => {
    const text = "check,status,batch,origin,suite,partial\na,fail,7,eu,core,yes";
    expect((await batchOf(text)).run).toEqual((await batchOf("check,status\na,fail")).run);
    expect(
      (await batchOf(text, map("batch=batch,origin=origin,suite=suite,partial=partial"))).run,
    ).toMatchObject({
      partial: true,
      results: [{ batch: "7", origin: "eu", suite: "core" }],
    });
  });

  it("depends on such keys beside a fingerprint, or where they tell results apart", async () => {
    const notes = await batchOf("- {check: a, outcome: fail, suite: s, origin: o}");
    expect(notes.run).toEqual((await batchOf("- {check: a, outcome: fail}")).run);
    expect(notes.warnings).toHaveLength(2);
    expect(
      (await batchOf("id: r\nerrored: yes\nresults: [{check: a, fingerprint: f, suite: s}]")).run,
    ).toMatchObject({
      errored: true,
      results: [{ fingerprint: "f", suite: "s" }],
    });
    const batches = await resultsOf(
      "- {check: a, outcome: fail, batch: 1}\n- {check: a, outcome: pass, batch: 2}",
    );
    expect(batches).toMatchObject([{ batch: "1" }, { batch: "2" }]);
  });
});
