import { isDeepStrictEqual } from "node:util";
import type { Entry } from "../model/catalog/entry.js";
import { compare, required } from "../model/collections.js";
import { loadEntries } from "../store/queries/entries.js";
import type { FactClaim } from "../store/queries/fact-claims.js";
import type { Sql } from "../store/sql.js";
import { hear, type Statement } from "./catalog/claims.js";
import type { ByItem, ItemClaims } from "./catalog/ledger.js";
import { OpenEntry } from "./catalog/open-entry.js";
import { factStatements, saidAbout } from "./observe.js";

/**
 * The facts without which a replay would give these entries another history: the first sight of a check, a change
 * of its type, its return after a listing left it out. Every other fact repeats what was already claimed.
 */
export async function witnessesOf(sql: Sql, entries: Entry[]): Promise<FactClaim[]> {
  const { listings, facts } = await saidAbout(sql, entries);
  return (await loadEntries(sql, [...facts.keys()])).flatMap(({ no, ...stored }) => {
    const { kind, id, head } = required(
      entries.find((entry) => entry.no === no),
      `entry number ${no}`,
    );
    const entry = new OpenEntry(no, kind, id, { head, ...stored });
    return witnessesAmong(entry, listings.get(no) ?? [], facts.get(no) ?? []);
  });
}

function witnessesAmong(entry: OpenEntry, listings: Statement[], facts: FactClaim[]): FactClaim[] {
  // The sort is stable, so a listing is heard before the facts of its time and source, as in a replay.
  const said = [...listings, ...facts].sort((a, b) => a.at - b.at || compare(a.source ?? "", b.source ?? ""));
  const claims: ByItem<ItemClaims> = {};
  const witnesses: FactClaim[] = [];
  for (const one of said) {
    if ("kind" in one) {
      hear(claims, one);
      continue;
    }
    // Which of several differing values was claimed last decides what holds once another is withdrawn.
    const valuesInOrder = (): unknown[] =>
      Object.values(claims[`@${one.checkNo ?? -1}`] ?? {}).map((field) => field?.map(([, value]) => value));
    const before = valuesInOrder();
    const changed = factStatements(entry, [one]).flatMap((statement) => hear(claims, statement));
    if (changed.length > 0 || !isDeepStrictEqual(before, valuesInOrder())) witnesses.push(one);
  }
  return witnesses;
}
