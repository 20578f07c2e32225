import { formatInstant } from "../../model/time.js";
import { queryToKeep } from "../check-definition.js";
import { withinLimit } from "../check-keys.js";
import { childrenOf, memberOf, readRecords } from "../documents.js";
import {
  digestOfJson,
  keysOf,
  NO_ROWS,
  withoutMisleadingCounts,
  type Report,
  type ToolResult,
  type Verdict,
} from "../tool-results.js";
import { noDiagnostics, type Diagnostics, type ImportOptions } from "../format.js";
import type { InputFile } from "../input-file.js";
import { safeMessage } from "../messages.js";
import type { Locate } from "../places.js";
import { digest } from "../values.js";
import type { ParsedDocument } from "../yaml-documents.js";
import { typeOfExpectation } from "./expectation-types.js";
import {
  crashOf,
  definitionOfExpectation,
  expectationSchema,
  failingRowsQueryOf,
  fingerprintOf,
  hasResult,
  hiddenCrashOf,
  keyCandidates,
  type Expectation,
} from "./expectation.js";
import { readMeta } from "./meta.js";
import { countsOf, showsEmptyBatch, testedNoRows, verdictOf } from "./verdict.js";

const SOURCE = "great-expectations";
const NO_VERDICT = { outcome: "ERROR", message: "The expectation has no verdict" } as const;

type Finding = Omit<Verdict, "asset">;

export function readSuite(suite: ParsedDocument, file: InputFile, options: ImportOptions): Report {
  const diagnostics = noDiagnostics();
  const meta = readMeta(memberOf(suite, "meta"), options, diagnostics);
  const time = meta.at ?? options.at ?? file.origin.modifiedAt ?? options.now;
  const at = formatInstant(time);
  const described = memberOf(suite, "results").value == null;
  const records = childrenOf(memberOf(suite, described ? "expectations" : "results"));
  const expectations = readRecords(records, expectationSchema, diagnostics);
  const hidesCrashes = described && expectations.some(({ record }) => hasResult(record));

  const read = expectations.map(({ record, locate }) => {
    const crash = crashOf(record) ?? (hidesCrashes ? hiddenCrashOf(record) : undefined);
    const finding: Finding | undefined =
      crash === undefined
        ? findingOf(record, locate, options, diagnostics)
        : { outcome: "ERROR", message: safeMessage(crash, options) };
    const subject = {
      asset: meta.asset,
      attribute: record.kwargs.column ?? undefined,
      type: typeOfExpectation(record.kind),
      at,
    };
    return { record, locate, subject, finding };
  });

  // An expectation that raised an exception can lack the batch's id.
  const batchId = expectations
    .map(({ record }) => record.kwargs.batch_id)
    .find((id) => typeof id === "string");
  const place = {
    origin: meta.origin,
    suite: suiteNameOf(memberOf(suite, "suite_name").value ?? meta.suite),
    batch: withinLimit(`${batchId ?? "batch"}~${digestOfJson(meta.batch)}`),
  };
  const batchIsEmpty = expectations.some(({ record }) => showsEmptyBatch(record));
  const toolResults = read.map(({ record, locate, subject, finding }): ToolResult => {
    const verdict =
      finding?.outcome === "PASS" && testedNoRows(record, batchIsEmpty)
        ? { ...subject, ...NO_ROWS }
        : withoutMisleadingCounts({ ...subject, ...(finding ?? NO_VERDICT) });
    const check = {
      ...keysOf(keyCandidates(record)),
      fingerprint: fingerprintOf(record),
      checkName: record.description || undefined,
      toolId: record.id,
      definition: definitionOfExpectation(record),
      failingRowsQuery: queryToKeep(failingRowsQueryOf(record), options),
    };
    return { result: { ...verdict, ...check, ...place }, locate };
  });

  // Stored runs have ids made from exactly these fields. With any other, a file imported again would add a run.
  const contents = read.flatMap(({ record, subject, finding }) =>
    finding
      ? { result: { ...subject, ...finding }, candidates: keyCandidates(record), name: record.description }
      : [],
  );
  const run = {
    id: `${SOURCE}:${meta.runId ?? digest(JSON.stringify([at, contents]))}`,
    source: options.source ?? SOURCE,
    at: formatInstant(Math.min(meta.runAt ?? time, time)),
    partial: omitsResults(suite, records.length, diagnostics),
  };
  if (records.length === 0) diagnostics.warnings.push({ path: suite.locate([]), message: "holds no result" });
  return { ...diagnostics, file: file.name, run, toolResults };
}

/** Great Expectations calls a suite that nobody named `default`. */
function suiteNameOf(name: unknown): string {
  return typeof name === "string" && name !== "default" ? withinLimit(name.trim()) : "";
}

/** `only_return_failures` drops the passes from the list, but not from the statistics. */
function omitsResults(suite: ParsedDocument, listed: number, { warnings }: Diagnostics): boolean {
  const { value: evaluated, locate } = memberOf(memberOf(suite, "statistics"), "evaluated_expectations");
  if (typeof evaluated !== "number" || evaluated <= listed) return false;
  const message = `is ${evaluated}, but the file lists ${listed}; the others keep their last result, and none is retired`;
  warnings.push({ path: locate([]), message });
  return true;
}

function findingOf(
  expectation: Expectation,
  locate: Locate,
  options: ImportOptions,
  { warnings }: Diagnostics,
): Finding | undefined {
  if (expectation.success === undefined) {
    warnings.push({ path: locate(["success"]), message: "is neither true nor false, and was read as ERROR" });
    return undefined;
  }
  const counts = countsOf(expectation, typeOfExpectation(expectation.kind));
  if ((counts.passed ?? 0) >= 0) return { ...verdictOf(expectation, options), ...counts };
  const message = "has more unexpected and missing rows than element_count, so only its verdict is kept";
  warnings.push({ path: locate(["result"]), message });
  return verdictOf(expectation, options);
}
