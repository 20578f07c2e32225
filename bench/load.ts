import { readFile } from "node:fs/promises";
import { Writer } from "../src/ingest/writer.js";
import { DAY, type Instant } from "../src/model/time.js";
import { type DatabaseLocation, openDatabase } from "../src/store/database.js";
import { Store } from "../src/store/store.js";
import {
  assetId,
  assetsOf,
  catalogOf,
  checksOf,
  domainId,
  domainOf,
  DOMAINS_PER_SCALE,
  domainsOf,
  range,
  type Result,
  resultInput,
  resultsOf,
  runTimes,
  type Size,
} from "./dataset.js";
import { connected, copyInto, csvOf } from "./postgres.js";

/** The assets of twenty domains, whose 100,000 results are one run. */
export function assetsOfPart(part: number): number[] {
  return range(DOMAINS_PER_SCALE, part * DOMAINS_PER_SCALE).flatMap(assetsOf);
}

function* runsOf(size: Size): Generator<{ id: string; at: Instant; results: Result[] }> {
  for (const [run, at] of runTimes(size).entries()) {
    for (const part of range(size.scale)) {
      yield { id: `run-${run}-${part}`, at, results: resultsOf(assetsOfPart(part), run) };
    }
  }
}

/** Through the real write path. */
export async function loadAssay(location: DatabaseLocation, size: Size): Promise<void> {
  const database = await openDatabase(location);
  try {
    const writer = new Writer(new Store(database.dataSource), Date.now);
    const effectiveAt = Math.min(...runTimes(size)) - DAY;
    for (const domain of domainsOf(size)) await writer.applyCatalog(catalogOf(domain), { effectiveAt });
    for (const { id, at, results } of runsOf(size)) {
      await writer.recordRun({ id, source: "bench", at: new Date(at), results: results.map(resultInput) });
    }
    if ("url" in location) await database.dataSource.query("VACUUM ANALYZE");
  } finally {
    await database.close();
  }
}

export function rivalCsv(results: Result[], at: Instant): string {
  const time = new Date(at).toISOString();
  return csvOf(results.map(({ check, passed, failed }) => [check.no, time, passed, failed]));
}

export function loadRivals(url: string, size: Size): Promise<void> {
  const script = (name: string): Promise<string> =>
    readFile(new URL(`rivals/${name}`, import.meta.url), "utf8");
  return connected(url, async (client) => {
    await client.query(await script("tables.sql"));
    for (const part of range(size.scale)) {
      const rows = assetsOfPart(part)
        .flatMap(checksOf)
        .map(({ no, weight, attributeNo, attribute, attributeWeight, assetNo }) => {
          const [asset, domain] = [assetId(assetNo), domainId(domainOf(assetNo))];
          return [no, weight, attributeNo, `${asset}#${attribute}`, attributeWeight, assetNo, asset, domain];
        });
      await copyInto(client, "base.checks", csvOf(rows));
    }
    for (const { at, results } of runsOf(size)) await copyInto(client, "base.result", rivalCsv(results, at));
    await client.query(await script("scores.sql"));
    await client.query("VACUUM ANALYZE");
  });
}
