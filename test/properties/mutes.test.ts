import fc from "fast-check";
import { afterAll, beforeAll, expect, it } from "vitest";
import { parseNestedId } from "../../src/model/ids.js";
import { DAY, formatInstant } from "../../src/model/time.js";
import { startAssay, type TestAssay } from "../support/assay.js";
import { datasets } from "./datasets.js";
import { readIssues, readScores } from "./scores.js";
import { searchOptions } from "./search.js";
import { LAST_MOMENT, moment, timeOf } from "./values.js";

const SEARCH = searchOptions(2);
const START = timeOf(LAST_MOMENT + 1);
const END = START + 2 * DAY;
const OUTSIDE = [formatInstant(START - 1), formatInstant(END)];
const INSIDE = [formatInstant(START + DAY)];

let now = START;
let assay: TestAssay;
beforeAll(async () => {
  assay = await startAssay({ clock: () => now });
});
afterAll(() => assay.stop());

/** A draft does not count toward confidence, and a muted check lowers it. */
const withoutConfidence = (key: string, value: unknown) =>
  key === "confidence" ? undefined : typeof value === "number" ? Number(value.toFixed(7)) : value;

function draftOf(id: string) {
  const { asset, place } = parseNestedId(id);
  const checks = [{ key: place.check, state: "DRAFT" }];
  if (!place.attribute) return { id: asset, checks };
  const inside = place.path ? { keys: [{ name: place.path, checks }] } : { checks };
  return { id: asset, attributes: [{ name: place.attribute, ...inside }] };
}

it("a mute changes nothing before it starts or after it ends, and meanwhile scores as a draft does", async () => {
  let moved = 0;
  await fc.assert(
    fc.asyncProperty(datasets, fc.infiniteStream(fc.boolean()), async (dataset, choices) => {
      now = START - 1000;
      await assay.reset();
      await assay.apply(dataset.catalog, moment(0));
      for (const run of dataset.runs) await assay.record(run);
      now = START;
      const { checks } = await assay.query(
        `{ checks(filter: { states: [ACTIVE] }, first: 1000) { nodes { id } } }`,
      );
      const chosen = checks.nodes.filter(() => choices.next().value);
      const untouched = async () => [await readScores(assay, OUTSIDE), await readIssues(assay)];
      const inside = () => readScores(assay, INSIDE, withoutConfidence);
      const [before, unmuted] = [await untouched(), await inside()];

      for (const { id } of chosen) await assay.assay.writer.muteCheck({ id, until: END, reason: "known" });
      expect(await untouched()).toEqual(before);
      const muted = await inside();
      moved += Object.keys(muted).filter((name) => muted[name] !== unmuted[name]).length;

      for (const { id } of chosen) {
        await assay.assay.writer.unmuteCheck(id);
        await assay.apply({ assets: [draftOf(id)] });
      }
      expect(await inside()).toEqual(muted);
    }),
    SEARCH,
  );
  expect(moved).toBeGreaterThan(0);
});
