import fc from "fast-check";
import { afterAll, beforeAll, expect, it } from "vitest";
import { genericTest, manifest, parents, plan, result, runResults, source } from "../../import/fixtures.js";
import { startAssay } from "../../support/assay.js";
import { searchOptions } from "../search.js";
import { histories } from "./histories.js";
import type { SuiteRun, Test } from "./model.js";
import { expectAsModelled } from "./stored.js";

const search = searchOptions(5);
let assay;
beforeAll(async () => void (assay = await startAssay()));
afterAll(() => assay.stop());

/** A source, which has no check but its tests. */
const orders = source("orders");
const TABLE = "dw.raw.orders";
const KINDS = { range: "accepted_range", length: "expect_column_value_lengths_to_equal" };
const nameOf = ({ column, type, bound }: Test) => `source_${KINDS[type]}_raw_orders_${column}__${bound}`;
const idOf = (test: Test) => `test.shop.${nameOf(test)}.0123456789`;

const assertionOf = ({ test, outcome }) => ({
  assertion: KINDS[test.type],
  name: nameOf(test),
  column: test.column,
  success: outcome === "PASS",
  actual: outcome === "PASS" ? "0" : "3",
});

const eventOf = ({ at, origin }: SuiteRun, job, results, producer = "https://shop.example/checks") => ({
  eventType: results.every(({ outcome }) => outcome === "PASS") ? "COMPLETE" : "FAIL",
  eventTime: at,
  producer,
  run: { runId: at },
  job: { namespace: origin, name: job },
  inputs: [
    {
      namespace: `postgres://${origin}`,
      name: TABLE,
      facets: { dataQualityAssertions: { assertions: results.map(assertionOf) } },
    },
  ],
});

async function importFiles(files, options = {}) {
  for (const { run } of await plan(files, options)) if (run) await assay.record(run);
}

async function postEach(events) {
  for (const event of events) {
    const request = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(event),
    };
    expect((await fetch(new URL("/api/v1/lineage", assay.url), request)).status).toBe(200);
  }
}

it("keeps the checks of each job and origin apart, from files or posted", async () => {
  const anyHistory = histories({
    suites: ["hourly", "nightly"],
    origins: ["prod", "staging"],
    batches: true,
  });
  await fc.assert(
    fc.asyncProperty(anyHistory, async ({ runs, commands }) => {
      await assay.reset();
      for (const [no, command] of commands.entries()) {
        // A batch is a later event of the run that repeats its assertions.
        const events = command.flatMap((run) =>
          [0, 1].map((batch) =>
            eventOf(
              run,
              run.suite,
              run.results.filter((one) => one.batch === batch),
            ),
          ),
        );
        await (no % 2 ? postEach(events) : importFiles({ "events.json": events }));
      }
      // Events list no suite, and to the model two jobs are as separate as two origins.
      const modelled = runs.map((run) => ({ ...run, suite: "", origin: `${run.origin} ${run.suite}` }));
      await expectAsModelled(assay, TABLE, modelled);
    }),
    search,
  );
});

const DBT_OL = "https://github.com/OpenLineage/OpenLineage/tree/1.52.0/integration/dbt";

/** With `--partial`, so that the files retire no more than events do. */
function importDbtFiles({ at, results }: SuiteRun) {
  const nodes = results.map(({ test }) =>
    genericTest(KINDS[test.type], "orders", test.column, {
      unique_id: idOf(test),
      name: nameOf(test),
      ...parents(orders.unique_id),
    }),
  );
  const dated = (file) => ({ ...file, metadata: { ...file.metadata, generated_at: at, invocation_id: at } });
  const outcomes = results.map(({ outcome }, no) => result(nodes[no], outcome.toLowerCase(), { timing: [] }));
  return importFiles(
    { "manifest.json": dated(manifest([orders, ...nodes])), "run_results.json": dated(runResults(outcomes)) },
    { partial: true },
  );
}

const WAYS = {
  files: importDbtFiles,
  structuredLogs: (run: SuiteRun) =>
    postEach(run.results.map((one) => eventOf(run, idOf(one.test), [one], DBT_OL))),
  jobPerModel: (run: SuiteRun) =>
    importFiles({ "events.json": [eventOf(run, `${TABLE}.test`, run.results, DBT_OL)] }),
};

it("makes one check of a dbt test, whichever way each run arrives", async () => {
  const anyWays = fc.array(fc.constantFrom(...Object.keys(WAYS)), { minLength: 7, maxLength: 7 });
  await fc.assert(
    fc.asyncProperty(histories({ suites: [""] }), anyWays, async ({ runs, commands }, ways) => {
      await assay.reset();
      for (const [no, run] of commands.flat().entries()) await WAYS[ways[no]](run);
      await expectAsModelled(assay, TABLE, runs);
    }),
    search,
  );
});
