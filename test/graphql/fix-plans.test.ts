import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { ScoresView } from "../../src/graphql/federation/scores-view.js";
import { clientFor, startAssay } from "../support/assay.js";

const assay = await startAssay({ scoresView: new ScoresView({ entity: ["Asset"] }) });
afterAll(() => assay.stop());

const MONDAY = "2026-03-02T00:00:00Z";
const PLAN = "{ value reached losses { subjectId points } }";

const results = (asset, scores) =>
  Object.entries(scores).map(([check, passed]) => ({ asset, check, passed, failed: 100 - passed }));

beforeAll(async () => {
  const sources = ["s1", "s2", "s3", "s4", "s5", "s6", "s7"];
  await assay.apply({
    settings: { propagation: "MINIMUM" },
    assets: [
      { id: "board", kind: "DASHBOARD", upstream: sources },
      { id: "orders", attributes: [{ name: "untested" }] },
      { id: "empty" },
    ],
    groups: [{ kind: "TAG", id: "boards", assets: ["board"] }],
  });
  await assay.record({
    id: "monday",
    at: MONDAY,
    results: results("orders", { not_null: 0, unique: 100, range: 100, regex: 100 }),
  });
  await assay.record({
    id: "today",
    results: [
      ...results("orders", { not_null: 80, unique: 20, range: 60, regex: 100 }),
      ...sources.flatMap((id, no) => results(id, { range: 10 * (no + 1) })),
    ],
  });
});

async function planOf(subject, value, args = "model: WEIGHTED") {
  const query = `{ found: ${subject} { score(${args}) { fixesToReach(value: ${value}) ${PLAN} } } }`;
  const { losses, ...plan } = (await assay.query(query)).found.score.fixesToReach;
  return { ...plan, fixes: losses.map(({ subjectId, points }) => `${subjectId} ${Math.round(points)}`) };
}

const ORDERS = 'asset(id: "orders")';

describe("fixesToReach", () => {
  it.each([
    [65, { value: 65, fixes: [] }],
    [85, { value: 85, fixes: ["orders@unique 20"] }],
    [85.1, { value: 95, fixes: ["orders@unique 20", "orders@range 10"] }],
  ])("takes the largest losses that reach %d", async (value, plan) => {
    expect(await planOf(ORDERS, value)).toEqual({ ...plan, reached: true });
  });

  it("keeps to the score's time and dimension", async () => {
    expect(await planOf(ORDERS, 90, `asOf: "${MONDAY}"`)).toMatchObject({ fixes: ["orders@not_null 25"] });
    expect(await planOf(ORDERS, 90, "dimension: COMPLETENESS")).toMatchObject({
      value: 100,
      fixes: ["orders@not_null 20"],
    });
  });

  it.each(['asset(id: "board")', 'group(kind: TAG, id: "boards")'])(
    "finds the checks that the worst source hides in %s",
    async (subject) => {
      expect(await planOf(subject, 55)).toEqual({
        value: 60,
        reached: true,
        fixes: ["s1@range 90", "s2@range 0", "s3@range 0", "s4@range 0", "s5@range 0"],
      });
    },
  );

  it("gives the best plan where fixing checks is not enough, and none without a score", async () => {
    const plan = await planOf(ORDERS, 100, "model: DIMENSIONAL");
    expect(plan.reached).toBe(false);
    expect(plan.fixes).not.toEqual([]);
    expect(await planOf('asset(id: "empty")', 0)).toEqual({ value: null, reached: false, fixes: [] });
  });

  it.each(["WEIGHTED", "DIMENSIONAL"])(
    "reaches the value over hundreds of assets under %s",
    async (model) => {
      const assets = Array.from({ length: 400 }, (_, no) => `${model}${no}`);
      await assay.record({
        id: model,
        observed: { groups: [{ kind: "TAG", id: model, assets }] },
        results: assets
          .flatMap((asset, no) => results(asset, { not_null: 20 + (no % 10), range: 50 }))
          .map((result) => ({ ...result, attribute: "id" })),
      });
      const group = `group(kind: TAG, id: "${model}")`;
      const { value: from } = await planOf(group, 0, `model: ${model}`);
      const { value: best } = await planOf(group, 100, `model: ${model}`);
      const goal = (from + best) / 2;
      const { value, reached, fixes } = await planOf(group, goal, `model: ${model}`);
      expect(reached).toBe(true);
      expect(fixes.length).toBeGreaterThan(200);
      expect(value - goal).toBeLessThan((best - from) / 10);
    },
  );

  it.each([-1, 100.5])("refuses %d", async (value) => {
    await expect(planOf(ORDERS, value)).rejects.toThrow("must be from 0 to 100");
  });

  it("is in the scores-only view", async () => {
    const { _entities } = await clientFor(`${assay.url}/scores`).query(`{
      _entities(representations: [{ __typename: "Asset", id: "orders" }]) {
        ... on Asset { qualityScore { fixesToReach(value: 70) ${PLAN} } } } }`);
    expect(_entities[0].qualityScore.fixesToReach).toMatchObject({
      value: 85,
      losses: [{ subjectId: "orders@unique" }],
    });
  });
});
