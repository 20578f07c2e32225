import { z } from "zod";
import type { Problem } from "../../model/errors.js";
import { fold } from "../../model/ids.js";
import { formatInstant, type Instant } from "../../model/time.js";
import type { Outcome } from "../../model/vocabulary.js";
import { childrenOf, memberOf, readRecords } from "../documents.js";
import type { ToolResult, Report } from "../tool-results.js";
import { noDiagnostics, type ImportOptions } from "../format.js";
import type { InputFile } from "../input-file.js";
import { safeMessage } from "../messages.js";
import { digest, qualify, requireTime } from "../values.js";
import type { ParsedDocument } from "../yaml-documents.js";
import { checkSchema, wordingOf, type SodaCheck } from "./check.js";
import { countsOf, metricSchema, type Metrics } from "./counts.js";
import { typeOfMetric } from "./metric-types.js";

const OUTCOMES = new Map<string, Outcome>([
  ["pass", "PASS"],
  ["warn", "WARN"],
  ["fail", "FAIL"],
  ["error", "ERROR"],
]);

const errorLog = z.object({ level: z.string().regex(/^error$/i), message: z.string() });

export function readScan(scan: ParsedDocument, file: InputFile, options: ImportOptions): Report {
  const diagnostics = { ...noDiagnostics(), warnings: errorsOf(scan, options) };
  const listed = (key: string): ParsedDocument[] => childrenOf(memberOf(scan, key));
  const metrics: Metrics = new Map(
    readRecords(listed("metrics"), metricSchema, diagnostics).map(({ record }) => [record.identity, record]),
  );
  const checks = readRecords(
    [...listed("checks"), ...listed("automatedMonitoringChecks")],
    checkSchema,
    diagnostics,
  );

  const toolResults = checks.flatMap(({ record: check, locate }): ToolResult[] => {
    const table = check.table ?? options.asset;
    const outcome = outcomeOf(check);
    if (table !== undefined && outcome) {
      return [{ ...toolResultOf(check, qualify(table, options.prefix), outcome, metrics, options), locate }];
    }
    const path = locate([]);
    diagnostics.leftOut.push({ path, message: outcome ? "it names no table" : "its outcome is unknown" });
    const message = outcome
      ? "names no table; give one with --asset"
      : `unknown outcome "${check.outcome ?? ""}"`;
    diagnostics.warnings.push({ path, message });
    return [];
  });
  for (const { locate } of listed("profiling")) {
    diagnostics.leftOut.push({ path: locate([]), message: "Soda's profiles and samples are not read" });
  }

  const at = formatInstant(timeOf(scan, options) ?? options.at ?? file.origin.modifiedAt ?? options.now);
  const dataSource = memberOf(scan, "defaultDataSource").value;
  const source = options.source ?? (typeof dataSource === "string" ? `soda:${dataSource}` : "soda");
  const id = `soda:${digest(JSON.stringify([at, dataSource, checks]))}`;
  return { ...diagnostics, file: file.name, run: { id, source, at }, toolResults };
}

/** `dataTimestamp` comes last, since a scan can be told to pretend that it is another day. */
function timeOf(scan: ParsedDocument, { timeZone }: ImportOptions): Instant | undefined {
  for (const key of ["scanEndTimestamp", "scanStartTimestamp", "dataTimestamp"]) {
    const { value, locate } = memberOf(scan, key);
    if (value != null) return requireTime(typeof value === "string" ? value : "", timeZone, locate([]));
  }
  return undefined;
}

/** A check that is listed without an outcome gives its reason, such as too short a history. */
function outcomeOf({ outcome, outcomeReasons: reasons = [] }: SodaCheck): Outcome | undefined {
  if (outcome != null) return OUTCOMES.get(fold(outcome));
  return reasons.length === 0 || reasons.some(({ severity }) => severity === "error") ? "ERROR" : "SKIPPED";
}

function toolResultOf(
  check: SodaCheck,
  asset: string,
  outcome: Outcome,
  metrics: Metrics,
  options: ImportOptions,
): Omit<ToolResult, "locate"> {
  const measured = metrics.get(check.metrics?.[0] ?? "");
  const { metric, kind, column, candidates } = wordingOf(check, measured?.metricName);
  const ran = outcome !== "ERROR" && outcome !== "SKIPPED";
  const reason = check.outcomeReasons?.[0]?.message;
  const reported = check.diagnostics?.value;
  // Soda gives an age in milliseconds.
  const value = kind === "freshness" ? reported && reported / 1000 : (measured?.value ?? reported);
  return {
    candidates,
    name: check.name ?? undefined,
    result: {
      asset,
      attribute: column,
      type: typeOfMetric(metric),
      outcome,
      value: ran ? value : undefined,
      ...(ran && kind === metric ? countsOf(check, metrics) : {}),
      message: reason && safeMessage(reason, options),
    },
  };
}

/** Soda leaves a check that could not run out of its results, and only the log tells. */
function errorsOf(scan: ParsedDocument, options: ImportOptions): Problem[] {
  const { value: hasErrors, locate } = memberOf(scan, "hasErrors");
  const logged = readRecords(childrenOf(memberOf(scan, "logs")), errorLog, noDiagnostics());
  if (hasErrors !== true && logged.length === 0) return [];
  return [
    { path: locate([]), message: "the scan had errors; a check that could not run keeps its last result" },
    ...logged.map((log) => ({ path: log.locate([]), message: safeMessage(log.record.message, options) })),
  ];
}
