import { afterAll, beforeAll, beforeEach } from "vitest";
import { startAssay } from "../support/assay.js";

/** Noon on that day of March 2026. */
export const day = (number) => new Date(Date.UTC(2026, 2, number, 12)).toISOString();

export const result = (asset, check, score, more = {}) => ({
  asset,
  check,
  passed: score,
  failed: 100 - score,
  ...more,
});

/** One server for the file, emptied before each test, with a clock that starts at day 20 and that a test can set. */
export function useAssay() {
  let time;
  const assay = {
    setClock: (instant) => (time = new Date(instant).getTime()),
    asset: async (id, fields) =>
      (await assay.query(`query ($id: ID!) { asset(id: $id) { ${fields} } }`, { id })).asset,
    score: async (root, args = "") => {
      const { found } = await assay.query(`{ found: ${root} { score${args && `(${args})`} { value } } }`);
      return found?.score.value;
    },
    triage: (id, status) =>
      assay.query(
        `mutation ($id: ID!, $status: IssueStatus) { triageIssue(id: $id, status: $status) { id } }`,
        {
          id,
          status,
        },
      ),
    faults: async (write) =>
      (
        await write.then(
          () => ({ problems: [] }),
          (error) => error,
        )
      ).problems,
  };
  beforeAll(async () => {
    assay.setClock(day(20));
    Object.assign(assay, await startAssay({ clock: () => time }));
  });
  beforeEach(async () => {
    assay.setClock(day(20));
    await assay.reset();
  });
  afterAll(() => assay.stop());
  return assay;
}
