import { compare, groupBy, isPresent, required } from "../model/collections.js";
import { fold, nestedId } from "../model/ids.js";
import type { AssetInput, CheckInput } from "../model/input/catalog.js";
import type { ResultInput, RunInput } from "../model/input/run.js";
import type { Outcome } from "../model/vocabulary.js";
import { assignKeys, type KeyRequest } from "./check-keys.js";
import { locateFacts } from "./fact-lists.js";
import type { Batch, Diagnostics } from "./format.js";
import type { Locate } from "./places.js";

/** A tool's result, before its check has a key. */
export interface ToolResult {
  result: Omit<ResultInput, "check"> & { outcome: Outcome };
  /** Possible keys for its check. Results on one subject with the same last candidate belong to one check. */
  candidates: KeyRequest["candidates"];
  /** What the tool calls the check, if that says more than its key. */
  name?: string | undefined;
  locate: Locate;
}

/** The results in one document, and the run that they are part of. */
export interface Report extends Diagnostics {
  file: string;
  run: Pick<RunInput, "id" | "source"> & { at: string };
  toolResults: ToolResult[];
}

type KeyedResult = ToolResult & { key: string };

const WORST_FIRST: readonly Outcome[] = ["FAIL", "WARN", "ERROR", "PASS", "SKIPPED"];

/** Makes one write of the reports that share a run id. */
export function batchesOf(reports: readonly Report[]): Batch[] {
  const oldestFirst = reports.toSorted((a, b) => compare(a.run.at, b.run.at));
  return [...groupBy(oldestFirst, ({ run }) => run.id).values()].map(batchOf);
}

function batchOf(reports: Report[]): Batch {
  const { file, run } = required(reports[0], "a run's first report");
  const leftOut = reports.flatMap((report) => report.leftOut);
  const keyed = withKeys(reports.flatMap(({ toolResults }) => toolResults));
  const byKey = groupBy(keyed, (toolResult) => `${checkOf(toolResult)}\0${String(toolResult.result.at)}`);
  const kept = [...byKey.values()].flatMap((duplicates) => {
    for (const { locate } of duplicates.sort(worstFirst).slice(1)) {
      leftOut.push({
        path: locate([]),
        message: "the run has a result as bad or worse for this check and time",
      });
    }
    return duplicates.slice(0, 1);
  });
  const results = kept.map(({ result, key }) => ({ ...result, check: key }));
  const assets = namedChecks(kept);
  return {
    file,
    run:
      results.length > 0
        ? { ...run, results, observed: assets.length > 0 ? { assets } : undefined }
        : undefined,
    locate: locateFacts({ results: kept.map(({ locate }) => locate) }, () => file),
    leftOut,
    invalid: reports.flatMap(({ invalid }) => invalid),
    warnings: reports.flatMap(({ warnings }) => warnings),
  };
}

function subjectOf({ result }: ToolResult): string {
  return fold(nestedId(result.asset, { attribute: result.attribute ?? undefined }));
}

function checkOf(toolResult: ToolResult): string {
  return `${subjectOf(toolResult)}\0${fold(toolResult.candidates.at(-1) ?? "")}`;
}

function withKeys(toolResults: ToolResult[]): KeyedResult[] {
  const requests = [...groupBy(toolResults, checkOf).values()].map((ofCheck) => {
    const first = required(ofCheck[0], "a check's first result");
    return { subject: subjectOf(first), candidates: first.candidates, ofCheck };
  });
  return [...assignKeys(requests)].flatMap(([{ ofCheck }, key]) =>
    ofCheck.map((toolResult) => ({ ...toolResult, key })),
  );
}

function worstFirst({ result: a }: ToolResult, { result: b }: ToolResult): number {
  return (
    WORST_FIRST.indexOf(a.outcome) - WORST_FIRST.indexOf(b.outcome) ||
    (b.failed ?? 0) - (a.failed ?? 0) ||
    compare(JSON.stringify(a), JSON.stringify(b))
  );
}

function namedChecks(toolResults: KeyedResult[]): AssetInput[] {
  const named = toolResults.filter(({ name }) => name);
  return [...groupBy(named, ({ result }) => result.asset)].map(([id, ofAsset]) => {
    const byColumn = groupBy(ofAsset, ({ result }) => result.attribute ?? undefined);
    const checksOn = (column?: string): CheckInput[] | undefined =>
      byColumn.get(column)?.map(({ key, name, result }) => ({ key, name, type: result.type }));
    const columns = [...byColumn.keys()].filter(isPresent);
    return { id, checks: checksOn(), attributes: columns.map((name) => ({ name, checks: checksOn(name) })) };
  });
}
