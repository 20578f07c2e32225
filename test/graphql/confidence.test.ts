import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { DAY, HOUR } from "../../src/model/time.js";
import { SCORE_MODELS } from "../../src/model/vocabulary.js";
import { startAssay } from "../support/assay.js";

const TODAY = Date.parse("2026-03-20T12:00:00Z");
const ago = (days) => new Date(TODAY - days * DAY).toISOString();

let now = TODAY;
let assay;
beforeAll(async () => (assay = await startAssay({ clock: () => now })));
afterAll(() => assay.stop());
beforeEach(() => ((now = TODAY), assay.reset()));

const report = (days, ...results) =>
  assay.record({
    id: `run-${days}`,
    at: ago(days),
    results: results.map((text) => {
      const [asset, check, outcome = "PASS", attribute] = text.split(" ");
      return { asset, check, outcome, attribute };
    }),
  });

async function scoreOf(subject, args = "model: WEIGHTED") {
  const { found } = await assay.query(`{ found: ${subject} { score(${args}) {
    value confidence { value low gaps { nodes { kind subjectId points } } } } } }`);
  const { value, confidence } = found.score;
  const gaps = confidence?.gaps.nodes.map(
    ({ kind, subjectId, points }) => `${kind} ${subjectId} ${Number(points.toFixed(2))}`,
  );
  return { value, confidence: confidence && Number(confidence.value.toFixed(2)), low: confidence?.low, gaps };
}

async function threeTables() {
  await assay.apply(
    { groups: [{ kind: "DOMAIN", id: "sales", assets: ["a", "b", "c"], target: 95 }] },
    ago(30),
  );
  await report(9, "b one");
  await report(0, "a one", "a two", "a three", "a four ERROR");
}

describe("confidence", () => {
  it.each(SCORE_MODELS)("is the mean of a group's members, scored or not, under %s", async (model) => {
    await threeTables();
    expect(await scoreOf('domain(id: "sales")', `model: ${model}`)).toMatchObject({
      confidence: 25,
      low: true,
      gaps: ["STALE b@one 33.33", "UNCHECKED_ASSET c 33.33", "ERRORED a@four 8.33"],
    });
  });

  it("is that of the moment, in a history too", async () => {
    await threeTables();
    const { asset } = await assay.query(
      '{ asset(id: "b") { scoreHistory(last: 11) { confidence { value } } } }',
    );
    expect(asset.scoreHistory.map(({ confidence }) => confidence.value)).toEqual([
      0, 100, 100, 100, 100, 100, 100, 100, 0, 0, 0,
    ]);
  });

  it("falls by the clock alone, at the asset's own age", async () => {
    await assay.apply({ assets: [{ id: "a", staleAfterHours: 2 }] }, ago(1));
    await report(0, "a one", "b one");
    const confidences = async () => [
      (await scoreOf('asset(id: "a")')).confidence,
      (await scoreOf("organization")).confidence,
    ];
    now = TODAY + 2 * HOUR;
    expect(await confidences()).toEqual([100, 100]);
    now += 1;
    expect(await confidences()).toEqual([0, 50]);
    now = TODAY + 168 * HOUR + 1;
    expect(await scoreOf("organization")).toMatchObject({ value: 100, confidence: 0 });
  });

  it("takes a shorter maxResultAgeDays as the age", async () => {
    await assay.apply({ settings: { maxResultAgeDays: 2 } }, ago(9));
    await report(3, "a one");
    expect((await scoreOf('asset(id: "a")')).gaps).toEqual(["STALE a@one 100"]);
  });

  it("counts critical attributes with no check, and checks that never ran", async () => {
    const attributes = [{ name: "id", critical: true }, { name: "email", critical: true }, { name: "note" }];
    await assay.apply({ assets: [{ id: "a", attributes, checks: [{ key: "planned" }] }] }, ago(1));
    await report(0, "a not_null PASS id", "a unique SKIPPED id");
    expect(await scoreOf('asset(id: "a")')).toMatchObject({
      confidence: 25,
      gaps: ["UNCHECKED_ATTRIBUTE a#email 25", "SKIPPED a#id@unique 25", "NEVER_RAN a@planned 25"],
    });
    expect((await scoreOf('attribute(id: "a#note")')).gaps).toEqual(["UNCHECKED_ATTRIBUTE a#note 100"]);
    expect((await scoreOf('attribute(id: "a#id")', "dimension: COMPLETENESS")).confidence).toBe(100);
  });

  it("is low at 10 points of checks that stopped working, but not of checks never written", async () => {
    const nine = [..."abcdefghi"].map((asset) => `${asset} one`);
    await assay.apply({ assets: [{ id: "j" }] }, ago(2));
    await report(1, ...nine);
    expect(await scoreOf("organization")).toMatchObject({ confidence: 90, low: false });
    await report(0, "j one ERROR");
    expect(await scoreOf("organization")).toMatchObject({ confidence: 90, low: true });
  });

  it("comes from upstream for a dashboard, which a group leaves out", async () => {
    const dashboard = (id, upstream) => ({ id, kind: "DASHBOARD", upstream });
    const assets = [
      dashboard("top", ["middle", "a"]),
      dashboard("middle", ["b", "top", "a"]),
      dashboard("alone", []),
    ];
    await assay.apply({ assets }, ago(1));
    await report(0, "a one", "b one ERROR");
    expect(await scoreOf('asset(id: "top")')).toMatchObject({ confidence: 75, gaps: ["ERRORED b@one 25"] });
    expect((await scoreOf('asset(id: "alone")')).gaps).toEqual(["UNCHECKED_ASSET alone 100"]);
    expect((await scoreOf("organization")).confidence).toBe(50);
  });

  it("lists the more critical of equal gaps first, and filters by kind", async () => {
    await assay.apply(
      { assets: [{ id: "a" }, { id: "b", usage: 999 }, { id: "c", checks: [{ key: "one" }] }] },
      ago(1),
    );
    const { organization, asset } = await assay.query(`{ asset(id: "b") { criticality }
      organization { score { confidence { gaps(kinds: [UNCHECKED_ASSET]) { nodes { subjectId } } } } } }`);
    expect(organization.score.confidence.gaps.nodes).toEqual([{ subjectId: "b" }, { subjectId: "a" }]);
    expect(asset.criticality).toBeCloseTo(100 * (1 - 0.8 ** 6));
  });

  it("is null for a pipeline, an empty group and a check that does not count", async () => {
    await assay.apply({ pipelines: [{ id: "load" }], groups: [{ kind: "DOMAIN", id: "empty" }] }, ago(1));
    await report(0, "a row_count");
    for (const subject of ['pipeline(id: "load")', 'domain(id: "empty")', 'check(id: "a@row_count")'])
      expect((await scoreOf(subject)).confidence).toBeNull();
  });
});

describe("a target", () => {
  const targetOf = async (subject) =>
    (await assay.query(`{ found: ${subject} { score { target { value met daysMet(last: 10) } } } }`)).found
      .score.target;

  it("is not met on a low confidence, and is not inherited", async () => {
    await threeTables();
    expect(await targetOf('domain(id: "sales")')).toEqual({ value: 95, met: false, daysMet: 0 });
    expect(await targetOf('asset(id: "a")')).toBeNull();
  });

  it("is judged each day by the target of that day", async () => {
    await report(6, "a one", "a two FAIL");
    await assay.apply({ settings: { target: 90 } }, ago(5));
    await assay.apply({ settings: { target: 50 } }, ago(2));
    expect(await targetOf("organization")).toEqual({ value: 50, met: true, daysMet: 3 });
  });

  it("of 101 is refused", async () => {
    await expect(assay.apply({ assets: [{ id: "a", target: 101 }] })).rejects.toThrow(/target.*0 to 100/);
    expect((await assay.query("{ assets { totalCount } }")).assets.totalCount).toBe(0);
  });
});
