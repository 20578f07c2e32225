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

const METRICS = { range: "max", length: "max_length" };

const scanOf = ({ at, suite, origin, errored, results }: SuiteRun) => ({
  definitionName: suite ? "nightly" : null,
  defaultDataSource: origin,
  scanEndTimestamp: at,
  hasErrors: errored,
  checks: results.map(({ test, outcome }, position) => {
    const line = `${METRICS[test.type]}(${test.column}) < ${test.bound}`;
    const name = `Check ${position}`;
    return {
      identity: `${at} ${position}`,
      name,
      definition: `checks for orders:\n  - ${line}:\n      name: ${name}\n`,
      location: { filePath: `${suite || "sodacl_string"}.yml`, line: position },
      dataSource: origin,
      table: "orders",
      column: test.column,
      outcome: outcome.toLowerCase(),
    };
  }),
});

it("keeps the checks and scores that the rules give, for any history of Soda scans", () => {
  const abilities = {
    suites: ["a", "a", "b", ""],
    origins: ["dw", "dw", "staging"],
    partial: true,
    errored: true,
  };
  return fc.assert(importsAsModelled(assay, histories(abilities), scanOf), search);
});
