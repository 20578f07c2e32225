import { distinct } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { ProfileInput, ResultInput } from "../../model/input/run.js";
import { formatInstant } from "../../model/time.js";
import type { Outcome } from "../../model/vocabulary.js";
import { withinLimit } from "../check-keys.js";
import { typeOfTest } from "../dbt/test-types.js";
import { typeOfExpectation } from "../great-expectations/expectation-types.js";
import { keysOf } from "./dbt-tests.js";
import type { Finding } from "./findings.js";
import type { MergedDataset, Timed } from "./job-run.js";
import { originOf } from "./names.js";

export type AssertionResult = ResultInput & { fingerprint: string; outcome: Outcome };

export function resultsOf(
  asset: string,
  dataset: MergedDataset,
  findings: Timed<Finding>[],
): AssertionResult[] {
  return findings.map((finding) => {
    const { assertion, name, uniqueId, column, fingerprint, at, outcome, value, message } = finding;
    const keys = keysOf(assertion, uniqueId ?? name, asset);
    const check = withinLimit(keys[0]);
    // Checks that were stored without a fingerprint have keys made from the assertion alone.
    const aliases = distinct([...keysOf(assertion, name, asset), ...keys].map(withinLimit));
    const type = withinLimit(typeOf(assertion));
    const provesNothing = outcome === "PASS" && dataset.rowCount === 0 && isRowLevel(type, column);
    return {
      asset,
      attribute: column,
      check,
      checkAliases: aliases.filter((alias) => alias !== check),
      fingerprint,
      origin: originOf(dataset),
      type,
      definition: finding.definition,
      at: formatInstant(at),
      ...(provesNothing
        ? { outcome: "SKIPPED", message: "The dataset had no rows" }
        : { outcome, value, message }),
    };
  });
}

function typeOf(assertion: string): string {
  const type = typeOfTest(assertion);
  return type === assertion ? typeOfExpectation(assertion) : type;
}

const ROW_LEVEL_ON_A_TABLE = new Set([
  "not_null",
  "unique",
  "duplicate_rows",
  "relationship",
  "expression_is_true",
]);
const NOT_ROW_LEVEL = new Set(["schema", "data_type", "row_count", "freshness", "aggregate"]);

/** Producers name their own types, so an assertion on a column is taken to judge its rows unless known not to. */
function isRowLevel(type: string, column: string | undefined): boolean {
  return column === undefined ? ROW_LEVEL_ON_A_TABLE.has(fold(type)) : !NOT_ROW_LEVEL.has(fold(type));
}

/** A profile needs a number of rows, and no more nulls than that. */
export function profilesOf(asset: string, { metrics }: MergedDataset): ProfileInput[] {
  if (!metrics) return [];
  return Object.entries(metrics.columnMetrics ?? {}).flatMap(([attribute, column]) => {
    const rows = metrics.rowCount ?? column.count;
    if (rows === undefined || (column.nullCount ?? 0) > rows) return [];
    const { min, max } = column;
    return {
      asset,
      attribute,
      at: formatInstant(metrics.at),
      rows,
      nulls: column.nullCount,
      distinct: column.distinctCount,
      median: column.quantiles?.["0.5"],
      ...((min ?? -Infinity) <= (max ?? Infinity) && { min, max }),
    };
  });
}
