import type { CheckType } from "../model/check-types.js";
import type { ResultInput } from "../model/input/run.js";
import { looseName } from "./values.js";

/** These judge a table as a whole, so they can pass with no rows. */
const TABLE_LEVEL: readonly CheckType[] = [
  "aggregate",
  "reconciliation",
  "freshness",
  "row_count",
  "schema",
  "model_run",
  "unit_test",
  "statistic",
  "performance",
  "cost",
];

/** A row-level check that counted no rows has proved nothing. */
export function skipIfNoRows(result: ResultInput): void {
  const { passed, failed, miscast, empty, ignored, unevaluable, outcome } = result;
  if (passed !== 0 || failed !== 0 || [miscast, empty, ignored, unevaluable].some(Boolean)) return;
  // Assay's own format is validated later.
  const type: unknown = result.type ?? result.check;
  if (typeof type !== "string" || TABLE_LEVEL.some((name) => looseName(name) === looseName(type))) return;
  if ((outcome ?? "PASS") !== "PASS") return;
  result.outcome = "SKIPPED";
  delete result.passRate;
}
