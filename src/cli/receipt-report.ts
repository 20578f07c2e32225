import { groupBy } from "../model/collections.js";
import type { FactList } from "../import/fact-lists.js";
import type { BatchSummary } from "../import/record.js";
import { describeProblem, type Problem } from "../model/errors.js";
import type { ResultInput } from "../model/input/run.js";
import type { ChangeCounts, Receipt } from "../model/receipt.js";
import type { SubjectKind } from "../model/vocabulary.js";
import type { Verdict } from "./gate/verdict.js";
import { jsonLines, printable, type Terminal } from "./terminal.js";

/** More would bury the counts. `--json` has them all. */
const LISTED = 5;

const FACT_NAMES: Record<FactList, string> = {
  results: "results",
  profiles: "profiles",
  pipelineRuns: "pipeline runs",
};

export interface ReportOptions {
  dryRun?: boolean;
  json?: boolean;
}

export function reportImport(
  terminal: Terminal,
  runs: BatchSummary[],
  passedOver: string[],
  options: ReportOptions,
  gate?: Verdict,
): void {
  const passed = passedOver.length > 0 ? [`Passed over, in no known format: ${passedOver.length}`] : [];
  const lines = [...runs.flatMap(summaryLines), ...passed, ...listed(passedOver, "  ")];
  report(terminal, { runs, passedOver, gate }, lines, options);
}

export function reportScan(
  terminal: Terminal,
  runs: BatchSummary[],
  results: ResultInput[],
  options: ReportOptions,
  gate?: Verdict,
  score?: object,
): void {
  report(terminal, { runs, results, gate, score }, runs.flatMap(summaryLines), options);
}

export function reportCatalog(
  terminal: Terminal,
  file: string,
  receipt: Receipt,
  options: ReportOptions,
): void {
  const { created, updated, unchanged, removed, warnings } = receipt;
  const lines = [`${file}: ${describeCounts(receipt)}`, ...warningLines(warnings)];
  report(terminal, { file, created, updated, unchanged, removed, warnings }, lines, options);
}

export function reportRename(
  terminal: Terminal,
  rename: { kind: SubjectKind; from: string; to: string },
  { removed, unchanged, warnings }: Pick<Receipt, "removed" | "unchanged" | "warnings">,
  options: ReportOptions,
): void {
  const { from, to } = rename;
  const merged = removed > 0;
  const change = `${merged ? "merged into" : "renamed to"} ${to}`;
  const done = options.dryRun
    ? `${from} would be ${change}.`
    : `${from} is ${change}. The old id still finds it.`;
  const lines = [unchanged > 0 ? `${to} has that id already.` : done, ...warningLines(warnings)];
  report(terminal, { ...rename, merged, warnings }, lines, options);
}

function report(
  terminal: Terminal,
  data: object,
  lines: string[],
  { dryRun = false, json }: ReportOptions,
): void {
  const text = json
    ? jsonLines({ dryRun, ...data })
    : lines.concat(dryRun ? ["Dry run: nothing was stored."] : []).map(printable);
  for (const line of text) terminal.out(line);
}

function summaryLines({ file, facts, receipt, leftOut, invalid, warnings }: BatchSummary): string[] {
  const counts = receipt ? countLines(receipt, facts) : [];
  return [
    receipt ? `${file}: run ${receipt.runId ?? ""}` : `${file}: nothing to store`,
    ...counts.map((line) => `  ${line}`),
    ...[...groupBy(leftOut, ({ message }) => message)].flatMap(([reason, records]) => [
      `  left out: ${records.length} (${reason})`,
      ...listed(
        records.map(({ path }) => path),
        "    ",
      ),
    ]),
    ...invalid.map((problem) => `  skipped as invalid: ${describeProblem(problem)}`),
    ...warningLines(warnings),
  ];
}

function countLines(receipt: Omit<Receipt, "warnings">, facts: FactList[]): string[] {
  const counted = new Intl.ListFormat("en-GB").format(facts.map((list) => FACT_NAMES[list])) || "results";
  const skipped = receipt.skipped > 0 ? `, ${receipt.skipped} skipped` : "";
  const hasCatalog = total(receipt.catalog) > 0;
  const hasFacts = total(receipt) + receipt.skipped > 0 || !hasCatalog;
  return [
    ...(hasFacts ? [`${counted}: ${describeCounts(receipt)}${skipped}`] : []),
    ...(hasCatalog ? [`catalog: ${describeCounts(receipt.catalog)}`] : []),
  ];
}

function total({ created, updated, unchanged, removed }: ChangeCounts): number {
  return created + updated + unchanged + removed;
}

function describeCounts({ created, updated, unchanged, removed }: ChangeCounts): string {
  return `${created} created, ${updated} updated, ${unchanged} unchanged${removed > 0 ? `, ${removed} removed` : ""}`;
}

/** Only repeats of one message are cut short, so that each failing check that was retired is named. */
function warningLines(warnings: Problem[]): string[] {
  return [...groupBy(warnings, ({ message }) => message).values()].flatMap((alike) =>
    listed(
      alike.map((warning) => `warning: ${describeProblem(warning)}`),
      "  ",
    ),
  );
}

function listed(items: string[], indent: string): string[] {
  const more = items.length > LISTED ? [`and ${items.length - LISTED} more; --json lists them all`] : [];
  return [...items.slice(0, LISTED), ...more].map((item) => indent + item);
}
