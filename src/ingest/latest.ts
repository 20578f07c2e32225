import type { Instant } from "../model/time.js";
import { saveLatest, streamLatest } from "../store/queries/entries.js";
import { isAlwaysScored, pack, type PackedResult } from "../store/queries/result-rows.js";
import type { NewResult } from "../store/queries/result-writes.js";
import type { Write } from "./write.js";

// Each asset keeps a copy of the results that stand today. The database can always find them again, at the price
// of one probe for each check. Most runs are simpler than that: each result is the newest and replaces the last.

/** Replaces the standing results of the assets for which that is all there is to do, and gives their numbers. */
export async function advanceLatest(
  { sql, revision }: Write,
  runNo: number,
  resultsOf: ReadonlyMap<number, NewResult[]>,
): Promise<Set<number>> {
  const advanced = new Map<number, string>();
  await streamLatest(sql, [...resultsOf.keys()], (no, standing) => {
    const next = succeeding(standing, resultsOf.get(no) ?? [], runNo);
    if (next) advanced.set(no, JSON.stringify(next));
  });
  await saveLatest(sql, advanced, revision);
  return new Set(advanced.keys());
}

function succeeding(
  standing: PackedResult[],
  results: NewResult[],
  runNo: number,
): PackedResult[] | undefined {
  const newestAt: Instant[] = [];
  for (const [checkNo, , at] of standing) newestAt[checkNo] = Math.max(at, newestAt[checkNo] ?? at);
  const replacements: PackedResult[] = [];
  for (const result of results) {
    const { checkNo, at, segment } = result;
    if (at <= (newestAt[checkNo] ?? -1) || segment !== null || !isAlwaysScored(result)) return undefined;
    newestAt[checkNo] = at;
    replacements[checkNo] = pack(result, runNo);
  }
  return standing.filter(([checkNo]) => !replacements[checkNo]).concat(Object.values(replacements));
}
