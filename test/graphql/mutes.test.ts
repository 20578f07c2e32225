import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { DAY, formatInstant } from "../../src/model/time.js";
import { SCORE_MODELS } from "../../src/model/vocabulary.js";
import { startAssay } from "../support/assay.js";

const START = Date.parse("2026-03-18T12:00:00Z");
const day = (number) => formatInstant(START + number * DAY);

let now, assay;
beforeAll(async () => (assay = await startAssay({ clock: () => now })));
afterAll(() => assay.stop());
beforeEach(() => ((now = START), assay.reset()));
const goTo = (number) => (now = START + number * DAY);

const BAD = "orders#email@not_null";
const bad = (more = {}) => ({
  asset: "orders",
  attribute: "email",
  check: "not_null",
  outcome: "FAIL",
  ...more,
});
const good = (more = {}) => ({ asset: "orders", attribute: "id", check: "unique", outcome: "PASS", ...more });
const send = (number, results, more = {}) =>
  assay.record({ id: `run${number}`, at: day(number), results, ...more });

const MUTE = `mutation ($id: ID!, $until: DateTime!, $reason: String!) { muteCheck(id: $id, until: $until, reason: $reason) { id } }`;
const mute = (id, until, by = "ana") =>
  assay.assay.writer.muteCheck({ id, until: START + until * DAY, reason: "known" }, { by });
const muted = async (asOf = null) =>
  (
    await assay.query(
      `{ checks(filter: { muted: true, asOf: ${JSON.stringify(asOf)} }) { nodes { id mute { until by } } } }`,
    )
  ).checks.nodes.map(({ id, mute }) => `${id} ${(Date.parse(mute.until) - START) / DAY} ${mute.by}`);
const scoreOf = async (args = "model: WEIGHTED") =>
  (
    await assay.query(`{ asset(id: "orders") { score(${args}) {
      value confidence { value } evidence { failingChecks failingUncounted } } } }`)
  ).asset.score;
const revision = async () => (await assay.dataSource.query("SELECT revision FROM state"))[0].revision;

describe("a mute", () => {
  it.each(SCORE_MODELS)(
    "takes a check out of %s until the clock ends it, and lowers confidence",
    async (model) => {
      await send(-1, [bad(), good()]);
      const before = await scoreOf(`model: ${model}`);
      await mute(BAD, 1);
      const during = await scoreOf(`model: ${model}`);
      expect(during.value).toBeGreaterThan(before.value);
      expect(during).toMatchObject({
        confidence: { value: 50 },
        evidence: { failingChecks: 0, failingUncounted: 0 },
      });
      goTo(1);
      expect(await scoreOf(`model: ${model}`)).toEqual(before);
    },
  );

  it("keeps results and issues, and takes the check out of its segments", async () => {
    await send(-1, [bad({ groupBy: "region", segment: "north" })]);
    await mute(BAD, 1);
    expect(
      await assay.query(`{ issues { totalCount } asset(id: "orders") { segments(groupBy: "region") { totalCount } }
        check(id: "${BAD}") { state results { totalCount } mute { reason } } checks(filter: { muted: false }) { totalCount } }`),
    ).toEqual({
      issues: { totalCount: 1 },
      asset: { segments: { totalCount: 0 } },
      check: { state: "ACTIVE", results: { totalCount: 1 }, mute: { reason: "known" } },
      checks: { totalCount: 0 },
    });
  });

  it("is a cause of change at its start and its end, even if the check passes", async () => {
    await send(-1, [bad(), good(), good({ attribute: "code" }), bad({ attribute: "name" })]);
    await mute(BAD, 2);
    await mute("orders#id@unique", 2);
    goTo(3);
    const causes = async (from, to) =>
      (
        await assay.query(`{ asset(id: "orders") { scoreChange(from: "${day(from)}", to: "${day(to)}") {
          causes { nodes { kind label points } } } } }`)
      ).asset.scoreChange.causes.nodes.filter(({ kind }) => kind !== "REWEIGHTED");
    expect(await causes(-1, 1)).toEqual([
      { kind: "REMOVED", label: "not_null on orders.email (muted)", points: 25 },
      { kind: "REMOVED", label: "unique on orders.id (muted)", points: 0 },
    ]);
    expect(await causes(1, 3)).toEqual([
      { kind: "ADDED", label: "not_null on orders.email (mute ended)", points: -25 },
      { kind: "ADDED", label: "unique on orders.id (mute ended)", points: 0 },
    ]);
  });

  it("is ended by the next or by an unmute, which are audited and leave the past", async () => {
    await send(-1, [bad()]);
    await mute(BAD, 10);
    goTo(1);
    await mute(BAD, 20, "bo");
    await mute(BAD, 20, "bo");
    goTo(2);
    for (let again = 0; again < 2; again++) await assay.assay.writer.unmuteCheck(BAD, { by: "cy" });
    expect([await muted(day(0.5)), await muted(day(1.5)), await muted()]).toEqual([
      [`${BAD} 1 ana`],
      [`${BAD} 2 bo`],
      [],
    ]);
    expect(await assay.dataSource.query("SELECT ended_by FROM check_mute ORDER BY since")).toEqual([
      { ended_by: "bo" },
      { ended_by: "cy" },
    ]);
    const { auditLog } = await assay.query(
      `{ auditLog(subject: { kind: CHECK, id: "${BAD}" }) { nodes { action by before after } } }`,
    );
    expect(auditLog.nodes).toMatchObject([
      { action: "CHECK_UNMUTED", by: "cy", before: { mutedUntil: day(20) }, after: { mutedUntil: null } },
      { action: "CHECK_MUTED", by: "bo", before: { mutedUntil: day(10) }, after: { mutedUntil: day(20) } },
      { action: "CHECK_MUTED", by: "ana", after: { reason: "known" } },
    ]);
  });

  it("activates no draft, and blocks no back-dated declaration", async () => {
    await assay.apply({ settings: { newChecks: "DRAFT" } }, day(-5));
    await send(-1, [bad()]);
    await mute(BAD, 1);
    expect(await assay.query(`{ check(id: "${BAD}") { state } }`)).toEqual({ check: { state: "DRAFT" } });
    const attributes = [{ name: "email", checks: [{ key: "not_null", weight: 5 }] }];
    await assay.apply({ assets: [{ id: "orders", attributes }] }, day(-1));
    expect(await muted()).toEqual([`${BAD} 1 ana`]);
  });

  it.each([
    [{ until: day(0) }, "until: must be in the future"],
    [{ until: day(90.01) }, "until: must be at most 90 days"],
    [{ reason: " \n" }, "reason: must not be blank"],
    [{ reason: "a\0" }, "reason: must not contain a NUL"],
    [{ id: "orders@nothing" }, "id: no check has the id"],
    [{ id: "orders" }, "id: no check has the id"],
    [{ id: "orders@old" }, "is retired"],
  ])("refuses %j", async (fault, message) => {
    await send(-1, [bad()]);
    await assay.apply({ assets: [{ id: "orders", checks: [{ key: "old", state: "RETIRED" }] }] });
    const before = await revision();
    const { errors } = await assay.tryQuery(MUTE, { id: BAD, until: day(90), reason: "known", ...fault });
    expect(errors).toMatchObject([
      { message: expect.stringContaining(message), extensions: { code: "BAD_USER_INPUT" } },
    ]);
    expect(await revision()).toBe(before);
  });
});

describe("a mute stays with its check", () => {
  const bound = (fingerprint) =>
    [fingerprint, "other"].map((text, index) =>
      (index ? good : bad)({ fingerprint: text, type: index ? "unique" : "not_null", suite: "nightly" }),
    );

  it("through an edit", async () => {
    await send(-2, bound("a"));
    await mute(BAD, 5);
    await send(-1, bound("b"));
    expect(await muted()).toEqual([`${BAD} 5 ana`]);
    expect((await scoreOf()).value).toBe(100);
  });

  it("when a late run shows it to be an edit of an older one", async () => {
    await send(-3, bound("a"));
    await send(
      -1,
      bound("b").map((result) => ({ ...result, suite: undefined })),
    );
    await mute(`${BAD}_2`, 5);
    await send(-2, bound("b"));
    expect(await muted()).toEqual([`${BAD} 5 ana`]);
  });

  it("through a rename, a prune and a retraction", async () => {
    await send(-400, [bad()]);
    await send(-399, [bad({ outcome: "PASS" })]);
    await send(-1, [bad()]);
    await mute(BAD, 5);
    await assay.assay.writer.renameSubject({ subject: { kind: "ASSET", id: "orders" }, to: "sales" });
    await assay.assay.writer.prune(START - 10 * DAY);
    await assay.assay.writer.retractRun("run-1");
    expect(await muted()).toEqual(["sales#email@not_null 5 ana"]);
  });

  it("through a merge, in which the target's stands while it lasts", async () => {
    await send(-1, [good(), bad(), bad({ asset: "old" }), bad({ asset: "old", attribute: "name" })]);
    await mute("old#email@not_null", 10);
    await mute("old#name@not_null", 10);
    goTo(1);
    await mute(BAD, 3, "bo");
    await assay.assay.writer.renameSubject({ subject: { kind: "ASSET", id: "old" }, to: "orders" });
    const name = "orders#name@not_null 10 ana";
    expect(await muted()).toEqual([`${BAD} 3 bo`, name]);
    expect(await muted(day(4))).toEqual([`${BAD} 10 ana`, name]);
    goTo(2);
    await assay.assay.writer.unmuteCheck(BAD);
    goTo(4);
    expect(await muted()).toEqual([name]);
  });
});
