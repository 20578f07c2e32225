import { traitsOf } from "../../model/check-types.js";
import { fold } from "../../model/ids.js";
import { json } from "../../model/input/fields.js";
import { MAX_EXCEPTIONS, type ResultInput } from "../../model/input/run.js";
import { formatInstant } from "../../model/time.js";
import { childrenOf, memberOf, readRecords } from "../documents.js";
import type { ToolResult, Report } from "../tool-results.js";
import { noDiagnostics, type ImportOptions } from "../format.js";
import type { InputFile } from "../input-file.js";
import { safeMessage } from "../messages.js";
import { digest } from "../values.js";
import type { ParsedDocument } from "../yaml-documents.js";
import { typeOfExpectation } from "./expectation-types.js";
import {
  crashOf,
  expectationSchema,
  hasResult,
  hiddenCrashOf,
  keyCandidates,
  type Expectation,
} from "./expectation.js";
import { readMeta } from "./meta.js";

const SOURCE = "great-expectations";
const MILD_SEVERITIES = new Set(["warning", "info"]);

export function readSuite(suite: ParsedDocument, file: InputFile, options: ImportOptions): Report {
  const diagnostics = noDiagnostics();
  const { asset, runId, runAt, at: statedAt } = readMeta(memberOf(suite, "meta"), options, diagnostics);
  const at = formatInstant(statedAt ?? options.at ?? file.origin.modifiedAt ?? options.now);
  const described = memberOf(suite, "results").value == null;
  const records = childrenOf(memberOf(suite, described ? "expectations" : "results"));
  const expectations = readRecords(records, expectationSchema, diagnostics);
  const hidesCrashes = described && expectations.some(({ record }) => hasResult(record));

  const toolResults = expectations.flatMap(({ record, locate }): ToolResult[] => {
    const { kind, kwargs, success, description } = record;
    const crash = crashOf(record) ?? (hidesCrashes ? hiddenCrashOf(record) : undefined);
    if (crash === undefined && success == null) {
      diagnostics.leftOut.push({ path: locate([]), message: "it has no verdict" });
      diagnostics.warnings.push({ path: locate(["success"]), message: "is neither true nor false" });
      return [];
    }
    const type = typeOfExpectation(kind);
    const counts = crash === undefined ? countsOf(record, type) : {};
    const fits = (counts.passed ?? 0) >= 0;
    if (!fits) {
      const message = "has more unexpected and missing rows than element_count, so only its verdict is kept";
      diagnostics.warnings.push({ path: locate(["result"]), message });
    }
    const found =
      crash === undefined
        ? { ...verdictOf(record, options), ...(fits ? counts : {}) }
        : { outcome: "ERROR" as const, message: safeMessage(crash, options) };
    const result = { asset, attribute: kwargs.column ?? undefined, type, at, ...found };
    return [{ result, candidates: keyCandidates(record), name: description, locate }];
  });

  const id = `${SOURCE}:${runId ?? digest(JSON.stringify([at, toolResults]))}`;
  const run = { id, source: options.source ?? SOURCE, at: runAt === undefined ? at : formatInstant(runAt) };
  if (records.length === 0) diagnostics.warnings.push({ path: suite.locate([]), message: "holds no result" });
  return { ...diagnostics, file: file.name, run, toolResults };
}

function verdictOf(
  { success, severity = "", result }: Expectation,
  { exceptions }: ImportOptions,
): Pick<ToolResult["result"], "outcome" | "value" | "exceptions"> {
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

function countsOf(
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
