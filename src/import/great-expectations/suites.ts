import { childrenOf, itemsOf, memberOf } from "../documents.js";
import { isRecord } from "../values.js";
import type { ParsedDocument } from "../yaml-documents.js";

/** The places in a document where a suite's results belong: inside a checkpoint's result, or at the top. */
export function validationsIn(document: ParsedDocument): ParsedDocument[] {
  return itemsOf(document).flatMap((item) => {
    const wrapped = ["run_results", "validation_results"].flatMap((key) => childrenOf(memberOf(item, key)));
    return (wrapped.length > 0 ? wrapped : [item]).map((validation) => {
      const inner = memberOf(validation, "validation_result");
      return inner.value === undefined ? validation : inner;
    });
  });
}

/** A suite's definition lists `expectations` too, but has no verdicts and no statistics. */
export function isSuiteResult({ value }: ParsedDocument): boolean {
  if (!isRecord(value)) return false;
  const records = value.results ?? value.expectations;
  if (!Array.isArray(records)) return false;
  return (
    (isRecord(value.statistics) && "evaluated_expectations" in value.statistics) || records.some(isVerdict)
  );
}

function isVerdict(record: unknown): boolean {
  return (
    isRecord(record) &&
    "success" in record &&
    ("expectation_config" in record || "expectation_type" in record)
  );
}
