import { alertRulesIn } from "../model/catalog/alert-rule.js";
import type { CatalogAsOf } from "../model/catalog/catalog-as-of.js";
import { layoutAt } from "../model/catalog/layout.js";
import { VALUES_READ } from "../scoring/anomaly.js";
import { recentValuesOf } from "../store/queries/alert-facts.js";
import type { RetainedFact } from "../store/queries/prune.js";
import type { Sql } from "../store/sql.js";
import type { OpenEntry } from "./catalog/open-entry.js";

/** The results of these entries that VALUE_ANOMALY judges a value by. There are none while no rule has that condition. */
export async function baselinesOf(
  sql: Sql,
  catalog: CatalogAsOf,
  entries: OpenEntry[],
): Promise<RetainedFact[]> {
  if (!alertRulesIn(catalog).some(({ condition }) => condition === "VALUE_ANOMALY")) return [];
  const monitored = entries.flatMap(({ no, contents }) => {
    const asset = catalog.asset(no);
    return (asset ? layoutAt(asset, contents, catalog.at).checks : [])
      .filter(({ role }) => role === "MONITORED")
      .map((check) => ({ assetNo: no, checkNo: check.no, times: VALUES_READ }));
  });
  const values = await recentValuesOf(sql, monitored);
  return monitored.flatMap(({ assetNo, checkNo }, index) =>
    (values[index] ?? []).map(({ at }) => ({ entryNo: assetNo, checkNo, at })),
  );
}
