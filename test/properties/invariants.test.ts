import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { refreshLatest, streamLatest } from "../../src/store/queries/entries.js";
import { unpack } from "../../src/store/queries/result-rows.js";
import { startAssay } from "../support/assay.js";
import { catalogChanges, type Estate, estates, shuffled } from "./estates.js";
import { LAST_MOMENT, moment, STEP, timeOf } from "./pools.js";
import { readIssues, readScores, readValues } from "./scores.js";

type TestAssay = Awaited<ReturnType<typeof startAssay>>;

// To search further: ASSAY_PROPERTY_SEED=7 ASSAY_PROPERTY_RUNS=500 npx vitest run test/properties --testTimeout 0
const SEARCH = {
  seed: Number(process.env.ASSAY_PROPERTY_SEED ?? 1),
  numRuns: Number(process.env.ASSAY_PROPERTY_RUNS ?? 6),
  includeErrorInReport: true,
};

const PAST = Array.from({ length: LAST_MOMENT + 1 }, (_, number) => moment(number));

/** Reading takes most of the time, so each case reads two of the past moments, and the present. */
const someTimes = fc.subarray(PAST, { minLength: 2, maxLength: 2 }).map((past) => [...past, null]);
type Times = (string | null)[];

const PRESENT = timeOf(LAST_MOMENT + 1);

let now = PRESENT;
const clock = () => now;

let assay: TestAssay;
let uncached: TestAssay;
beforeAll(async () => {
  [assay, uncached] = await Promise.all([startAssay({ clock }), startAssay({ clock, cacheSize: 0 })]);
});
afterAll(() => Promise.all([assay.stop(), uncached.stop()]));

async function load({ catalog, runs }: Estate, server = assay) {
  // Each write takes a millisecond of its own, which must not move the present: a pipeline's freshness would show it.
  now = PRESENT - 1000;
  await server.reset();
  await server.apply(catalog, moment(0));
  for (const run of runs) await server.record(run);
  now = PRESENT;
}

async function stateOf(times: Times, server = assay) {
  return { scores: await readScores(server, times), issues: await readIssues(server) };
}

async function stateAfter(estate: Estate, times: Times) {
  await load(estate);
  return stateOf(times);
}

const reordered = estates.chain((estate) => fc.tuple(fc.constant(estate), shuffled(estate.runs)));

describe("for any estate", () => {
  it("scores stay within 0 to 100", async () => {
    let seen = 0;
    await fc.assert(
      fc.asyncProperty(estates, someTimes, async (estate, times) => {
        await load(estate);
        const values = await readValues(assay, times);
        seen += values.length;
        expect(values.filter((value) => value < 0 || value > 100)).toEqual([]);
      }),
      SEARCH,
    );
    expect(seen).toBeGreaterThan(0);
  });

  it("the standing results that a write keeps are those that the database would find", () =>
    fc.assert(
      fc.asyncProperty(estates, async (estate) => {
        await load({
          ...estate,
          runs: estate.runs.toSorted((a, b) => String(a.at).localeCompare(String(b.at))),
        });
        const { sql, catalogIndex } = await assay.assay.store.exclusive();
        const numbers = catalogIndex.history.entries().map(({ no }) => no);
        const standing = async () => {
          const found = new Set();
          await streamLatest(sql, numbers, (no, rows) => rows.forEach((row) => found.add(unpack(no, row))));
          return found;
        };
        const kept = await standing();
        await refreshLatest(sql, numbers, directory.revision);
        const found = await standing();
        await sql.end("ROLLBACK");
        expect(kept).toEqual(found);
      }),
      { ...SEARCH, numRuns: SEARCH.numRuns * 3 },
    ));

  it("the order of runs changes no score and no issue", () =>
    fc.assert(
      fc.asyncProperty(reordered, someTimes, async ([estate, runs], times) => {
        expect(await stateAfter({ ...estate, runs }, times)).toEqual(await stateAfter(estate, times));
      }),
      SEARCH,
    ));

  it("repeating a write changes nothing", () =>
    fc.assert(
      fc.asyncProperty(reordered, someTimes, async ([estate, runs], times) => {
        const before = await stateAfter(estate, times);
        const nothing = { created: 0, updated: 0, removed: 0 };
        expect(await assay.apply(estate.history, moment(0))).toMatchObject(nothing);
        for (const run of runs) {
          expect(await assay.record(run)).toMatchObject({ ...nothing, catalog: nothing });
        }
        expect(await stateOf(times)).toEqual(before);
      }),
      SEARCH,
    ));

  it("the cache changes no score", () =>
    fc.assert(
      fc.asyncProperty(estates, catalogChanges, fc.constantFrom(...PAST), async (estate, change, time) => {
        const writes: ((server: TestAssay) => Promise<unknown>)[] = [
          ...estate.runs.map((run) => (server: TestAssay) => server.record(run)),
          (server) => server.apply(change),
          (server) => retract(server, "run-0"),
          // Time alone ages results out, turns the week and makes a pipeline late.
          () => Promise.resolve((now += STEP / 2)),
        ];
        // Two times only: the sheets of a longer history are not cached.
        const read = (server: TestAssay) => stateOf([time, null], server);
        for (const server of [assay, uncached]) await load({ ...estate, runs: [] }, server);
        await read(assay);
        for (const write of writes) {
          await Promise.all([write(assay), write(uncached)]);
          now += STEP / 4;
          const [cached, expected] = await Promise.all([read(assay), read(uncached)]);
          expect(cached).toEqual(expected);
        }
        expect(await read(assay)).toEqual(await read(uncached));
      }),
      // Each case reads after every write.
      { ...SEARCH, numRuns: Math.ceil(SEARCH.numRuns / 2) },
    ));

  it("a catalog change today changes no past score of a subject that already existed", () =>
    fc.assert(
      fc.asyncProperty(estates, catalogChanges, someTimes, async (estate, change, times) => {
        const past = times.filter((time) => time !== null);
        await load(estate);
        const before = await readScores(assay, past);
        await assay.apply(change);
        const after = await readScores(assay, past);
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
      fc.asyncProperty(estates, fc.nat(), someTimes, async (estate, pick, times) => {
        const id = `run-${pick % estate.runs.length}`;
        const expected = await stateAfter(
          { ...estate, runs: estate.runs.filter((run) => run.id !== id) },
          times,
        );
        await load(estate);
        await retract(assay, id);
        expect(await stateOf(times)).toEqual(expected);
      }),
      SEARCH,
    ));
});

function retract(server: TestAssay, id: string) {
  return server.query("mutation ($id: ID!) { retractRun(id: $id) { removed } }", { id });
}
