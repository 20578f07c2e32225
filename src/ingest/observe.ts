import { append, compare, distinct, groupBy, remember } from "../model/collections.js";
import type { Instant } from "../model/time.js";
import { completeRunsOf, observationsOf, type StoredObservation } from "../store/queries/observations.js";
import { type FactClaim, factClaimsOf } from "../store/queries/fact-claims.js";
import type { Sql } from "../store/sql.js";
import type { Statement } from "./catalog/claims.js";
import type { Description, Fields } from "./catalog/ledger.js";
import type { OpenEntry } from "./catalog/open-entry.js";
import { replay } from "./catalog/replay.js";
import type { Write } from "./write.js";

/** What facts say about their entry: that it exists, as do their attribute and check, and what kind of check that is. */
export function factStatements(entry: OpenEntry, facts: FactClaim[], runSource = ""): Statement[] {
  const statements: Statement[] = [];
  const open = new Map<string, Statement>();
  for (const fact of facts) {
    const { at, source = runSource, checkNo } = fact;
    const start = (): Statement => {
      const statement: Statement = { at, source, kind: "fact", description: {} };
      statements.push(statement);
      return statement;
    };
    const { description } = remember(open, `${at} ${source}`, start);
    const attribute = checkNo === undefined ? fact.attributeNo : entry.contents.checks[checkNo]?.attribute;
    for (const item of entry.itemsDownTo(attribute)) description[item] ??= {};
    if (checkNo !== undefined)
      description[`@${checkNo}`] = { ...description[`@${checkNo}`], ...valuesOf(fact) };
  }
  return statements;
}

function valuesOf({ type, dimension, groupBy }: FactClaim): Fields {
  return { ...(type && { type }), ...(dimension && { dimension }), ...(groupBy && { groupBy }) };
}

/** Rebuilds the observed history of these entries from the observations and facts that are stored. */
export async function observeAgain({ sql }: Write, entries: OpenEntry[]): Promise<void> {
  if (entries.length === 0) return;
  const { listings: statements, facts } = await saidAbout(sql, entries);
  for (const entry of entries) {
    for (const statement of factStatements(entry, facts.get(entry.no) ?? []))
      append(statements, entry.no, statement);
    entry.ledger.observed = replay(statements.get(entry.no) ?? []);
    entry.dirty = true;
  }
}

/**
 * By entry: what runs said about it, with the complete runs of its sources that left it out, and those of its facts
 * that may be news.
 */
export async function saidAbout(
  sql: Sql,
  entries: { no: number; head: { sources?: string[] } }[],
): Promise<{ listings: Map<number, Statement[]>; facts: Map<number, FactClaim[]> }> {
  const numbers = entries.map(({ no }) => no);
  const observations = groupBy(await observationsOf(sql, numbers), ({ entryNo }) => entryNo);
  const completeRuns = await completeRunsOf(sql, distinct(entries.flatMap(({ head }) => head.sources ?? [])));

  const listings = new Map<number, Statement[]>();
  for (const { no, head } of entries) {
    const own = observations.get(no) ?? [];
    const listedBy = new Set(own.filter(({ complete }) => complete).map(({ runKey }) => runKey));
    const leftOutBy = completeRuns.filter(
      (run) => head.sources?.includes(run.source) && !listedBy.has(run.runKey),
    );
    listings.set(no, listingStatements([...own, ...leftOutBy]));
  }

  const wanted = [...listings].map(([no, said]) => ({ no, breaks: breaksAround(said) }));
  return { listings, facts: groupBy(await factClaimsOf(sql, wanted), ({ entryNo }) => entryNo) };
}

function listingStatements(listings: Omit<StoredObservation, "entryNo">[]): Statement[] {
  return listings
    .sort((a, b) => compare(a.runKey, b.runKey))
    .map(({ at, source, complete, body }) => ({
      at,
      source,
      complete,
      kind: "listing",
      description: body as Description,
    }));
}

/** A fact that repeats the one before it matters only if a listing came between them, or at the same moment. */
function breaksAround(listings: Statement[]): Instant[] {
  return distinct(listings.flatMap(({ at }) => [at, at + 1])).sort(compare);
}
