import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { SCORE_MODELS } from "../../src/model/vocabulary.js";
import { startAssay } from "../support/assay.js";
import { datasets } from "./datasets.js";
import { searchOptions } from "./search.js";
import { LAST_MOMENT, moment, oneOf, timeOf } from "./values.js";

let assay;
beforeAll(async () => (assay = await startAssay({ clock: () => timeOf(LAST_MOMENT + 1) })));
afterAll(() => assay.stop());

const SCORE = `query ($subject: SubjectRef!, $model: ScoreModel, $checks: [ID!], $value: Float!) {
  whatIf(subject: $subject, model: $model, fixChecks: $checks) {
    to { value fixesToReach(value: $value) { value reached losses { subjectId } } }
  }
}`;

async function planFor(subject, model, value, checks = []) {
  const { to } = (await assay.query(SCORE, { subject, model, value, checks })).whatIf;
  return { ...to.fixesToReach, from: to.value, checks: to.fixesToReach.losses.map((loss) => loss.subjectId) };
}

const valueFixing = async (subject, model, checks) => (await planFor(subject, model, 0, checks)).from;

function subsets(items, size) {
  if (size === 0) return [[]];
  return items.flatMap((item, at) => subsets(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]));
}

/** Runs a property that counts the plans with something to test, and requires some. */
async function holds(cases, property) {
  let tested = 0;
  const counted = fc.asyncProperty(cases, async (made) => void (tested += await property(made)));
  await fc.assert(counted, { ...searchOptions(3), endOnFailure: true });
  expect(tested).toBeGreaterThan(0);
}

const EVERYTHING = { kind: "ORGANIZATION", id: "organization" };
const BOARD = { kind: "ASSET", id: "board" };
const TABLES = ["a", "b", "c"];
/** How much of the way from the score to 100 a plan is asked to go. */
const share = oneOf([0.3, 0.6, 0.9, 1]);

/** Six checks over three tables and a dashboard, so that every subset can be tried. */
const failingTables = fc.record({
  share,
  propagation: oneOf(["MEAN", "MINIMUM"]),
  upstream: fc.subarray(TABLES, { minLength: 2 }),
  checks: fc.array(
    fc.record({
      asset: oneOf(TABLES),
      weight: oneOf([10, 50, 100]),
      segments: fc.array(oneOf([0, 35, 60, 90, 100]), { minLength: 1, maxLength: 3 }),
    }),
    { minLength: 6, maxLength: 6 },
  ),
});

async function loadTables({ propagation, upstream, checks }) {
  await assay.reset();
  const keyed = checks.map((check, no) => ({ ...check, key: `c${no}` }));
  const tables = TABLES.map((id) => ({
    id,
    checks: keyed.filter(({ asset }) => asset === id).map(({ key, weight }) => ({ key, weight })),
  }));
  const assets = [...tables, { id: "board", kind: "DASHBOARD", upstream }];
  await assay.apply({ settings: { propagation }, assets }, moment(0));
  const results = keyed.flatMap(({ asset, key, segments }) =>
    segments.map((passed, no) => ({
      asset,
      check: key,
      passed,
      failed: 100 - passed,
      ...(segments.length > 1 && { groupBy: "region", segment: `region ${no}` }),
    })),
  );
  await assay.record({ id: "run", at: moment(1), results });
  return keyed.map(({ asset, key }) => `${asset}@${key}`);
}

describe("fixesToReach", () => {
  it("is beaten by no smaller set of fixes under WEIGHTED and RULE_AVERAGE", () =>
    holds(failingTables, async (made) => {
      const checks = await loadTables(made);
      const subjects = [BOARD, made.propagation === "MEAN" ? EVERYTHING : { kind: "ASSET", id: "a" }];
      let tested = 0;
      for (const subject of subjects) {
        for (const model of ["WEIGHTED", "RULE_AVERAGE"]) {
          const real = (await valueFixing(subject, model, [])) ?? 100;
          if (real === 100) continue;
          const value = Math.min(100, real + made.share * (100 - real));
          const plan = await planFor(subject, model, value);
          expect(await valueFixing(subject, model, plan.checks)).toBeGreaterThan(value - 1e-9);
          // No fix lowers a mean, so the sets of one fewer stand for all smaller ones.
          for (const fewer of subsets(checks, plan.checks.length - 1))
            expect(await valueFixing(subject, model, fewer), `${model} ${fewer}`).toBeLessThan(value);
          if (plan.checks.length > 1) tested++;
        }
      }
      return tested;
    }));

  it("has the value of its what-if under every model, and fails only where fixing everything does", () =>
    holds(fc.tuple(datasets, share), async ([{ catalog, runs }, part]) => {
      await assay.reset();
      await assay.apply(catalog, moment(0));
      for (const run of runs) await assay.record(run);
      const { nodes } = (await assay.query("{ assets { nodes { id checks { nodes { id } } } } }")).assets;
      const checks = nodes.flatMap((asset) => asset.checks.nodes.map(({ id }) => id));
      let tested = 0;
      for (const subject of [EVERYTHING, ...nodes.map(({ id }) => ({ kind: "ASSET", id }))]) {
        for (const model of SCORE_MODELS) {
          const real = await valueFixing(subject, model, []);
          if (real === null) continue;
          const value = Math.min(100, real + part * (100 - real));
          const plan = await planFor(subject, model, value);
          const name = `${subject.id} ${model}`;
          expect(plan.value, name).toBe(await valueFixing(subject, model, plan.checks));
          expect(plan.reached, name).toBe(plan.value > value - 1e-9);
          if (!plan.reached)
            expect(plan.value, name).toBeGreaterThan((await valueFixing(subject, model, checks)) - 1e-9);
          tested += plan.checks.length;
        }
      }
      return tested;
    }));
});
