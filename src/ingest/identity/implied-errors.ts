import { groupBy } from "../../model/collections.js";
import type { Instant, Span } from "../../model/time.js";
import {
  erroredRunsSince,
  type ExpectedResult,
  replaceImpliedErrors,
} from "../../store/queries/implied-errors.js";
import type { Sql } from "../../store/sql.js";
import type { OpenEntry } from "../catalog/open-entry.js";
import type { CheckHistories } from "./check-histories.js";
import { suiteOf } from "./suite-listings.js";

/** A run that logged an error retires nothing. A check that it would have retired has the outcome ERROR instead. */
export async function implyErrors(
  sql: Sql,
  assets: { entry: OpenEntry; histories: CheckHistories }[],
  since: Instant,
): Promise<(Span & { assetNo: number })[]> {
  const runs = assets.length > 0 ? await erroredRunsSince(sql, since) : [];
  const origins = assets[0]?.histories.checks.origins;
  if (runs.length === 0 || !origins) return [];
  const bySuite = groupBy(
    runs.flatMap((run) => run.suites.map((field) => ({ ...run, ...suiteOf(run.source, field, origins) }))),
    ({ suite }) => suite,
  );
  const expected = new Map<string, ExpectedResult>();
  for (const { entry, histories } of assets) {
    for (const { item, suite, from, to } of histories.suites.soleHolds) {
      const fingerprintNo = histories.checks.of(item).no;
      for (const { no: runNo, at } of bySuite.get(suite) ?? []) {
        if (at <= from || at >= to) continue;
        const checkNo = entry.fingerprints.checkAt(fingerprintNo, at);
        expected.set(`${entry.no} ${checkNo} ${runNo}`, {
          assetNo: entry.no,
          checkNo,
          fingerprintNo,
          runNo,
          at,
        });
      }
    }
  }
  const scope = { assets: assets.map(({ entry }) => entry.no), runs: runs.map(({ no }) => no), since };
  return replaceImpliedErrors(sql, scope, [...expected.values()]);
}
