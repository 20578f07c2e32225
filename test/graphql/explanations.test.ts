import pg from "pg";
import { describe, expect, test, vi } from "vitest";
import { SCORE_MODELS } from "../../src/model/vocabulary.js";
import { day, result, useAssay } from "../ingest/helpers.js";
import { allPages, PAGE_INFO } from "./paging.js";

const assay = useAssay();
const near = (value) => expect.closeTo(value, 6);
const record = (at, ...results) => assay.record({ id: at, at, results });
const declare = (at, ...checks) => assay.apply({ assets: [{ id: "orders", checks }] }, at);
const recordOrders = () => record(day(1), result("orders", "a", 100), result("orders", "b", 40));
const CHANGE = "delta causes { nodes { kind subjectId before after points } }";
const cause = (kind, check, before, after, points) => ({
  kind,
  subjectId: `orders@${check}`,
  before,
  after,
  points: near(points),
});

describe("parts, losses and results", () => {
  test("parts page through ties, costliest first and unscored last", async () => {
    const scores = { a: 100, b: 60, c: 60, d: 20 };
    await record(
      day(1),
      ...Object.entries(scores).map(([attribute, n]) => result("orders", "x", n, { attribute })),
    );
    await assay.apply({ assets: [{ id: "orders", attributes: [{ name: "_untested" }] }] });
    const read = async (paging) =>
      (
        await assay.asset(
          "orders",
          `score { parts(${paging}) { nodes { label value pointsLost } ${PAGE_INFO} } }`,
        )
      ).score.parts;
    expect(await allPages(2, read)).toEqual([
      { label: "d", value: 20, pointsLost: 20 },
      { label: "b", value: 60, pointsLost: 10 },
      { label: "c", value: 60, pointsLost: 10 },
      { label: "a", value: 100, pointsLost: 0 },
      { label: "_untested", value: null, pointsLost: 0 },
    ]);
  });

  test("a loss says where it is, and counts once however many dashboards lead to it", async () => {
    await record(day(1), result("orders", "not_null", 70, { attribute: "email" }));
    await assay.apply({ assets: [{ id: "board", kind: "DASHBOARD", upstream: ["orders"] }] });
    const { organization } = await assay.query(
      "{ organization { score { losses { nodes { label points asset { id } subject { __typename } } } } } }",
    );
    expect(organization.score.losses.nodes).toEqual([
      {
        label: "not_null on orders.email",
        points: 30,
        asset: { id: "orders" },
        subject: { __typename: "Check" },
      },
    ]);
  });

  test("a term's measure shows the result of each date that it carries forward", async () => {
    const [first, fifth] = ["2026-04-01T00:00:00.000Z", "2026-04-05T00:00:00.000Z"];
    assay.setClock("2026-04-06");
    await record(first, result("orders", "x", 90, { attribute: "email" }));
    await record(fifth, result("users", "x", 80, { attribute: "email" }));
    await assay.apply({
      groups: [{ kind: "TERM", id: "email", attributes: ["orders#email", "users#email"] }],
    });
    const RESULTS = "results { nodes { at score } }";
    const { group } = await assay.query(
      `{ group(kind: TERM, id: "email") { score(model: MEASURES) { value ${RESULTS} parts { nodes { label ${RESULTS} } } } } }`,
    );
    const results = {
      nodes: [
        { at: first, score: 90 },
        { at: fifth, score: 80 },
      ],
    };
    expect(group.score).toEqual({ value: 85, results, parts: { nodes: [{ label: "All checks", results }] } });
  });
});

describe("scoreChange", () => {
  const change = async () =>
    (await assay.asset("orders", `scoreChange(from: "${day(2)}") { ${CHANGE} }`)).scoreChange;

  test.each([
    [
      "a retired failing check",
      () => declare(day(3), { key: "b", state: "RETIRED" }),
      30,
      [cause("REMOVED", "b", 40, null, 30)],
    ],
    ["a new result", () => record(day(3), result("orders", "b", 80)), 20, [cause("RESULT", "b", 40, 80, 20)]],
    [
      "a new weight",
      () => declare(day(3), { key: "b", weight: 300 }),
      -15,
      [cause("REWEIGHTED", "b", 40, 40, -15)],
    ],
    [
      "a new check",
      () => record(day(3), result("orders", "c", 10)),
      -20,
      [cause("ADDED", "c", null, 10, -30), cause("REWEIGHTED", "b", 40, 40, 10)],
    ],
  ])("shows %s and nothing else", async (_, write, delta, nodes) => {
    await recordOrders();
    await write();
    expect(await change()).toEqual({ delta: near(delta), causes: { nodes } });
  });

  test("has no causes when there was no score", async () => {
    await record(day(3), result("orders", "b", 40));
    expect(await change()).toEqual({ delta: null, causes: { nodes: [] } });
  });
});

describe("scoreHistory", () => {
  const history = async (root, args) => {
    const { found } = await assay.query(`{ found: ${root} { scoreHistory(${args}) { asOf value } } }`);
    return found.scoreHistory.map(({ asOf, value }) => [asOf, value]);
  };
  const ORDERS = `asset(id: "orders")`;

  test("by RUN has the runs that reached the subject", async () => {
    await recordOrders();
    await record(day(2), result("orders", "b", 80));
    await record(day(3), result("users", "a", 0));
    await assay.apply({ assets: [{ id: "board", kind: "DASHBOARD", upstream: ["orders"] }] });
    const both = [
      [day(1), 70],
      [day(2), 90],
    ];
    expect(await history(ORDERS, "interval: RUN")).toEqual(both);
    expect(await history(`asset(id: "board")`, "interval: RUN")).toEqual(both);
    expect(await history(ORDERS, "interval: RUN, last: 1")).toEqual([both[1]]);
    expect(await history(ORDERS, `interval: RUN, until: "${day(1)}"`)).toEqual([both[0]]);
    expect(await history(`check(id: "orders@a")`, "interval: RUN")).toEqual([[day(1), 100]]);
  });

  test("by RUN has a pipeline's finished runs", async () => {
    const pipelineRuns = ["SUCCEEDED", "FAILED", "CANCELLED"].map((status, index) => ({
      pipeline: "load",
      key: status,
      status,
      finishedAt: day(index + 1),
    }));
    await assay.record({ id: "airflow", at: day(4), pipelineRuns });
    expect(await history(`pipeline(id: "load")`, "interval: RUN")).toEqual([
      [day(1), 100],
      [day(2), 40],
    ]);
  });

  // New York's clocks go forward on Sunday, March 8. The weight changes half an hour into the Monday there.
  test.each([
    ["DAY", ["2026-03-08T04:59:59.999Z", 70], ["2026-03-09T03:59:59.999Z", 70]],
    ["WEEK", ["2026-03-02T04:59:59.999Z", 70], ["2026-03-09T03:59:59.999Z", 70]],
    ["MONTH", ["2026-02-01T04:59:59.999Z", null], ["2026-03-01T04:59:59.999Z", null]],
  ])("by %s follows a zone's calendar, with the catalog of each moment", async (interval, ...earlier) => {
    await recordOrders();
    await declare("2026-03-09T04:30:00Z", { key: "b", weight: 300 });
    const args = `interval: ${interval}, last: 3, until: "${day(9)}", timeZone: "America/New_York"`;
    expect(await history(ORDERS, args)).toEqual([...earlier, [day(9), 55]]);
  });

  test.each(SCORE_MODELS)("takes no more statements for 90 points than for 2 under %s", async (model) => {
    for (const number of [-80, -40, 1, 10, 20]) await record(day(number), result("orders", "a", 50));
    await declare(day(5), { key: "a", weight: 50 });
    const statements = async (last) => {
      // A database with a new identity is a stranger to the server, so nothing is cached.
      await assay.dataSource.query("UPDATE state SET database_id = gen_random_uuid()");
      const spy = vi.spyOn(pg.Client.prototype, "query");
      try {
        expect(await history("organization", `model: ${model}, last: ${last}`)).toHaveLength(last);
        return spy.mock.calls.length;
      } finally {
        spy.mockRestore();
      }
    };
    const few = await statements(2);
    expect(few).toBeGreaterThan(0);
    expect(await statements(90)).toBeLessThanOrEqual(few);
  });
});

describe("whatIf", () => {
  const ask = (args, id = "orders") =>
    assay.tryQuery(`{ whatIf(subject: { kind: ASSET, id: "${id}" }, ${args}) { ${CHANGE} } }`);
  const weigh = (kind, id, weight) =>
    `weights: [{ subject: { kind: ${kind}, id: "${id}" }, weight: ${weight} }]`;

  test.each([
    [weigh("CHECK", "orders@b", 300), cause("REWEIGHTED", "b", 40, 40, -15)],
    [weigh("CHECK", "orders@b", 0), cause("REMOVED", "b", 40, null, 30)],
    [`fixChecks: ["orders@b"]`, cause("RESULT", "b", 40, 100, 30)],
  ])("supposes %s and saves nothing", async (args, only) => {
    await recordOrders();
    expect(await ask(args)).toEqual({ data: { whatIf: { delta: only.points, causes: { nodes: [only] } } } });
    expect(await assay.score(`asset(id: "orders")`)).toBe(70);
  });

  test("supposes the weight of an attribute", async () => {
    await record(
      day(1),
      result("orders", "x", 100, { attribute: "id" }),
      result("orders", "x", 40, { attribute: "email" }),
    );
    expect((await ask(weigh("ATTRIBUTE", "orders#email", 50))).data.whatIf.delta).toBeCloseTo(10);
  });

  test.each(SCORE_MODELS)("leaves a fixed check no loss under %s", async (model) => {
    await recordOrders();
    const { whatIf } = await assay.query(`{
      whatIf(subject: { kind: ASSET, id: "orders" }, model: ${model}, fixChecks: ["orders@b"]) {
        delta to { losses { nodes { subjectId } } }
      }
    }`);
    expect(whatIf.delta).toBeGreaterThan(0);
    expect(whatIf.to.losses.nodes).not.toContainEqual({ subjectId: "orders@b" });
  });

  test("fixes a check whose result only RULE_AVERAGE can score", async () => {
    await record(day(1), result("orders", "a", 40), {
      asset: "orders",
      check: "b",
      passed: 0,
      failed: 0,
      ignored: 5,
    });
    expect((await ask(`model: RULE_AVERAGE, fixChecks: ["orders@b"]`)).data.whatIf).toEqual({
      delta: 50,
      causes: { nodes: [cause("RESULT", "b", 0, 100, 50)] },
    });
  });

  test("is null for an unknown subject", async () => {
    expect(await ask("fixChecks: []", "nothing")).toEqual({ data: { whatIf: null } });
  });
});

test.each([
  [`whatIf(subject: $orders, fixChecks: ["orders@b", "orders@c"]) { delta }`, "fixChecks[1]"],
  [`whatIf(subject: $orders, weights: [{ subject: $orders, weight: 5 }]) { delta }`, "weights[0].subject"],
  [
    `whatIf(subject: $orders, weights: [{ subject: { kind: CHECK, id: "orders@b" }, weight: -1 }]) { delta }`,
    "weights[0].weight",
  ],
  [`organization { scoreChange(from: "${day(3)}", to: "${day(2)}") { delta } }`, "from"],
  [`organization { scoreHistory(last: 1001) { value } }`, "last"],
  [`organization { scoreHistory(timeZone: "Mars/Olympus") { value } }`, "timeZone"],
])("%s is refused at %s", async (field, path) => {
  await recordOrders();
  const { errors } = await assay.tryQuery(
    `{ ${field.replaceAll("$orders", `{ kind: ASSET, id: "orders" }`)} }`,
  );
  expect(errors).toMatchObject([
    { message: expect.stringContaining(path), extensions: { code: "BAD_USER_INPUT" } },
  ]);
});
