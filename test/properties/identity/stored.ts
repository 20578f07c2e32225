import { expect } from "vitest";
import { activeChecks, tableScore, type SuiteRun } from "./model.js";

const STORED = `query ($id: ID!) { asset(id: $id) {
  checks(filter: { states: [ACTIVE] }, first: 100) { nodes { attribute { name } score { value } latestResult { outcome } } }
} }`;
const SCORE = "query ($id: ID!, $at: DateTime) { asset(id: $id) { score(asOf: $at) { value } } }";
const HOUR_MS = 3_600_000;

const rounded = (score) => score?.toFixed(2) ?? "none";
const lines = (checks) =>
  checks.map(({ column, outcome, score }) => `${column} ${outcome} ${rounded(score)}`).sort();

/** Holds the server to the model: the table's active checks now, and its score an hour after each run. */
export async function expectAsModelled(assay, id: string, runs: SuiteRun[], options = {}) {
  const { asset } = await assay.query(STORED, { id });
  const stored = asset.checks.nodes.map(({ attribute, score, latestResult }) => ({
    column: attribute?.name,
    score: score?.value,
    ...latestResult,
  }));
  expect(lines(stored)).toEqual(lines(activeChecks(runs, options)));

  for (const run of runs) {
    const at = new Date(Date.parse(run.at) + HOUR_MS).toISOString();
    const then = await assay.query(SCORE, { id, at });
    const expected = tableScore(
      activeChecks(
        runs.filter((each) => each.at <= at),
        options,
      ),
    );
    expect(then.asset.score?.value ?? null, `the score at ${at}`).toEqual(
      expected === null ? null : expect.closeTo(expected, 1),
    );
  }
}
