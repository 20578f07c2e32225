import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startAssay } from "../support/assay.js";
import { catalogChanges, day, type Estate, estates, LAST_DAY, shuffled } from "./estates.js";
import { readScores } from "./scores.js";

type TestAssay = Awaited<ReturnType<typeof startAssay>>;

// To search further: ASSAY_PROPERTY_SEED=7 ASSAY_PROPERTY_RUNS=500 npx vitest run test/properties --testTimeout 0
const SEARCH = {
  seed: Number(process.env.ASSAY_PROPERTY_SEED ?? 1),
  numRuns: Number(process.env.ASSAY_PROPERTY_RUNS ?? 8),
  includeErrorInReport: true,
};

const PAST = Array.from({ length: LAST_DAY + 1 }, (_, number) => day(number));
const ALL_TIMES = [...PAST, null];

let now = Date.parse(day(LAST_DAY + 2));
const clock = () => now;

let assay: TestAssay;
let uncached: TestAssay;
beforeAll(async () => {
  [assay, uncached] = await Promise.all([startAssay({ clock }), startAssay({ clock, cacheSize: 0 })]);
});
afterAll(() => Promise.all([assay.stop(), uncached.stop()]));

async function load({ catalog, runs }: Estate, server = assay) {
  await server.reset();
  await server.apply(catalog, day(0));
  for (const run of runs) await server.record(run);
}

async function scoresOf(estate: Estate) {
  await load(estate);
  return readScores(assay, ALL_TIMES);
}

const reordered = estates.chain((estate) => fc.tuple(fc.constant(estate), shuffled(estate.runs)));

describe("for any estate", () => {
  it("the order of runs changes no score", () =>
    fc.assert(
      fc.asyncProperty(reordered, async ([estate, runs]) => {
        expect(await scoresOf({ ...estate, runs })).toEqual(await scoresOf(estate));
      }),
      SEARCH,
    ));

  it("repeating a write changes nothing", () =>
    fc.assert(
      fc.asyncProperty(reordered, async ([estate, runs]) => {
        const before = await scoresOf(estate);
        const nothing = { created: 0, updated: 0, removed: 0 };
        expect(await assay.apply(estate.catalog, day(0))).toMatchObject(nothing);
        for (const run of runs) {
          expect(await assay.record(run)).toMatchObject({ ...nothing, catalog: nothing });
        }
        expect(await readScores(assay, ALL_TIMES)).toEqual(before);
      }),
      SEARCH,
    ));

  it("the cache changes no score", () =>
    fc.assert(
      fc.asyncProperty(estates, catalogChanges, fc.constantFrom(...PAST), async (estate, change, time) => {
        const writes: ((server: TestAssay) => Promise<unknown>)[] = [
          (server) => load({ ...estate, runs: [] }, server),
          ...estate.runs.map((run) => (server: TestAssay) => server.record(run)),
          (server) => server.apply(change),
          (server) => retract(server, "run-0"),
        ];
        // Two times only: the sheets of a longer history are not cached.
        const read = (server: TestAssay) => readScores(server, [time, null]);
        for (const write of writes) {
          await Promise.all([write(assay), write(uncached)]);
          now += 1000;
          const expected = await read(uncached);
          expect(await read(assay)).toEqual(expected);
          expect(await read(assay)).toEqual(expected);
        }
      }),
      SEARCH,
    ));

  it("a catalog change today changes no past score of a subject that already existed", () =>
    fc.assert(
      fc.asyncProperty(estates, catalogChanges, async (estate, change) => {
        await load(estate);
        const before = await readScores(assay, PAST);
        await assay.apply(change);
        const after = await readScores(assay, PAST);
        // What the change removes is no longer listed, and what it adds was not listed before.
        const kept = Object.entries(before).filter(([name]) => name in after);
        expect(kept).not.toEqual([]);
        expect(Object.fromEntries(kept.map(([name]) => [name, after[name]]))).toEqual(
          Object.fromEntries(kept),
        );
      }),
      SEARCH,
    ));

  it("retracting a run equals never recording it", () =>
    fc.assert(
      fc.asyncProperty(estates, fc.nat(), async (estate, pick) => {
        const id = `run-${pick % estate.runs.length}`;
        const expected = await scoresOf({ ...estate, runs: estate.runs.filter((run) => run.id !== id) });
        await load(estate);
        await retract(assay, id);
        expect(await readScores(assay, ALL_TIMES)).toEqual(expected);
      }),
      SEARCH,
    ));
});

function retract(server: TestAssay, id: string) {
  return server.query("mutation ($id: ID!) { retractRun(id: $id) { removed } }", { id });
}
