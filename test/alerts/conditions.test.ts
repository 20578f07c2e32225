import { describe, expect, it } from "vitest";
import { anomalyIn } from "../../src/scoring/anomaly.js";
import { EVERYTHING, HOUR, LOW, ORDERS, scoring, useAlerts } from "./support.js";

const world = useAlerts();
const { rules, report, alerts, delivered, ago, send, evaluate } = world;

const OPEN = { resolvedAt: null };
const RESOLVED = { resolvedAt: expect.any(String) };
const messages = async () => (await delivered()).map(({ data }) => data.message);

describe("SCORE_BELOW", () => {
  it("sends one message for a fall and one for the recovery, and none for repeats or back-fills", async () => {
    const columns = (...scores) => scores.map((score, no) => scoring(score, { attribute: `c${no}` }));
    await rules(LOW);
    await report(...columns(100, 100, 100, 100));
    await report(...columns(90, 20, 60, 70));
    await report(...columns(90, 20, 60, 70));
    await report(scoring(100, { attribute: "c1", at: ago(5) }));
    expect(await alerts()).toMatchObject([{ ruleId: "low", subject: { id: "orders" }, ...OPEN }]);
    await report(...columns(90, 90, 90, 90));
    await report(scoring(0, { attribute: "c1", at: ago(6) }));

    const [raised, resolved, ...more] = await delivered();
    expect(raised).toMatchObject({ type: "alert.raised", data: { score: { before: 100, after: 60 } } });
    expect(raised.data.message.split("\n")).toEqual([
      "orders fell from 100 to 60, below the threshold of 90. Confidence is 100.",
      "• not_null on orders.c1 fell from 100 to 20 (-20 points)",
      "• not_null on orders.c2 fell from 100 to 60 (-10 points)",
      "• not_null on orders.c3 fell from 100 to 70 (-7.5 points)",
    ]);
    expect(resolved).toMatchObject({
      type: "alert.resolved",
      data: { alertId: raised.data.alertId, score: { before: 60, after: 90 } },
    });
    expect(more).toEqual([]);
    expect(await alerts()).toMatchObject([{ ...RESOLVED, deliveredAt: expect.any(String) }]);
  });

  it("finds the old score of a run that is stored after its time", async () => {
    await rules(LOW);
    await report(scoring(98, { at: ago(3) }));
    await report(scoring(50, { at: ago(2) }));
    expect((await alerts())[0].message).toContain("orders fell from 98 to 50");
  });

  it("keeps quiet about a back-filled check until a newer fact comes", async () => {
    await rules(LOW);
    await report(scoring(100));
    await report(scoring(0, { attribute: "id", at: ago(48) }));
    world.now += HOUR;
    await evaluate();
    await world.server.apply({ assets: [{ id: "unrelated" }] });
    await evaluate();
    expect(await alerts()).toEqual([]);
    await report(scoring(100));
    expect(await alerts()).toMatchObject([OPEN]);
  });

  it("follows each asset of a group, through lineage and as members leave", async () => {
    const group = { kind: "DOMAIN", id: "sales" };
    await world.server.apply({
      assets: [{ id: "board", kind: "DASHBOARD", upstream: ["orders"] }],
      groups: [{ ...group, assets: ["orders", "board", "untested"] }],
      alertRules: [{ ...LOW, subject: group, eachAsset: true }],
    });
    await report(scoring(100));
    await report(scoring(10));
    await world.server.apply({ groups: [{ ...group, removeAssets: ["board"] }] });
    await evaluate();
    expect(await alerts()).toMatchObject([
      { subject: { id: "board" }, ...RESOLVED },
      { subject: { id: "orders" }, ...OPEN },
    ]);
  });
});

describe("SCORE_DROP", () => {
  const DROP = { ...LOW, condition: "SCORE_DROP", threshold: 10 };

  it("needs more than the threshold, and ends when the fall is a day old", async () => {
    await rules(DROP);
    await report(scoring(100, { at: ago(30) }));
    await report(scoring(90));
    expect(await alerts()).toEqual([]);
    await report(scoring(89));
    world.now += 25 * HOUR;
    await evaluate();
    expect((await messages()).map((message) => message.split("\n")[0])).toEqual([
      "orders fell from 100 to 89, more than 10 points in 24 hours. Confidence is 100.",
      "orders scores 89, no longer more than 10 points down in 24 hours. Confidence is 100.",
    ]);
  });

  it("is not raised by a better past that arrives late", async () => {
    await rules(DROP);
    await report(scoring(50));
    await report(scoring(100, { at: ago(30) }));
    world.now += HOUR;
    await evaluate();
    expect(await alerts()).toEqual([]);
  });
});

describe("ISSUE_OPENED", () => {
  const ISSUES = { id: "issues", condition: "ISSUE_OPENED", subject: ORDERS, channel: "hook" };
  const fresh = (outcome, at = undefined) => ({ asset: "orders", check: "freshness", outcome, at });

  it("alerts for monitored freshness and volume checks, which leave the WEIGHTED score alone", async () => {
    await rules(ISSUES, LOW);
    await report(scoring(100), fresh("FAIL"), { asset: "orders", check: "row_count", outcome: "FAIL" });
    expect(
      await world.server.query(
        `{ asset(id: "orders") { score { value } issues { totalCount } alerts { totalCount } } }`,
      ),
    ).toEqual({ asset: { score: { value: 100 }, issues: { totalCount: 2 }, alerts: { totalCount: 2 } } });
    expect((await delivered()).map(({ data }) => data.checkId)).toEqual([
      "orders@freshness",
      "orders@row_count",
    ]);
  });

  it("keeps one alert while late results move and split the issue, and ends it at a dismissal", async () => {
    await rules(ISSUES);
    await report(fresh("FAIL", ago(3)));
    await report(fresh("FAIL"));
    await report(fresh("FAIL", ago(9)));
    await report(fresh("PASS", ago(2)));
    await report(fresh("FAIL"));
    expect(await alerts()).toMatchObject([OPEN]);
    const { issues } = await world.server.query("{ issues(filter: { open: true }) { nodes { id } } }");
    await world.server.query(
      `mutation { triageIssue(id: "${issues.nodes[0].id}", status: EXPECTED) { id } }`,
    );
    await evaluate();
    expect(await messages()).toEqual([
      expect.stringContaining("has an issue"),
      expect.stringContaining("dismissed"),
    ]);
  });

  it("gives a second issue its own alert, though no evaluation saw the first close", async () => {
    await rules(ISSUES);
    await report(fresh("FAIL"));
    await send({ results: [fresh("PASS")] });
    await report(fresh("FAIL"));
    expect((await delivered()).map(({ type }) => type)).toEqual([
      "alert.raised",
      "alert.resolved",
      "alert.raised",
    ]);
  });

  it("sees only the attributes that a term holds", async () => {
    const term = { kind: "TERM", id: "email" };
    await world.server.apply({
      groups: [{ ...term, attributes: ["orders#email"] }],
      alertRules: [{ ...ISSUES, subject: term }],
    });
    await report(scoring(1), scoring(1, { attribute: "id" }));
    expect(await alerts()).toMatchObject([
      { subject: { id: "email" }, check: { id: "orders#email@not_null" } },
    ]);
  });
});

describe("PIPELINE_SIGNAL", () => {
  const SIGNALS = {
    id: "etl",
    condition: "PIPELINE_SIGNAL",
    subject: { kind: "PIPELINE", id: "etl" },
    channel: "hook",
  };
  const run = (hoursAgo, rest = {}) => ({
    pipeline: "etl",
    key: ago(hoursAgo),
    status: "SUCCEEDED",
    finishedAt: ago(hoursAgo),
    ...rest,
  });
  const ran = async (...pipelineRuns) => (await send({ pipelineRuns }), evaluate());
  const history = (rows) => rows.map((rowsAffected, no) => run(rows.length - 1 - no, { rowsAffected }));

  it("alerts once for a failed first run", async () => {
    await rules({ ...SIGNALS, subject: EVERYTHING });
    await ran(run(0, { status: "FAILED" }));
    expect(await messages()).toEqual([
      "etl has 2 signals below 70.\n• Execution status of etl scores 0\n• Failure rate of etl scores 0",
    ]);
  });

  it.each([
    ["WARMING_UP", [100, 100, 100, 9000], 0],
    ["UNSTABLE", [...Array(6).fill([10, 1000]).flat(), 9000], 0],
    ["ACTIVE", [...Array(12).fill(100), 9000], 1],
  ])("judges a wild row count only if ACTIVE: %s", async (state, rows, count) => {
    await rules(SIGNALS);
    await ran(...history(rows));
    const { pipeline } = await world.server.query(
      `{ pipeline(id: "etl") { signals { kind state } alerts { totalCount } } }`,
    );
    expect(pipeline.signals).toContainEqual({ kind: "ROWS_AFFECTED", state });
    expect(pipeline.alerts.totalCount).toBe(count);
  });

  it("raises nothing for back-filled failures, and still sees the pipeline become late", async () => {
    await world.server.apply({ pipelines: [{ id: "etl", intervalSeconds: 86_400 }], alertRules: [SIGNALS] });
    await ran(run(0));
    await ran(run(5, { status: "FAILED" }));
    await evaluate();
    expect(await alerts()).toEqual([]);
    world.now += 48 * HOUR;
    await evaluate();
    expect(await messages()).toEqual([expect.stringContaining("Freshness of etl scores 0")]);
  });

  it("raises nothing for a long gap that a back-filled run opens behind the latest", async () => {
    await world.server.apply({ pipelines: [{ id: "etl", intervalSeconds: 86_400 }], alertRules: [SIGNALS] });
    await ran(run(0));
    await ran(run(240));
    await evaluate();
    expect(await alerts()).toEqual([]);
    world.now += 48 * HOUR;
    await evaluate();
    expect(await alerts()).toMatchObject([OPEN]);
  });
});

describe("VALUE_ANOMALY", () => {
  it.each([
    ["five earlier values are too few", [900, 100, 100, 100, 100, 100], false],
    ["six are enough", [900, 100, 100, 100, 100, 100, 100], true],
    ["exactly 10% is not beyond it", [1.1, 1, 1, 1, 1, 1, 1], false],
    ["a negative median has the same margin", [-105, -100, -100, -100, -100, -100, -100], false],
    ["inside 3 × 1.4826 MADs", [144, 90, 90, 90, 110, 110, 110], false],
    ["beyond them, downwards", [55, 90, 90, 90, 110, 110, 110], true],
    ["only the last 30 count", [100, ...Array(30).fill(100), ...Array(40).fill(5)], false],
  ])("%s", (_, values, isAnomaly) => expect(anomalyIn(values) !== undefined).toBe(isAnomaly));

  it("judges each segment of a monitored check by its own past", async () => {
    const counts = (at, eu) => [
      { asset: "orders", check: "row_count", groupBy: "region", segment: "EU", value: eu, at },
      { asset: "orders", check: "row_count", groupBy: "region", segment: "US", value: 9000, at },
      { asset: "orders", check: "range", outcome: "PASS", value: eu, at },
    ];
    await rules({ id: "values", condition: "VALUE_ANOMALY", subject: ORDERS, channel: "hook" });
    await report(...[6, 5, 4, 3, 2, 1].flatMap((hours) => counts(ago(hours), 1000)));
    await report(...counts(undefined, 400));
    await report({ asset: "orders", check: "row_count", outcome: "ERROR" });
    await report(...counts(undefined, 1020));
    expect(await messages()).toEqual([
      "orders has an unusual value.\n• row_count on orders in EU is 400; the usual is 1000 ± 100",
      "orders no longer has an unusual value.",
    ]);
  });

  it("keeps its baseline through a prune", async () => {
    const count = (value, at) => ({ asset: "orders", check: "row_count", outcome: "PASS", value, at });
    await rules({ id: "values", condition: "VALUE_ANOMALY", subject: ORDERS });
    await report(...Array.from({ length: 40 }, (_, no) => count(1000, ago(24 * (50 + no)))));
    const { removed } = await world.server.assay.writer.prune(world.now - 24 * HOUR);
    await report(count(400));
    expect(await alerts()).toMatchObject([{ message: expect.stringContaining("the usual is 1000") }]);
    // The last 31 stay, and so does the first sight of the check.
    expect(removed.results).toBe(8);
  });
});
