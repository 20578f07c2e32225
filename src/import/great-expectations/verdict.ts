import { traitsOf } from "../../model/check-types.js";
import { fold } from "../../model/ids.js";
import { json } from "../../model/input/fields.js";
import { MAX_EXCEPTIONS, type ResultInput } from "../../model/input/run.js";
import type { ImportOptions } from "../format.js";
import type { Verdict } from "../tool-results.js";
import type { Expectation } from "./expectation.js";

const MILD_SEVERITIES = new Set(["warning", "info"]);

export function verdictOf(
  { success, severity = "", result }: Expectation,
  { exceptions }: ImportOptions,
): Pick<Verdict, "outcome" | "value" | "exceptions"> {
  const failing =
    result.unexpected_rows ??
    result.details?.unexpected_rows ??
    result.unexpected_list ??
    result.partial_unexpected_list;
  return {
    outcome: success ? "PASS" : MILD_SEVERITIES.has(fold(severity)) ? "WARN" : "FAIL",
    value: result.observed_value,
    exceptions: exceptions
      ? failing?.slice(0, MAX_EXCEPTIONS).map((record) => ({ record: json.safeParse(record).data }))
      : undefined,
  };
}

export function countsOf(
  { kind, result }: Expectation,
  type: string,
): Pick<ResultInput, "passed" | "failed" | "empty" | "ignored"> {
  const { element_count: rows, unexpected_count: failed } = result;
  if (rows == null || failed == null) return {};
  const missing = /_be_null$/.test(kind) ? undefined : (result.missing_count ?? undefined);
  // A custom expectation skips nulls too, but its type would count `empty` rows against it.
  const skipped = traitsOf(type).skipsNulls ? { empty: missing } : { ignored: missing };
  return { passed: rows - failed - (missing ?? 0), failed, ...skipped };
}

const TESTS_EACH_ROW =
  /^(?:expect_(?:column_values?_|column_pair_values_|multicolumn_|compound_columns_|select_column_values_))/;

/** Whether the expectation shows that its whole batch is empty. */
export function showsEmptyBatch({ kind, kwargs, result }: Expectation): boolean {
  if (kwargs.row_condition) return false;
  return (
    result.element_count === 0 ||
    (kind.startsWith("expect_table_row_count_to_") && result.observed_value === 0)
  );
}

/** A result without counts, such as a `BOOLEAN_ONLY` one, goes by what the rest of its suite saw. */
export function testedNoRows({ kind, kwargs, result }: Expectation, batchIsEmpty: boolean): boolean {
  if (result.element_count != null) return result.element_count === 0;
  // Without counts, an expectation of a type has read the column's declaration.
  const testsEachRow = TESTS_EACH_ROW.test(kind) && !/_(?:of_type|in_type_list)$/.test(kind);
  const query = kwargs.unexpected_rows_query;
  return batchIsEmpty && (testsEachRow || (typeof query === "string" && query.includes("{batch}")));
}
