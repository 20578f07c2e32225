import { NO_FINGERPRINT } from "../model/catalog/fingerprint.js";
import { compare, groupBy, required, sum } from "../model/collections.js";
import { ROW_COUNTS } from "../model/facts.js";
import { MAX_EXCEPTIONS } from "../model/input/run.js";
import type { Outcome } from "../model/vocabulary.js";
import { outcomeAsJudged } from "../scoring/asset-snapshot.js";
import type { NewResult } from "../store/queries/result-writes.js";
import type { OpenEntry } from "./catalog/open-entry.js";

export type BatchResult = NewResult & { batch: string };

/** What the pooled result does not tell of a batch. If there is only one, that is its name alone. */
type StoredBatch = Partial<BatchResult> & { batch: string };

/** A failure comes before an error, which has no score and would leave an older pass in place. */
const WORST_FIRST: readonly (Outcome | null)[] = ["FAIL", "WARN", "ERROR", "SKIPPED", "PASS", null];

/** Tells apart the results that a run has, but for their batches and times. */
export function poolOf({ entryNo, checkNo, fingerprintNo, segment }: NewResult): string {
  const check = fingerprintNo > NO_FINGERPRINT ? `~${fingerprintNo}` : checkNo;
  return `${entryNo} ${check}${segment === null ? "" : ` ${segment}`}`;
}

/** Adds the batches that are sent to those that their run has stored. `replaced` are stored results whose time changes. */
export function poolBatches(
  sent: BatchResult[],
  stored: NewResult[],
  entryOf: (no: number) => OpenEntry,
): { results: NewResult[]; replaced: NewResult[] } {
  const storedPools = new Map(stored.map((result) => [poolOf(result), result]));
  const replaced: NewResult[] = [];
  const results = [...groupBy(sent, poolOf)].map(([pool, own]) => {
    const earlier = storedPools.get(pool);
    const oldestFirst = [...(earlier ? batchesIn(earlier) : []), ...own].sort((a, b) => a.at - b.at);
    const batches = [...new Map(oldestFirst.map((one) => [one.batch, one])).values()];
    const result = pooled(
      batches.sort((a, b) => a.at - b.at || compare(a.batch, b.batch)),
      entryOf,
    );
    if (earlier && earlier.at !== result.at) replaced.push(earlier);
    return result;
  });
  return { results, replaced };
}

function batchesIn(result: NewResult): BatchResult[] {
  return (JSON.parse(result.batches ?? "[]") as StoredBatch[]).map((own) => ({ ...result, ...own }));
}

function pooled(all: BatchResult[], entryOf: (no: number) => OpenEntry): NewResult {
  const last = required(all.at(-1), "a batch");
  const { contents, fingerprints } = entryOf(last.entryNo);
  const checkNo =
    last.fingerprintNo > NO_FINGERPRINT ? fingerprints.checkAt(last.fingerprintNo, last.at) : last.checkNo;
  if (all.length === 1) return { ...last, checkNo, batches: JSON.stringify([{ batch: last.batch }]) };

  // An empty partition says nothing about the others.
  const isEmpty = ({ outcome, passed, failed }: NewResult): boolean =>
    outcome === "SKIPPED" && passed === 0 && !failed;
  const batches = all.every(isEmpty) ? all : all.filter((one) => !isEmpty(one));
  const outcomeOf = (one: NewResult): Outcome | null =>
    outcomeAsJudged(contents, { ...one, checkNo, assetNo: 0, runNo: 0 });
  const rank = (one: NewResult): number => WORST_FIRST.indexOf(outcomeOf(one));
  const worst = batches.reduce((a, b) => (rank(b) < rank(a) ? b : a));
  const haveCounts = batches.every((one) => ROW_COUNTS.some((name) => one[name] !== null));
  const totals = ROW_COUNTS.map((name) => {
    const isGiven = haveCounts && batches.some((one) => one[name] !== null);
    return [name, isGiven ? sum(batches, (one) => one[name] ?? 0) : null] as const;
  });
  const exceptions = batches.flatMap((one) => JSON.parse(one.exceptions ?? "[]") as unknown[]);
  return {
    ...last,
    ...Object.fromEntries(totals),
    checkNo,
    outcome: outcomeOf(worst),
    passRate: null,
    value: batches.length === 1 ? worst.value : null,
    message: worst.message,
    definitionDigest: worst.definitionDigest,
    exceptions: exceptions.length > 0 ? JSON.stringify(exceptions.slice(0, MAX_EXCEPTIONS)) : null,
    batches: JSON.stringify(all.map(storedForm)),
  };
}

function storedForm(one: BatchResult): StoredBatch {
  const { batch, at, outcome, passRate, value, message, exceptions, definitionDigest } = one;
  const counts = Object.fromEntries(ROW_COUNTS.map((name) => [name, one[name]]));
  return { batch, at, outcome, ...counts, passRate, value, message, exceptions, definitionDigest };
}
