import { Origins, originSettingsIn } from "../../ingest/identity/origins.js";
import type { CatalogHistory } from "../../model/catalog/catalog-history.js";
import { groupBy, isPresent } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { ValidResult, ValidRun } from "../../model/input/run.js";
import { type StoredTest, testsOfAssets } from "../../store/queries/fingerprints.js";
import type { Sql } from "../../store/sql.js";

type Origin = string | null;

/** Gives results the origin under which production checks their asset. */
export async function alignOrigins(sql: Sql, runs: ValidRun[], history: CatalogHistory): Promise<ValidRun[]> {
  const origins = new Origins(originSettingsIn(history));
  const results = runs.flatMap((run) => run.results ?? []).filter(({ origin }) => isPresent(origin));
  if (results.length === 0) return runs;
  const byAsset = groupBy(results, ({ asset }) => history.find("ASSET", asset)?.no ?? fold(asset));
  const stored = await testsOfAssets(
    sql,
    [...byAsset.keys()].filter((no) => typeof no === "number"),
  );
  const storedOf = groupBy<StoredTest, number | string>(stored, ({ assetNo }) => assetNo);
  const aligned = new Map(
    [...byAsset].flatMap(([asset, own]) => originsFor(own, storedOf.get(asset) ?? [], origins)),
  );

  return runs.map((run) => {
    // Soda's source is named after its origin.
    const namesake = run.results?.find((one) => aligned.get(one) && run.source?.endsWith(`:${one.origin}`));
    return {
      ...run,
      source: namesake
        ? `${run.source?.slice(0, -String(namesake.origin).length)}${aligned.get(namesake)}`
        : run.source,
      results: run.results?.map((one) => (aligned.has(one) ? { ...one, origin: aligned.get(one) } : one)),
    };
  });
}

/**
 * For the results of one asset whose origin production does not count there. No two origins get the same one, or a
 * pass at one could replace a failure at the other.
 */
function originsFor(results: ValidResult[], stored: StoredTest[], origins: Origins): [ValidResult, Origin][] {
  const placeOf = ({ origin }: { origin?: Origin }): string => origins.placeOf(origin ?? null);
  const sent = groupBy(results, placeOf);
  const counted = groupBy(
    stored.filter(({ origin }) => !origins.ignores(origin)),
    placeOf,
  );
  const free = new Set([...counted].flatMap(([place, tests]) => (sent.has(place) ? [] : [tests])));

  return [...sent].flatMap(([place, own]) => {
    if (counted.has(place)) return [];
    const texts = new Set(own.map(({ fingerprint }) => fingerprint));
    const shared = (tests: StoredTest[]): number => tests.filter(({ text }) => texts.has(text)).length;
    // Checks with no origin may be another tool's.
    const [best] = [...free]
      .filter((tests) => tests[0]?.origin || shared(tests) > 0)
      .sort((a, b) => shared(b) - shared(a));
    if (best) free.delete(best);
    else if (!origins.ignores(place)) return [];
    const origin = best ? (best[0]?.origin ?? null) : `${own[0]?.origin} (branch)`;
    return own.map((result): [ValidResult, Origin] => [result, origin]);
  });
}
