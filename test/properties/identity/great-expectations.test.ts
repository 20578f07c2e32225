import fc from "fast-check";
import { afterAll, beforeAll, it } from "vitest";
import { startAssay } from "../../support/assay.js";
import { searchOptions } from "../search.js";
import { histories } from "./histories.js";
import { importsAsModelled } from "./imports.js";
import type { SuiteRun } from "./model.js";

const search = searchOptions(10);

let assay;
beforeAll(async () => void (assay = await startAssay()));
afterAll(() => assay.stop());

const TYPES = {
  range: "expect_column_values_to_be_between",
  length: "expect_column_value_lengths_to_be_between",
};

/** One validation per batch, of a suite built in code, whose ids are new in every run. */
const validationsOf = ({ at, suite, origin, results }: SuiteRun) =>
  [...new Set(results.map(({ batch }) => batch))].map((month) => ({
    suite_name: suite || "default",
    results: results
      .filter(({ batch }) => batch === month)
      .map(({ test, outcome, rows, failed }, position) => ({
        success: outcome === "PASS",
        expectation_config: {
          id: `${at} ${position}`,
          type: TYPES[test.type],
          kwargs: { batch_id: `${origin}-orders-month_${month}`, column: test.column, max_value: test.bound },
        },
        result: { element_count: rows, unexpected_count: failed },
      })),
    meta: {
      run_id: { run_time: at },
      validation_time: new Date(Date.parse(at) + 1000 * month).toISOString(),
      active_batch_definition: {
        datasource_name: origin,
        data_asset_name: "orders",
        batch_identifiers: { month },
      },
    },
  }));

it("keeps the checks and scores that the rules give, for any history of Great Expectations suites", () => {
  const abilities = {
    suites: ["a", "a", "b", ""],
    origins: ["dw", "dw", "staging"],
    batches: true,
    counts: true,
    partial: true,
  };
  return fc.assert(importsAsModelled(assay, histories(abilities), validationsOf), search);
});
