import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { sum } from "../../src/model/collections.js";
import type { CatalogInput } from "../../src/model/input/catalog.js";
import { GROUP_KINDS, SCORE_MODELS } from "../../src/model/vocabulary.js";
import { startAssay, type TestAssay } from "../support/assay.js";
import { catalogChanges, type Dataset, datasets } from "./datasets.js";
import { searchOptions } from "./search.js";
import { LAST_MOMENT, moment, oneOf, runMoment, timeOf } from "./values.js";

const SEARCH = {
  ...searchOptions(2),
  // Shrinking a dataset takes minutes, and each assertion names its subject and model.
  endOnFailure: true,
};

const PRESENT = timeOf(LAST_MOMENT + 1);
let now = PRESENT;
const clock = () => now;

let assay: TestAssay;
let uncached: TestAssay;
beforeAll(async () => {
  [assay, uncached] = await Promise.all([startAssay({ clock }), startAssay({ clock, cacheSize: 0 })]);
});
afterAll(() => Promise.all([assay.stop(), uncached.stop()]));

/** A dataset whose catalog changes after its last run. */
const changingDatasets = fc
  .tuple(datasets, catalogChanges)
  .map(([dataset, change]) => ({ ...dataset, change }));

async function load({ catalog, runs, change }: Dataset & { change?: CatalogInput }, server = assay) {
  now = PRESENT - 1000;
  await server.reset();
  await server.apply(catalog, moment(0));
  for (const run of runs) await server.record(run);
  if (change) await server.apply(change, moment(LAST_MOMENT + 0.5));
  now = PRESENT;
}

/** The same fields of every subject, by kind and id. */
async function readAll(fields: string, server = assay) {
  const data = await server.query(`{
    organization { ...Read }
    pipelines { nodes { ...Read } }
    assets { nodes { ...Read attributes { nodes { ...Read keys { ...Read } } } checks { nodes { ...Read } } } }
    ${GROUP_KINDS.map((kind) => `${kind}: groups(kind: ${kind}) { nodes { ...Read } }`).join(" ")}
  }
  fragment Read on Scored { subjectKind id ${fields} }`);
  return new Map(subjectsIn(data).map((subject) => [`${subject.subjectKind} ${subject.id}`, subject]));
}

function subjectsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  const beneath = Object.values(value).flatMap(subjectsIn);
  return "subjectKind" in value ? [value, ...beneath] : beneath;
}

const inEachModel = (field: (model: string) => string) =>
  SCORE_MODELS.map((model) => `${model}: ${field(model)}`).join(" ");

const partsTo = (depth: number) =>
  depth === 0 ? "" : `parts { nodes { label value pointsLost ${partsTo(depth - 1)} } }`;
const LOSSES = "losses(first: 100) { nodes { label subjectId subject { id } points } }";
const CHANGE = "from { value } to { value } delta causes(first: 100) { nodes { label points } }";

const pointsOf = ({ nodes }) => sum(nodes, ({ points }) => points);

function expectPartsToAddUp({ value, parts }, path: string) {
  if (!parts?.nodes.length) return;
  const lost = sum(parts.nodes, ({ pointsLost }) => pointsLost);
  expect(lost, path).toBeCloseTo(100 - (value ?? 100), 6);
  for (const part of parts.nodes) {
    expect(part.pointsLost, path).toBeGreaterThanOrEqual(0);
    expectPartsToAddUp(part, `${path} > ${part.label}`);
  }
}

function expectCausesToAddUp({ from, to, delta, causes }, name: string) {
  if (from.value === null || to.value === null) {
    expect({ delta, causes }, name).toEqual({ delta: null, causes: { nodes: [] } });
  } else {
    expect(delta, name).toBeCloseTo(to.value - from.value, 6);
    expect(pointsOf(causes), name).toBeCloseTo(delta, 6);
  }
}

async function whatIf(args: string, [kind, id] = ["ORGANIZATION", "organization"]) {
  const subject = `subject: { kind: ${kind}, id: ${JSON.stringify(id)} }`;
  return assay.query(
    `{ ${inEachModel((model) => `whatIf(${subject}, model: ${model}, ${args}) { ${CHANGE} }`)} }`,
  );
}

/** Runs a property that counts the cases in which there was something to test, and requires some. */
async function holds<Case>(cases: fc.Arbitrary<Case>, property: (made: Case) => Promise<number>) {
  let tested = 0;
  await fc.assert(
    fc.asyncProperty(cases, async (made) => void (tested += await property(made))),
    SEARCH,
  );
  expect(tested).toBeGreaterThan(0);
}

describe("for any dataset, subject and model", () => {
  const variants = oneOf(["", `asOf: "${moment(3)}"`, "dimension: COMPLETENESS"]);

  it("parts at every depth, and losses, add up to 100 − value", () =>
    holds(fc.tuple(changingDatasets, variants), async ([dataset, variant]) => {
      await load(dataset);
      let losses = 0;
      const fields = inEachModel(
        (model) => `score(model: ${model} ${variant}) { value ${LOSSES} ${partsTo(5)} }`,
      );
      for (const [name, subject] of await readAll(fields)) {
        for (const model of SCORE_MODELS) {
          const score = subject[model];
          const path = `${name} ${model}`;
          expect(pointsOf(score.losses), path).toBeCloseTo(100 - (score.value ?? 100), 6);
          if (score.value !== null && subject.subjectKind !== "CHECK")
            expect(score.parts.nodes, path).not.toEqual([]);
          expectPartsToAddUp(score, path);
          losses += score.losses.nodes.length;
        }
      }
      return losses;
    }));

  it("causes add up to the delta", () =>
    holds(fc.tuple(changingDatasets, runMoment), async ([dataset, from]) => {
      await load(dataset);
      let causes = 0;
      const fields = inEachModel(
        (model) => `scoreChange(model: ${model}, from: "${moment(from)}") { ${CHANGE} }`,
      );
      for (const [name, subject] of await readAll(fields)) {
        for (const model of SCORE_MODELS) {
          expectCausesToAddUp(subject[model], `${name} ${model}`);
          causes += subject[model].causes.nodes.length;
        }
      }
      return causes;
    }));

  it("each point of a history is the score at its time", () =>
    holds(fc.tuple(changingDatasets, oneOf(["RUN", "DAY", "WEEK"])), async ([dataset, interval]) => {
      for (const server of [assay, uncached]) await load(dataset, server);
      const point = "{ asOf value status }";
      const histories = await readAll(
        inEachModel((model) => `scoreHistory(model: ${model}, interval: ${interval}, last: 4) ${point}`),
      );
      const points = [...histories].flatMap(([name, subject]) =>
        SCORE_MODELS.flatMap((model) => subject[model].map((score) => ({ name, model, score }))),
      );
      for (const asOf of new Set(points.map(({ score }) => score.asOf))) {
        const fields = inEachModel((model) => `score(model: ${model}, asOf: "${asOf}") ${point}`);
        for (const alone of await Promise.all([readAll(fields), readAll(fields, uncached)])) {
          for (const { name, model, score } of points.filter(({ score }) => score.asOf === asOf)) {
            const value = score.value === null ? null : expect.closeTo(score.value, 6);
            expect(alone.get(name)[model], `${name} ${model}`).toEqual({ ...score, value });
          }
        }
      }
      return points.filter(({ score }) => score.value !== null).length;
    }));

  it("fixing a check gains its listed loss under WEIGHTED with MEAN propagation", () =>
    holds(datasets, async ({ catalog, runs }) => {
      await load({ runs, catalog: { ...catalog, settings: { ...catalog.settings, propagation: "MEAN" } } });
      const subjects = [...(await readAll(`score(model: WEIGHTED) { ${LOSSES} }`)).values()];
      const losses = subjects
        .filter(({ subjectKind }) => subjectKind !== "PIPELINE")
        .flatMap(({ subjectKind, id, score }) =>
          score.losses.nodes.map((loss) => ({ kind: subjectKind, id, loss })),
        );
      for (const { kind, id, loss } of losses) {
        const { whatIf: change } = await assay.query(
          `query ($subject: SubjectRef!, $check: ID!) {
            whatIf(subject: $subject, model: WEIGHTED, fixChecks: [$check]) { delta causes { nodes { kind subjectId } } }
          }`,
          { subject: { kind, id }, check: loss.subjectId },
        );
        expect(change, `${loss.label} in ${kind} ${id}`).toEqual({
          delta: expect.closeTo(loss.points, 6),
          causes: { nodes: [{ kind: "RESULT", subjectId: loss.subjectId }] },
        });
      }
      return losses.length;
    }));

  it("a what-if adds up, saves nothing and changes no later answer", () =>
    holds(datasets, async (dataset) => {
      for (const server of [assay, uncached]) await load(dataset, server);
      const fields = inEachModel((model) => `score(model: ${model}) { value status }`);
      // The real scores are read elsewhere, so that the what-if is the first to fill this server's cache.
      const real = await readAll(fields, uncached);
      const checks = [...real.values()]
        .filter(({ subjectKind }) => subjectKind === "CHECK")
        .map(({ id }) => id);
      const weights = checks.map(
        (id, index) => `{ subject: { kind: CHECK, id: ${JSON.stringify(id)} }, weight: ${(index % 3) * 40} }`,
      );
      const fixed = await whatIf(`fixChecks: ${JSON.stringify(checks)}`);
      const reweighed = await whatIf(`weights: [${weights.join()}]`);
      for (const model of SCORE_MODELS) {
        expectCausesToAddUp(fixed[model], `fixed ${model}`);
        expectCausesToAddUp(reweighed[model], `reweighed ${model}`);
        const { from, to } = fixed[model];
        // Missing coverage and profiles still cost points under DIMENSIONAL.
        const least = model === "DIMENSIONAL" ? from.value : 100;
        if (from.value !== null) expect(to.value, model).toBeGreaterThan(least - 1e-6);
      }
      expect(await readAll(fields)).toEqual(real);
      return SCORE_MODELS.filter((model) => fixed[model].delta > 0).length;
    }));
});

describe("gaps", () => {
  it("add up to 100 − confidence, largest first", () =>
    fc.assert(
      fc.asyncProperty(changingDatasets, runMoment, async (dataset, past) => {
        await load(dataset);
        const confidence = "confidence { value gaps { nodes { points } } }";
        const then = `then: score(asOf: "${moment(past)}") { ${confidence} }`;
        const subjects = await readAll(
          `${inEachModel((model) => `score(model: ${model}) { ${confidence} }`)} ${then}`,
        );
        for (const [name, subject] of subjects) {
          for (const key of [...SCORE_MODELS, "then"]) {
            const { value = 100, gaps = { nodes: [] } } = subject[key].confidence ?? {};
            expect(pointsOf(gaps), `${name} ${key}`).toBeCloseTo(100 - value, 9);
            const points = gaps.nodes.map((gap) => Number(gap.points.toFixed(7)));
            expect(points).toEqual(points.toSorted((a, b) => b - a));
          }
        }
      }),
      SEARCH,
    ));
});
