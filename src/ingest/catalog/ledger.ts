import { isDeepStrictEqual } from "node:util";
import type { Timeline, Version } from "../../model/catalog/timeline.js";
import type { Instant } from "../../model/time.js";
import type { Json } from "../../model/vocabulary.js";

// A released database holds these shapes, so they only ever gain fields.

/** An entry itself, or one of an asset's attributes or checks by number. */
export type Item = typeof ROOT | `#${number}` | `@${number}`;
export const ROOT = "";

export type ByItem<Value> = Partial<Record<Item, Value>>;

/** Ids in them are already numbers. */
export type Fields = Record<string, Json | undefined>;

/** What one write says about one entry. An absent field stays, and null resets it. */
export type Description = ByItem<Fields>;

/** For each field, who gives it which value, the most recent last. */
export type ItemClaims = Record<string, [claimant: string, value: Json][] | undefined>;

export interface Observed {
  timelines: ByItem<Timeline<Fields>>;
  claims: ByItem<ItemClaims>;
  /** When a claim last changed. A statement from then on that changes no claim changes no timeline. */
  settledAt: Instant;
}

/** All that is known of an entry, from which its head and contents are derived. */
export interface Ledger {
  declared: ByItem<Timeline<Fields>>;
  observed: Observed;
  /** The time of the declaration that created the entry, which holds for all of the entry's own history. */
  foundedAt?: Instant;
  /** Items that exist only because a declaration referred to them. */
  mentioned: ByItem<Instant>;
  /** Checks first recorded under `newChecks: DRAFT`. */
  drafts: ByItem<true>;
}

export function emptyObserved(): Observed {
  return { timelines: {}, claims: {}, settledAt: Number.MIN_SAFE_INTEGER };
}

export function emptyLedger(): Ledger {
  return { declared: {}, observed: emptyObserved(), mentioned: {}, drafts: {} };
}

export function itemsOf<Value>(byItem: ByItem<Value>): [Item, Value][] {
  return Object.entries(byItem) as [Item, Value][];
}

export function isCheck(item: Item): boolean {
  return item.startsWith("@");
}

export function without(fields: Fields, ...names: string[]): Fields {
  const kept: Fields = {};
  for (const name in fields) if (!names.includes(name)) kept[name] = fields[name];
  return kept;
}

export function sameFields(a: Fields | undefined, b: Fields): boolean {
  return a !== undefined && isDeepStrictEqual(without(a, "from"), without(b, "from"));
}

/** Adds a version unless it changes nothing. It replaces one of the same time. */
export function extend(timeline: Timeline<Fields>, from: Instant, fields: Fields): void {
  if (timeline.at(-1)?.from === from) timeline.pop();
  if (!sameFields(timeline.at(-1), fields)) timeline.push({ ...fields, from } as Version<Fields>);
}

export function listIn(fields: Fields | undefined, name: string): Json[] {
  const value = fields?.[name];
  return Array.isArray(value) ? value : [];
}

/** A list with some members added and others taken out. */
export function edited(list: Json[], added: Json[], removed: Json[]): Json[] {
  const gone = new Set(removed);
  return [...new Set([...list, ...added])].filter((member) => !gone.has(member));
}
