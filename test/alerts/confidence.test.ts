import { describe, expect, it } from "vitest";
import { Assay } from "../../src/server/assay.js";
import { EVERYTHING, HOUR, LOW, ORDERS, scoring, useAlerts } from "./support.js";

const world = useAlerts();
const { rules, report, alerts, delivered, ago, evaluate } = world;

const WEEK = 168 * HOUR;
const UNVERIFIED = { id: "unverified", condition: "CONFIDENCE_BELOW", subject: ORDERS, channel: "hook" };
const MISSED = { id: "missed", condition: "TARGET_MISSED", subject: ORDERS, channel: "hook" };
const CRASHED = { asset: "orders", check: "unique", outcome: "ERROR" };

const messages = async () => (await delivered()).map(({ data }) => data.message);
const summaries = async () => (await messages()).map((message) => message.split("\n")[0]);
const setTarget = (target) => world.server.apply({ assets: [{ id: "orders", target }] });
const wait = (milliseconds) => ((world.now += milliseconds), evaluate());

describe.each([UNVERIFIED, MISSED])("$condition, when nothing arrives", (rule) => {
  async function healthy() {
    await setTarget(95);
    await report(scoring(100));
    await rules(rule);
    await wait(WEEK - HOUR);
    expect(await alerts()).toEqual([]);
  }

  it("is raised by the clock, once, and resolved by the next result", async () => {
    await healthy();
    await wait(2 * HOUR);
    await wait(WEEK);
    await report(scoring(100));
    expect(await delivered()).toMatchObject([
      {
        type: "alert.raised",
        data: {
          score: { after: 100 },
          confidence: { value: 0, low: true, gaps: [{ kind: "STALE", subjectId: "orders#email@not_null" }] },
          target: rule === MISSED ? 95 : null,
        },
      },
      { type: "alert.resolved", data: { confidence: { value: 100, low: false, gaps: [] } } },
    ]);
  });

  it("is raised once by replicas that start after the results went stale", async () => {
    await healthy();
    const replica = () => new Assay(world.server, { clock: world.clock }).alerting.evaluator.catchUp();
    for (const hours of [2, 1]) {
      world.now += hours * HOUR;
      await Promise.all([replica(), replica()]);
    }
    expect(await delivered()).toMatchObject([{ type: "alert.raised" }]);
  });

  it("is raised though a back-fill is all that the same evaluation sees", async () => {
    await healthy();
    world.now += 2 * HOUR;
    await report(scoring(100, { at: ago(500) }));
    expect(await alerts()).toMatchObject([{ resolvedAt: null }]);
  });
});

describe("CONFIDENCE_BELOW", () => {
  it("follows `low` without a threshold, and the value with one", async () => {
    await report(...["a", "b", "c"].map((attribute) => scoring(100, { attribute })), CRASHED);
    await rules(UNVERIFIED, { ...UNVERIFIED, id: "75", threshold: 75 });
    await evaluate();
    await delivered();
    await rules({ ...UNVERIFIED, threshold: 80 });
    await report({ ...CRASHED, outcome: "PASS" });
    expect(await messages()).toEqual([
      "orders has a confidence of 75, which is low. It scores 100, unverified.\n" +
        "• unique on orders ended in an error (-25 points of confidence)",
      "orders has a confidence of 100, no longer below 80. It scores 100.",
    ]);
  });

  it("finds each asset that has no check", async () => {
    await world.server.apply({ assets: [{ id: "untested" }] });
    await rules({ ...UNVERIFIED, subject: EVERYTHING, eachAsset: true, threshold: 80 });
    await report(scoring(100));
    expect(await summaries()).toEqual([
      "untested has a confidence of 0, below the threshold of 80. It has no score.",
    ]);
  });
});

describe("TARGET_MISSED", () => {
  it("says whether the score is missing, too low or unverified, and ends with the target", async () => {
    await setTarget(95);
    await rules(MISSED);
    await evaluate();
    for (const result of [scoring(100), scoring(80), scoring(100), CRASHED]) await report(result);
    await setTarget(null);
    await evaluate();
    expect(await summaries()).toEqual([
      "orders misses its target of 95: it has no score. Confidence is 0.",
      "orders scores 100, and meets its target of 95. Confidence is 100.",
      "orders fell from 100 to 80, below its target of 95. Confidence is 100.",
      "orders rose from 80 to 100, and meets its target of 95. Confidence is 100.",
      "orders misses its target of 95: its score of 100 is unverified. Confidence is 50.",
      "orders scores 100, and no longer has a target. Unverified: confidence is 50, and unique on orders ended in an error.",
    ]);
  });

  it.each([
    [EVERYTHING, { settings: { target: 95 } }],
    [ORDERS, { assets: [{ id: "orders", target: 95 }] }],
    [{ kind: "TAG", id: "gold" }, { groups: [{ kind: "TAG", id: "gold", target: 95 }] }],
  ])("warns while $kind has no target, and waits for one", async (subject, catalog) => {
    await world.server.apply({ groups: [{ kind: "TAG", id: "gold", assets: ["orders"] }] });
    await report(scoring(80));
    const alertRules = [{ ...MISSED, subject }];
    expect((await rules(...alertRules)).warnings[0].message).toContain("has no target");
    await evaluate();
    expect(await alerts()).toEqual([]);
    expect((await world.server.apply({ ...catalog, alertRules })).warnings).toEqual([]);
    await evaluate();
    expect(await alerts()).toMatchObject([{ subject: { id: subject.id } }]);
  });
});

it("refuses a rule on a subject that can have no target or no confidence", async () => {
  const pipeline = { kind: "PIPELINE", id: "etl" };
  const { problems } = await rules(
    { ...UNVERIFIED, subject: pipeline },
    ...["PIPELINE", "ATTRIBUTE", "CHECK"].map((kind) => ({
      ...MISSED,
      id: kind,
      subject: { kind, id: "a#b" },
    })),
  ).catch((error) => error);
  expect(problems.map(({ path, message }) => `${path}: ${message.split(";")[0]}`)).toEqual([
    "alertRules[0].subject.kind: a pipeline has no confidence",
    ...[1, 2, 3].map(
      (no) => `alertRules[${no}].subject.kind: only an asset, a group or the organization can have a target`,
    ),
  ]);
});

it("marks a low-confidence score as unverified in Slack", async () => {
  await rules({ ...LOW, channel: "chat" });
  await report(scoring(80), CRASHED);
  expect((await delivered())[0].text.split("\n")[0]).toBe(
    "Alert: orders scores 80, below the threshold of 90. Unverified: confidence is 50, and unique on orders ended in an error.",
  );
});
