import pg from "pg";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Evaluator } from "../../src/alerts/evaluator.js";
import { Assay } from "../../src/server/assay.js";
import { EVERYTHING, HOUR, LOW, ORDERS, scoring, useAlerts } from "./support.js";

const world = useAlerts();
const { rules, report, alerts, delivered, send, evaluate } = world;

describe("a rule", () => {
  it("merges by id, is listed with its defaults, and is audited", async () => {
    await rules(LOW, { id: "etl", condition: "PIPELINE_SIGNAL", subject: EVERYTHING });
    await rules({ id: "LOW", condition: "SCORE_BELOW", subject: ORDERS, channel: null });
    const { alertRules, auditLog } = await world.server.query(`{
      alertRules { id subject { kind id } eachAsset model threshold channel }
      auditLog(first: 1) { nodes { action before after } } }`);
    expect(alertRules).toEqual([
      { id: "etl", subject: EVERYTHING, eachAsset: false, model: null, threshold: 70, channel: null },
      { id: "low", subject: ORDERS, eachAsset: false, model: "WEIGHTED", threshold: 90, channel: null },
    ]);
    expect(auditLog.nodes).toEqual([
      {
        action: "ALERT_RULE_CHANGED",
        before: { alertRule: "low", channel: "hook" },
        after: { alertRule: "low", channel: null },
      },
    ]);
  });

  it("is refused with all its faults, which name channels and never addresses", async () => {
    const { problems } = await rules(
      { ...LOW, threshold: undefined, channel: "https://example.com/mine" },
      { id: "a", condition: "PIPELINE_SIGNAL", subject: ORDERS },
      { id: "b", condition: "ISSUE_OPENED", subject: { kind: "PIPELINE", id: "etl" }, eachAsset: true },
    ).catch((error) => error);
    expect(problems.map(({ path }) => path.replace("alertRules", ""))).toEqual([
      "[0].threshold",
      "[0].channel",
      "[1].subject.kind",
      "[2].subject.kind",
      "[2].eachAsset",
    ]);
    expect(problems[1].message).toBe("names no channel in ASSAY_CHANNELS; use one of hook, chat, other");
    await expect(rules({ ...LOW, threshold: 101 })).rejects.toThrow("from 0 to 100");
    await expect(send({ observed: { alertRules: [LOW] } })).rejects.toThrow("observed.alertRules");
    expect(await world.server.query("{ alertRules { id } }")).toEqual({ alertRules: [] });
  });

  it.each([
    ["ASSET", "orders"],
    ["ATTRIBUTE", "orders#email"],
    ["CHECK", "orders#email@not_null"],
  ])("warns while its %s is unknown, and waits for it", async (kind, id) => {
    const rule = { ...LOW, subject: { kind, id } };
    expect((await rules(rule)).warnings).toMatchObject([{ path: "alertRules[0].subject" }]);
    await report(scoring(10));
    expect((await rules(rule)).warnings).toEqual([]);
    expect(await alerts()).toMatchObject([{ subject: { id } }]);
  });

  it("keeps its alert through a change that still holds, and resolves it at one that does not", async () => {
    await report(scoring(50));
    const states = [];
    for (const change of [{}, { threshold: 60 }, { threshold: 40 }, {}, { removed: true }]) {
      await rules({ ...LOW, ...change });
      await evaluate();
      states.push((await alerts()).map(({ resolvedAt }) => (resolvedAt ? "resolved" : "open")).join());
    }
    expect(states).toEqual(["open", "open", "resolved", "resolved,open", "resolved,resolved"]);
    expect(await delivered()).toHaveLength(4);
  });
});

describe("lists of alerts", () => {
  it("hold what is about a subject or anything in it, in pages", async () => {
    await world.server.apply({
      groups: [
        { kind: "DOMAIN", id: "sales" },
        { kind: "DATA_PRODUCT", id: "shop", parent: "sales", assets: ["orders"] },
        { kind: "TERM", id: "email", attributes: ["orders#email"] },
        { kind: "TAG", id: "empty" },
      ],
      alertRules: [
        { ...LOW, subject: { kind: "DATA_PRODUCT", id: "shop" } },
        { id: "issues", condition: "ISSUE_OPENED", subject: EVERYTHING },
      ],
    });
    await report(scoring(1), scoring(1, { attribute: "id" }), scoring(1, { asset: "elsewhere" }));
    await report(scoring(100, { asset: "elsewhere" }));
    const counts = await world.server.query(`{
      resolved: alerts(open: false) { totalCount } open: alerts(open: true) { totalCount }
      asset(id: "orders") { alerts { totalCount } } domain(id: "sales") { alerts { totalCount } }
      term: group(kind: TERM, id: "email") { alerts { totalCount } }
      tag: group(kind: TAG, id: "empty") { alerts { totalCount } } }`);
    expect(Object.values(counts).map((list) => (list.alerts ?? list).totalCount)).toEqual([1, 3, 2, 3, 1, 0]);

    const page = async (first, after = null) => {
      const query = `query ($after: String) { alerts(first: ${first}, after: $after) { nodes { id } pageInfo { endCursor } } }`;
      return (await world.server.query(query, { after })).alerts;
    };
    const start = await page(3);
    expect([...start.nodes, ...(await page(3, start.pageInfo.endCursor)).nodes]).toEqual(
      (await page(9)).nodes,
    );
  });

  it("still show an alert whose subject was retracted", async () => {
    await rules(LOW);
    const { runId } = await send({ results: [scoring(1)] });
    await evaluate();
    await world.server.query(`mutation { retractRun(id: "${runId}") { removed } }`);
    await evaluate();
    expect(await alerts()).toMatchObject([{ subject: { id: "orders" }, resolvedAt: expect.any(String) }]);
  });
});

describe("evaluation", () => {
  const replica = () => new Assay(world.server, { clock: world.clock });
  const revision = () => world.server.dataSource.query("SELECT revision FROM state");

  it("raises once when two replicas see the same fall, and takes no revision", async () => {
    await rules(LOW);
    await send({ results: [scoring(1)] });
    const before = await revision();
    await Promise.all([replica(), replica()].map(({ alerting }) => alerting.evaluator.catchUp()));
    expect(await alerts()).toHaveLength(1);
    expect(await delivered()).toHaveLength(1);
    expect(await revision()).toEqual(before);
  });

  it("drops the verdict of an older snapshot", async () => {
    await rules(LOW);
    await send({ results: [scoring(1)] });
    const { store, reader } = replica();
    const overtaken = { aside: vi.fn((work) => store.aside(work)) };
    overtaken.aside.mockImplementationOnce(async (work) => (await report(scoring(100)), store.aside(work)));
    await new Evaluator(overtaken, reader, world.clock).catchUp();
    expect(overtaken.aside).toHaveBeenCalled();
    expect(await alerts()).toEqual([]);
  });

  it("goes on with the other rules while one fails, and catches that one up afterwards", async () => {
    const users = { kind: "ASSET", id: "users" };
    const { dataSource } = world.server;
    await rules(
      LOW,
      { ...LOW, id: "users", subject: users },
      { id: "issues", condition: "ISSUE_OPENED", subject: users },
    );
    await report(scoring(100), scoring(1, { asset: "users" }));
    await send({ results: [scoring(1), scoring(1, { asset: "users", attribute: "id" })] });
    const [{ contents }] = await dataSource.query(
      "SELECT contents FROM asset_read_model JOIN asset USING (no) WHERE id = 'users'",
    );
    const store = (value) =>
      dataSource.query(
        "UPDATE asset_read_model SET contents = $1 WHERE no = (SELECT no FROM asset WHERE id = 'users')",
        [value],
      );
    const open = async () =>
      (await dataSource.query("SELECT rule_id FROM alert WHERE resolved_at IS NULL ORDER BY rule_id")).map(
        (row) => row.rule_id,
      );

    await store({});
    await expect(evaluate()).rejects.toThrow("cannot be evaluated: users, issues");
    await expect(evaluate()).rejects.toThrow("cannot be evaluated");
    expect(await open()).toEqual(["issues", "low", "users"]);
    await store(contents);
    await evaluate();
    expect(await open()).toEqual(["issues", "issues", "low", "users"]);
    expect(await delivered()).toHaveLength(2);
  });

  async function statementsOf(work) {
    const query = vi.spyOn(pg.Client.prototype, "query");
    onTestFinished(() => query.mockRestore());
    query.mockClear();
    await work();
    return query.mock.calls.length;
  }

  it("takes one statement where there are no rules", async () => {
    const { evaluator } = replica().alerting;
    await evaluator.catchUp();
    expect(await statementsOf(() => evaluator.catchUp())).toBe(1);
  });

  it("takes as many statements for 60 assets as for 3", async () => {
    const counts = [];
    for (const assets of [3, 60]) {
      await world.server.reset();
      const results = (passed, at) =>
        Array.from({ length: assets }, (_, no) => `t${no}`).flatMap((asset) => [
          scoring(passed, { asset, at }),
          { asset, check: "row_count", value: passed, at },
          ...["a", "b"].map((check) => ({ asset, check, outcome: "SKIPPED", at })),
        ]);
      const conditions = ["SCORE_BELOW", "SCORE_DROP", "ISSUE_OPENED", "VALUE_ANOMALY", "CONFIDENCE_BELOW"];
      await rules(
        ...conditions.map((id) => ({
          id,
          condition: id,
          subject: EVERYTHING,
          eachAsset: true,
          threshold: 50,
        })),
      );
      await report(...[30, 31, 32, 33, 34, 35].flatMap((hours) => results(100, world.ago(hours))));
      world.now += HOUR;
      await send({ results: results(10) });
      counts.push(await statementsOf(() => replica().alerting.evaluator.catchUp()));
      expect((await world.server.query("{ alerts { totalCount } }")).alerts.totalCount).toBe(5 * assets);
    }
    expect(counts[1]).toBe(counts[0]);
  });
});
