import { QualityDiffDocument } from "../../src/cli/generated/operations.js";
import { genericTest, manifest, model, parents, plan, result, runResults } from "../import/fixtures.js";

export const diffOf = async (client, runs, model = undefined) =>
  (await client.query(QualityDiffDocument, { runs, model })).qualityDiff;

const LISTS = [
  "newFailures",
  "fixed",
  "stillFailing",
  "removedChecks",
  "editedChecks",
  "uncheckedAssets",
  "downstream",
];

/** The ids in each list that is not empty. */
export const idsIn = (diff) =>
  Object.fromEntries(
    LISTS.filter((name) => diff[name].length > 0).map((name) => [name, diff[name].map(({ id }) => id)]),
  );

/**
 * The runs of one dbt build. Each model has `tests` by column: a status, or `{ status, kind, args, ...fields }`.
 * What has no status, or `built: false`, did not run.
 */
export async function dbtRuns(models, { schema = "core", database = "dw", at = undefined, extra = [] } = {}) {
  const [nodes, results] = [[...extra], []];
  for (const [name, { tests = {}, from = [], built = true, ...fields }] of Object.entries(models)) {
    nodes.push(
      model(name, { schema, database, ...parents(...from.map((one) => `model.shop.${one}`)), ...fields }),
    );
    if (built) results.push(result(nodes.at(-1), "success"));
    for (const [column, test] of Object.entries(tests)) {
      const { status, kind = "not_null", args, ...own } = typeof test === "string" ? { status: test } : test;
      nodes.push(genericTest(kind, name, column, own, args));
      const failures = status === "fail" || status === "warn" ? 3 : 0;
      if (status)
        results.push(result(nodes.at(-1), status, { failures, message: `Got ${failures} results` }));
    }
  }
  const files = { "manifest.json": manifest(nodes), "run_results.json": runResults(results) };
  for (const [index, { metadata }] of Object.values(files).entries()) {
    if (at)
      Object.assign(metadata, { generated_at: new Date(at + index).toISOString(), invocation_id: `${at}` });
  }
  return (await plan(files)).flatMap(({ run }) => run ?? []);
}

export async function recordAll(assay, runs) {
  for (const run of runs) await assay.record(run);
}
