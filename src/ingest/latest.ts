import { NO_CHECK } from "../model/catalog/fingerprint.js";
import { isAlwaysScored } from "../model/facts.js";
import type { Instant } from "../model/time.js";
import { saveLatest, streamLatest } from "../store/queries/read-model.js";
import { pack, type PackedResult } from "../store/queries/result-rows.js";
import type { NewResult } from "../store/queries/result-writes.js";
import type { Write } from "./write.js";

/**
 * Updates the read model's copy of each asset's latest results without reading the `result` table, which works when
 * each new result is simply the newest of its check. Gives the assets for which it did; the others need `refreshLatest`.
 */
export async function advanceLatest(
  { sql, revision }: Write,
  runNo: number,
  resultsOf: ReadonlyMap<number, NewResult[]>,
): Promise<Set<number>> {
  const advanced = new Map<number, string>();
  await streamLatest(sql, [...resultsOf.keys()], (no, latest) => {
    const next = succeeding(latest, resultsOf.get(no) ?? [], runNo);
    if (next) advanced.set(no, JSON.stringify(next));
  });
  await saveLatest(sql, advanced, revision);
  return new Set(advanced.keys());
}

function succeeding(latest: PackedResult[], results: NewResult[], runNo: number): PackedResult[] | undefined {
  const newestAt: Instant[] = [];
  for (const [checkNo, , at] of latest) newestAt[checkNo] = Math.max(at, newestAt[checkNo] ?? at);
  const replacements: PackedResult[] = [];
  for (const result of results) {
    const { checkNo, at, segment } = result;
    if (checkNo === NO_CHECK || at <= (newestAt[checkNo] ?? -1)) return undefined;
    if (segment !== null || !isAlwaysScored(result)) return undefined;
    newestAt[checkNo] = at;
    replacements[checkNo] = pack(result, runNo);
  }
  return latest.filter(([checkNo]) => !replacements[checkNo]).concat(Object.values(replacements));
}
