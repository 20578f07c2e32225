import { compare, groupBy, required } from "../model/collections.js";
import { fold, nestedId } from "../model/ids.js";
import type { ResultInput, RunInput } from "../model/input/run.js";
import type { Outcome } from "../model/vocabulary.js";
import { withinLimit } from "./check-keys.js";
import { locateFacts } from "./fact-lists.js";
import type { Batch, Diagnostics } from "./format.js";
import type { Locate } from "./places.js";
import { digest, isRecord } from "./values.js";

/** What a tool found, apart from which check found it. */
export type Verdict = Omit<ResultInput, "check"> & { outcome: Outcome };

export interface ToolResult {
  result: Verdict & { check: string; fingerprint: string };
  locate: Locate;
}

/** The results in one document, and the run that they are part of. */
export interface Report extends Diagnostics {
  file: string;
  run: Pick<RunInput, "id" | "source" | "partial" | "errored"> & { at: string };
  toolResults: ToolResult[];
}

/** The keys that a check may be stored under, plainest first. */
export type KeyCandidates = readonly [string, ...string[]];

export function keysOf([plain, ...others]: KeyCandidates): Pick<ResultInput, "check" | "checkAliases"> {
  const aliases = new Set(others.filter((key) => key !== plain));
  return { check: withinLimit(plain), checkAliases: [...aliases].map(withinLimit) };
}

/** A digest of JSON that does not depend on the order of an object's members. */
export function digestOfJson(json: unknown): string {
  return digest(
    JSON.stringify(json, (_key, value: unknown) =>
      isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compare(a, b))) : value,
    ),
  );
}

/** What becomes of a row-level check's pass when there was nothing to test. */
export const NO_ROWS = {
  outcome: "SKIPPED",
  passed: 0,
  failed: 0,
  message: "There were no rows to test",
} as const satisfies Partial<Verdict>;

/** Counts give the score, so a failure in which no row failed would score 100. It keeps only its outcome. */
export function withoutMisleadingCounts(verdict: Verdict): Verdict {
  if (verdict.outcome === "PASS" || verdict.failed !== 0) return verdict;
  return { ...verdict, passed: undefined, failed: undefined, empty: undefined, ignored: undefined };
}

const WORST_FIRST: readonly Outcome[] = ["FAIL", "WARN", "ERROR", "PASS", "SKIPPED"];

/** Makes one write of the reports that share a run id. */
export function batchesOf(reports: readonly Report[]): Batch[] {
  const oldestFirst = reports.toSorted((a, b) => compare(a.run.at, b.run.at));
  return [...groupBy(oldestFirst, ({ run }) => run.id).values()].map(batchOf);
}

function batchOf(reports: Report[]): Batch {
  const { file, run } = required(reports[0], "a run's first report");
  const leftOut = reports.flatMap((report) => report.leftOut);
  const invalid = reports.flatMap((report) => report.invalid);
  const toolResults = reports.flatMap((report) => report.toolResults);
  const kept = [...groupBy(toolResults, checkBatchAndTime).values()].flatMap((duplicates) => {
    const worst = required(duplicates.sort(worstFirst)[0], "a check's worst result");
    for (const { locate } of duplicates.slice(1)) {
      leftOut.push({
        path: locate([]),
        message: "the run has a result as bad or worse for this check, batch and time",
      });
    }
    // Each suite must still list the check, or it would count as having dropped it.
    const suites = new Set(duplicates.map(({ result }) => result.suite));
    return [...suites].map((suite) => ({ ...worst, result: { ...worst.result, suite } }));
  });
  const results = kept.map(({ result }) => result);
  const partial = reports.some((report) => report.run.partial) || undefined;
  const errored = reports.some((report) => report.run.errored) || undefined;
  return {
    file,
    run: results.length > 0 ? { ...run, partial, errored, results } : undefined,
    locate: locateFacts({ results: kept.map(({ locate }) => locate) }, () => file),
    leftOut,
    invalid,
    warnings: reports.flatMap(({ warnings }) => warnings),
  };
}

function checkBatchAndTime({ result }: ToolResult): string {
  const subject = fold(nestedId(result.asset, { attribute: result.attribute ?? undefined }));
  return JSON.stringify([subject, result.fingerprint, result.origin, result.batch, result.at]);
}

function worstFirst({ result: a }: ToolResult, { result: b }: ToolResult): number {
  return (
    WORST_FIRST.indexOf(a.outcome) - WORST_FIRST.indexOf(b.outcome) ||
    (b.failed ?? 0) - (a.failed ?? 0) ||
    compare(JSON.stringify(a), JSON.stringify(b))
  );
}
