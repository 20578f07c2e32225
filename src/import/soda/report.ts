import { fold } from "../../model/ids.js";
import { formatInstant, type Instant } from "../../model/time.js";
import type { Outcome } from "../../model/vocabulary.js";
import { queryToKeep } from "../check-definition.js";
import { withinLimit } from "../check-keys.js";
import { childrenOf, memberOf, readRecords } from "../documents.js";
import { keysOf, NO_ROWS, withoutMisleadingCounts, type ToolResult, type Report } from "../tool-results.js";
import { noDiagnostics, type ImportOptions } from "../format.js";
import type { InputFile } from "../input-file.js";
import { safeMessage } from "../messages.js";
import { digest, qualify, requireTime } from "../values.js";
import type { ParsedDocument } from "../yaml-documents.js";
import { checkSchema, definitionOfCheck, fingerprintOf, wordingOf, type SodaCheck } from "./check.js";
import { Metrics, metricSchema } from "./counts.js";
import { readLog } from "./logs.js";
import { typeOfMetric } from "./metric-types.js";
import { failingRowsQueries } from "./queries.js";

const OUTCOMES = new Map<string, Outcome>([
  ["pass", "PASS"],
  ["warn", "WARN"],
  ["fail", "FAIL"],
  ["error", "ERROR"],
]);

export function readScan(scan: ParsedDocument, file: InputFile, options: ImportOptions): Report {
  const diagnostics = noDiagnostics();
  const listed = (key: string): ParsedDocument[] => childrenOf(memberOf(scan, key));
  const measured = readRecords(listed("metrics"), metricSchema, diagnostics).map(({ record }) => record);
  const located = readRecords(
    [...listed("checks"), ...listed("automatedMonitoringChecks")],
    checkSchema,
    diagnostics,
  );
  const checks = located.map(({ record }) => record);
  const metrics = new Metrics(measured, checks);
  const queryOf = failingRowsQueries(
    listed("queries").map(({ value }) => value),
    checks,
  );
  const dataSource = memberOf(scan, "defaultDataSource").value;
  const defaultOrigin = typeof dataSource === "string" && dataSource.trim() ? dataSource : undefined;

  const toolResults = located.flatMap(({ record: check, locate }): ToolResult[] => {
    const table = check.table ?? options.asset;
    if (table === undefined) {
      diagnostics.leftOut.push({ path: locate([]), message: "it names no table" });
      diagnostics.warnings.push({ path: locate([]), message: "names no table; give one with --asset" });
      return [];
    }
    const outcome = outcomeOf(check);
    const result = {
      ...resultOf(check, qualify(table, options.prefix), outcome ?? "ERROR", metrics, options),
      origin: check.dataSource ?? defaultOrigin,
      suite: suiteOf(check, memberOf(scan, "definitionName").value),
      definition: definitionOfCheck(check),
      failingRowsQuery: queryToKeep(queryOf(check), options),
    };
    if (outcome) return [{ result, locate }];
    const message = safeMessage(`unknown outcome "${check.outcome ?? ""}", read as ERROR`, options);
    diagnostics.warnings.push({ path: locate([]), message });
    return [{ result: { ...result, message }, locate }];
  });
  for (const { locate } of listed("profiling")) {
    diagnostics.leftOut.push({ path: locate([]), message: "Soda's profiles and samples are not read" });
  }

  const { errored, errors, notEvaluated } = readLog(scan, options);
  const omitsChecks = !errored && notEvaluated > checks.filter(({ outcome }) => outcome == null).length;
  if (errored) {
    const message =
      toolResults.length > 0
        ? "the scan had errors; a check that its checks files held before and now lack is ERROR"
        : "the scan had errors and no result, so every check keeps its last result";
    diagnostics.warnings = [
      { path: scan.locate(["hasErrors"]), message },
      ...errors,
      ...diagnostics.warnings,
    ];
  } else if (omitsChecks) {
    const message =
      "the scan omits checks that were not evaluated; they keep their last result, and none is retired";
    diagnostics.warnings.push({ path: scan.locate(["logs"]), message });
  }

  const at = formatInstant(timeOf(scan, options) ?? options.at ?? file.origin.modifiedAt ?? options.now);
  const source = options.source ?? (typeof dataSource === "string" ? `soda:${dataSource}` : "soda");
  const partial = omitsChecks || (!errored && toolResults.length < checks.length);
  const run = { id: runIdOf(at, dataSource, checks), source, at, partial, errored };
  return { ...diagnostics, file: file.name, run, toolResults };
}

/** Stored runs have ids made from exactly these fields. With any other, a file imported again would add a run. */
function runIdOf(at: string, dataSource: unknown, checks: SodaCheck[]): string {
  const records = checks.map((check) => ({
    record: {
      ...check,
      diagnostics: check.diagnostics && { value: check.diagnostics.value },
      dataSource: undefined,
      location: undefined,
      written: undefined,
    },
  }));
  return `soda:${digest(JSON.stringify([at, dataSource, records]))}`;
}

/** `dataTimestamp` comes last, since a scan can be told to pretend that it is another day. */
function timeOf(scan: ParsedDocument, { timeZone }: ImportOptions): Instant | undefined {
  for (const key of ["scanEndTimestamp", "scanStartTimestamp", "dataTimestamp"]) {
    const { value, locate } = memberOf(scan, key);
    if (value != null) return requireTime(typeof value === "string" ? value : "", timeZone, locate([]));
  }
  return undefined;
}

const DEFAULT_SCAN_NAME = "Soda Core CLI";
/** What Soda calls checks that a program passed as text. */
const DEFAULT_FILE_NAME = /^sodacl_string(?:_\d+)?\.yml$/;

/** The whole path counts, since many folders have a `checks.yml`. */
function suiteOf({ location }: SodaCheck, definitionName: unknown): string {
  const path = location?.filePath.replaceAll("\\", "/").replace(/^\.\//, "");
  const name =
    typeof definitionName === "string" && definitionName !== DEFAULT_SCAN_NAME && definitionName.trim();
  if (!path || (!name && DEFAULT_FILE_NAME.test(path))) return "";
  return withinLimit(name ? `${name}: ${path}` : path);
}

/** A check that is listed without an outcome gives its reason, such as too short a history. */
function outcomeOf({ outcome, outcomeReasons: reasons = [] }: SodaCheck): Outcome | undefined {
  if (outcome != null) return OUTCOMES.get(fold(outcome));
  return reasons.length === 0 || reasons.some(({ severity }) => severity === "error") ? "ERROR" : "SKIPPED";
}

const TESTS_EACH_ROW = /^(?:(?:missing|invalid|duplicate)_(?:count|percent)|reference|failed_rows)$/;

function resultOf(
  check: SodaCheck,
  asset: string,
  outcome: Outcome,
  metrics: Metrics,
  options: ImportOptions,
): ToolResult["result"] {
  const measured = metrics.of(check);
  const { metric, kind, column, candidates } = wordingOf(check, measured?.metricName);
  const named = {
    ...keysOf(candidates),
    fingerprint: fingerprintOf(check),
    checkName: check.name || undefined,
  };
  const subject = { asset, attribute: column, type: typeOfMetric(metric) };
  // A query of one's own can read any table.
  const testsEachRow = TESTS_EACH_ROW.test(kind) && !("fail query" in check.written.settings);
  if (outcome === "PASS" && testsEachRow && metrics.sawNoRows(check))
    return { ...subject, ...named, ...NO_ROWS };

  const ran = outcome !== "ERROR" && outcome !== "SKIPPED";
  const reason = check.outcomeReasons?.[0]?.message;
  const reported = check.diagnostics?.value;
  // Soda gives an age in milliseconds.
  const value = kind === "freshness" ? reported && reported / 1000 : (measured?.value ?? reported);
  const verdict = withoutMisleadingCounts({
    ...subject,
    outcome,
    value: ran ? value : undefined,
    ...(ran && kind === metric ? metrics.countsOf(check) : {}),
    message: reason && safeMessage(reason, options),
  });
  return { ...verdict, ...named };
}
