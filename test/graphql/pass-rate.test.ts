import { expect, it, onTestFinished } from "vitest";
import { startAssay } from "../support/assay.js";

it("gives back a pass rate, and makes up no counts for it", async () => {
  const assay = await startAssay();
  onTestFinished(() => assay.stop());
  await assay.record({ id: "sheet", results: [{ asset: "trips", check: "valid", passRate: 92.5 }] });
  const fields = "passRate validPercentage totalRecords validRecords invalidRecords";
  const { check } = await assay.query(
    `{ check(id: "trips@valid") { latestResult { ${fields} } results { nodes { ${fields} } } } }`,
  );
  const result = {
    passRate: 92.5,
    validPercentage: 92.5,
    totalRecords: null,
    validRecords: null,
    invalidRecords: null,
  };
  expect(check).toEqual({ latestResult: result, results: { nodes: [result] } });
});
