import { alertRulesIn } from "../model/catalog/alert-rule.js";
import type { Estate } from "../model/catalog/estate.js";
import { layoutAt } from "../model/catalog/layout.js";
import { VALUES_READ } from "../scoring/anomaly.js";
import { recentValuesOf } from "../store/queries/alert-facts.js";
import { loadEntries } from "../store/queries/entries.js";
import type { KeptFact } from "../store/queries/prune.js";
import type { Sql } from "../store/sql.js";

/** The results of these entries that VALUE_ANOMALY judges a value by. There are none while no rule has that condition. */
export async function baselinesOf(sql: Sql, estate: Estate, entries: number[]): Promise<KeptFact[]> {
  if (!alertRulesIn(estate).some(({ condition }) => condition === "VALUE_ANOMALY")) return [];
  const monitored = (await loadEntries(sql, entries)).flatMap(({ no, contents }) => {
    const asset = estate.asset(no);
    return (asset ? layoutAt(asset, contents, estate.at).checks : [])
      .filter(({ role }) => role === "MONITORED")
      .map((check) => ({ assetNo: no, checkNo: check.no, times: VALUES_READ }));
  });
  const values = await recentValuesOf(sql, monitored);
  return monitored.flatMap(({ assetNo, checkNo }, index) =>
    (values[index] ?? []).map(({ at }) => ({ entryNo: assetNo, checkNo, at })),
  );
}
