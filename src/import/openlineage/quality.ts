import { fold, nestedId } from "../../model/ids.js";
import type { ProfileInput, ResultInput } from "../../model/input/run.js";
import { formatInstant } from "../../model/time.js";
import { assignKeys, withinLimit, type KeyRequest } from "../check-keys.js";
import { typeOfTest } from "../dbt/test-types.js";
import { columnNamed, keyCandidates } from "../dbt/tests.js";
import { typeOfExpectation } from "../great-expectations/expectation-types.js";
import type { Assertion } from "./facets.js";
import type { MergedDataset } from "./job-run.js";

export function resultsOf(asset: string, { assertions }: MergedDataset, fromDbt: boolean): ResultInput[] {
  const requests = [...assertions.values()].map((assertion) => {
    const column = assertion.column ?? undefined;
    const attribute = fromDbt ? columnNamed(column) : column;
    const subject = nestedId(asset, { attribute });
    return { ...assertion, attribute, subject, candidates: candidatesOf(assertion, asset) };
  });
  return Array.from(assignKeys(requests), ([request, check]) => ({
    asset,
    attribute: request.attribute,
    check,
    type: withinLimit(typeOf(request.assertion)),
    at: formatInstant(request.at),
    outcome: request.success ? "PASS" : fold(request.severity ?? "").startsWith("warn") ? "WARN" : "FAIL",
    value: request.failures ?? request.actual,
  }));
}

function typeOf(assertion: string): string {
  const type = typeOfTest(assertion);
  return type === assertion ? typeOfExpectation(assertion) : type;
}

const DBT_TEST_ID = /^test\.[^.]+\.([^.]+)/;

/** The keys that dbt's own files give the test, so that it is one check whichever way it arrives. */
function candidatesOf({ assertion, name: given }: Assertion, asset: string): KeyRequest["candidates"] {
  if (given === undefined) return [assertion];
  const name = DBT_TEST_ID.exec(given)?.[1] ?? given;
  // An event names neither the test's package nor the source, but a generated name holds both.
  const [before = "", after = ""] = name.split(`${assertion}_`);
  const table = fold(asset.slice(asset.lastIndexOf(".") + 1));
  return keyCandidates({
    name,
    genericName: assertion,
    namespace: before.replace(/_?(?:source_)?$/, ""),
    target: before.endsWith("source_") || fold(after).startsWith(table) ? (after.split("_")[0] ?? "") : table,
    uniqueId: given,
  });
}

/** A profile needs a number of rows, and no more nulls than that. */
export function profilesOf(asset: string, { metrics }: MergedDataset): ProfileInput[] {
  if (!metrics) return [];
  return Object.entries(metrics.columnMetrics ?? {}).flatMap(([attribute, column]) => {
    const rows = metrics.rowCount ?? column.count;
    if (rows === undefined || (column.nullCount ?? 0) > rows) return [];
    return {
      asset,
      attribute,
      at: formatInstant(metrics.at),
      rows,
      nulls: column.nullCount,
      distinct: column.distinctCount,
      median: column.quantiles?.["0.5"],
    };
  });
}
