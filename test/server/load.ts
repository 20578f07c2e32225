import { expect } from "vitest";
import { ask, RECORD } from "./support.js";

const ASSETS = 5;
const CHECKS = 4;

/** A run over several assets of its writer's own, which brings each of them to a score that tells its number. */
export function numberedRun(writer, no) {
  const results = Array.from({ length: ASSETS * CHECKS }, (_, index) => ({
    asset: `${writer}.${index % ASSETS}`,
    attribute: `column${index}`,
    check: "not_null",
    passed: no,
    failed: 10_000 - no,
  }));
  return { id: `${writer}-${no}`, at: new Date(Date.UTC(2026, 0, 1, 0, no)).toISOString(), results };
}

export function record(url, run) {
  return ask(url, RECORD, { variables: { input: run } });
}

export function readScores(url) {
  return ask(url, "{ organization { score { value } } assets { nodes { id score { value } } } }");
}

/** Checks that the answer shows one state, and gives the number of the writer's run that it shows. */
export function runShownBy({ data, errors }, writer) {
  expect(errors).toBeUndefined();
  const { nodes } = data.assets;
  const mean = nodes.reduce((sum, { score }) => sum + score.value, 0) / nodes.length;
  expect(data.organization.score.value).toBeCloseTo(mean, 9);
  const own = nodes.filter(({ id }) => id.startsWith(`${writer}.`));
  const numbers = own.map(({ score }) => Math.round(score.value * 100));
  expect(numbers).toEqual(Array(ASSETS).fill(numbers[0]));
  return numbers[0];
}

export async function expectWholeRuns(url, acknowledged) {
  const { data } = await ask(url, "{ runs(first: 10000) { nodes { id results { totalCount } } } }");
  expect(data.runs.nodes.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged));
  expect(data.runs.nodes.filter(({ results }) => results.totalCount !== ASSETS * CHECKS)).toEqual([]);
}
