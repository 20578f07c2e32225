import { isDeepStrictEqual } from "node:util";
import type { Timeline, Version } from "./timeline.js";
import { compare } from "../collections.js";
import type { Instant } from "../time.js";
import type { Json } from "../vocabulary.js";

// The fields of entries of every kind, for the code that treats them all alike.

/** An entry itself, or by number one of an asset's attributes (#), checks (@) or fingerprints (~). */
export type Item = typeof ROOT | `#${number}` | `@${number}` | `~${number}`;
export const ROOT = "";

export type ByItem<Value> = Partial<Record<Item, Value>>;

/** Ids in them are already numbers. */
export type Fields = Record<string, Json | undefined>;

/** What one write says about one entry. An absent field stays, and null resets it. */
export type Description = ByItem<Fields>;

/** The fields that list other entries. Each is a set: its order means nothing, and an empty one is left out. */
export const LINK_FIELDS = [
  "upstream",
  "assets",
  "declaredAssets",
  "attributes",
  "alsoChecks",
  "inputs",
  "outputs",
];

/** All that people, and not runs, have said about an entry. */
export interface Declarations {
  timelines: ByItem<Timeline<Fields>>;
  /** The time of the declaration that created the entry, which holds for all of the entry's own history. */
  foundedAt?: Instant;
  /** Items that exist only because a declaration referred to them. */
  mentioned: ByItem<Instant>;
  /** Checks first recorded under `newChecks: DRAFT`. */
  drafts: ByItem<true>;
}

/** What working out an entry's observed history left, so that a run which only repeats itself can skip that work. */
export interface SourceSummary {
  /** The sources that know the entry today. */
  currentSources: string[];
  lastObservedChange: Instant;
  /** The source values that change nothing if they are sent again after that time. */
  repeatedDigests: string[];
}

export function itemsOf<Value>(byItem: ByItem<Value>): [Item, Value][] {
  return Object.entries(byItem) as [Item, Value][];
}

export function isCheck(item: Item): boolean {
  return item.startsWith("@");
}

export function isFingerprint(item: Item): boolean {
  return item.startsWith("~");
}

export function numberIn(item: Item): number {
  return Number(item.slice(1));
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

/** The one form in which a version is compared and stored: links sorted, and nothing empty that has no row. */
export function normalized(fields: Fields): Fields {
  const stored = without(fields, ...LINK_FIELDS);
  for (const name of LINK_FIELDS) {
    const members = listIn(fields, name) as (number | string)[];
    if (members.length > 0) stored[name] = members.toSorted(compare);
  }
  if (Object.keys(stored.dimensionWeights ?? {}).length === 0) delete stored.dimensionWeights;
  return stored;
}
