import fc from "fast-check";
import { afterAll, beforeAll, expect, it } from "vitest";
import { HOUR } from "../../src/model/time.js";
import { SCORE_MODELS } from "../../src/model/vocabulary.js";
import { dbtRuns, diffOf, idsIn, recordAll } from "../diff/support.js";
import { startAssay } from "../support/assay.js";
import { searchOptions } from "./search.js";

const options = searchOptions(10);
const START = Date.parse("2026-03-04T08:00:00Z");

let assay, now;
beforeAll(async () => void (assay = await startAssay({ clock: () => now })));
afterAll(() => assay.stop());

const test = fc.record({
  status: fc.constantFrom("pass", "fail", "warn", "error", "skipped", undefined),
  args: fc.constantFrom("", "__edited"),
  meta: fc.record({ assay: fc.record({ weight: fc.constantFrom(1, 4) }) }),
});
const model = (from) =>
  fc.record({
    from: fc.subarray(from),
    built: fc.boolean(),
    group: fc.constantFrom("sales", "finance"),
    tests: fc.record({ x: test, y: test, z: test }, { requiredKeys: [] }),
  });
const project = fc.record(
  { a: model([]), b: model(["a"]), c: model(["a", "b"]), d: model(["c"]) },
  { requiredKeys: ["a"] },
);

const SCORE =
  "score(model: $model) { value band confidence { value low gaps(first: 1) { nodes { kind label subjectId points } } } }";
const STATE = `query ($model: ScoreModel) {
  assets { nodes { id ${SCORE} checks { nodes { id state latestResult { outcome } } } } }
  domains { nodes { id ${SCORE} } }
}`;

/** In the form of a diff: each score by id, and the failing checks. */
async function stateUnder(model) {
  const { assets, domains } = await assay.query(STATE, { model });
  const scores = [...assets.nodes, ...domains.nodes].map(({ id, score: { confidence, ...score } }) => [
    id,
    {
      ...score,
      confidence: confidence && {
        value: confidence.value,
        low: confidence.low,
        largestGap: confidence.gaps.nodes[0] ?? null,
      },
    },
  ]);
  const failing = assets.nodes.flatMap(({ id: asset, checks }) =>
    checks.nodes
      .filter(
        ({ state, latestResult }) =>
          state === "ACTIVE" && ["FAIL", "WARN", "ERROR"].includes(latestResult?.outcome),
      )
      .map(({ id }) => ({ id, asset })),
  );
  return { scores: Object.fromEntries(scores), failing };
}

it("gives the scores before and after an import of the same results as production's, and loses no failure", () =>
  fc.assert(
    fc.asyncProperty(
      project,
      project,
      fc.constantFrom(...SCORE_MODELS),
      async (production, branch, model) => {
        await assay.reset();
        now = START;
        await recordAll(assay, await dbtRuns(production, { at: now - HOUR }));
        now += 2 * HOUR;
        const at = now - HOUR;
        const before = await stateUnder(model);
        const diff = await diffOf(
          assay,
          await dbtRuns(branch, { schema: "pr_7", database: "ci", at }),
          model,
        );
        await recordAll(
          assay,
          (await dbtRuns(branch, { at })).map((run) => ({ ...run, force: true })),
        );
        const after = await stateUnder(model);

        const NONE = { value: null, band: null, confidence: null };
        for (const { id, ...sides } of [...diff.assets, ...diff.domains]) {
          expect(sides).toMatchObject({ before: before.scores[id] ?? NONE, after: after.scores[id] ?? NONE });
        }
        const touched = diff.assets.map(({ id }) => id);
        const listed = Object.values(idsIn(diff)).flat();
        const isLost = ({ id, asset }) => touched.includes(asset) && !listed.includes(id);
        expect([...before.failing, ...after.failing].filter(isLost)).toEqual([]);
        const elsewhere = ({ failing }) => failing.filter(({ asset }) => !touched.includes(asset));
        expect(elsewhere(after)).toEqual(elsewhere(before));
      },
    ),
    options,
  ));
