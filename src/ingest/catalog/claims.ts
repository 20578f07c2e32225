import { isDeepStrictEqual } from "node:util";
import { distinct } from "../../model/collections.js";
import type { Instant } from "../../model/time.js";
import type { Json } from "../../model/vocabulary.js";
import {
  type ByItem,
  type Description,
  edited,
  type Fields,
  isCheck,
  type Item,
  type ItemClaims,
  itemsOf,
  listIn,
  ROOT,
} from "./ledger.js";

/** What one source says about one entry at one time: in its catalog, or by reporting facts about it. */
export interface Statement {
  at: Instant;
  source: string;
  kind: "listing" | "fact";
  /** The source knows nothing but this, so it withdraws whatever else it claimed. */
  complete?: boolean;
  description: Description;
}

/** The claim that an item exists. */
const PRESENT = "present";

/** Set on an asset whose checks are listed. Only then can a check known from results alone count as left out. */
export const LISTS_CHECKS = "listsChecks";

export const LINK_FIELDS = ["upstream", "assets", "attributes", "alsoChecks", "inputs", "outputs"];
const UNION_FIELDS = new Set([...LINK_FIELDS, "aliases"]);
const INSTRUCTIONS = new Set(["removed", "addAssets", "removeAssets", LISTS_CHECKS]);

/** Applies a statement, and gives the items whose claims it changed. */
export function hear(claims: ByItem<ItemClaims>, statement: Statement): Item[] {
  const changed = statement.complete ? withdrawUnlisted(claims, statement) : [];
  for (const [item, patch] of itemsOf(statement.description)) {
    const ofItem = (claims[item] ??= {});
    const moved = patch.removed
      ? withdrawAll(ofItem, claimantsOf(statement.source), true)
      : claimAll(ofItem, patch, statement);
    if (moved) changed.push(item);
  }
  return changed;
}

/** What the claims amount to: the most recent value, or the union for a list. Nothing, if no source knows the item. */
export function consensus(item: Item, claims: ItemClaims): Fields | undefined {
  const claimants = (claims[PRESENT] ?? []).map(([claimant]) => claimant);
  if (claimants.length === 0) return undefined;
  const fields: Fields = {};
  for (const [field, values] of Object.entries(claims)) {
    if (field === PRESENT || !values?.length) continue;
    fields[field] = UNION_FIELDS.has(field)
      ? distinct(values.flatMap(([, list]) => list))
      : values.at(-1)?.[1];
  }
  const source = isCheck(item) && sourceOf(claimants.find((claimant) => !isFact(claimant)) ?? claimants[0]);
  return source ? { ...fields, source } : fields;
}

export function isClaimedBy(claims: ItemClaims | undefined, source: string): boolean {
  return claimantsOf(source).some((claimant) => valueOf(claims, PRESENT, claimant));
}

function claimantsOf(source: string): [listing: string, fact: string] {
  return [`listing:${source}`, `fact:${source}`];
}

function isFact(claimant: string): boolean {
  return claimant.startsWith("fact:");
}

function sourceOf(claimant = ""): string {
  return claimant.slice(claimant.indexOf(":") + 1);
}

function valueOf(claims: ItemClaims | undefined, field: string, claimant: string): Json | undefined {
  return claims?.[field]?.find(([who]) => who === claimant)?.[1];
}

function claimAll(claims: ItemClaims, patch: Fields, { kind, source, complete }: Statement): boolean {
  const claimant = `${kind}:${source}`;
  const values: Fields = complete
    ? { ...Object.fromEntries(Object.keys(claims).map((field) => [field, null])), ...patch, [PRESENT]: true }
    : { ...patch, [PRESENT]: true };
  if (patch.addAssets || patch.removeAssets) {
    const base = values.assets === undefined ? { assets: valueOf(claims, "assets", claimant) } : values;
    values.assets = edited(listIn(base, "assets"), listIn(patch, "addAssets"), listIn(patch, "removeAssets"));
  }
  let changed = false;
  for (const field in values) {
    const value = values[field];
    if (value !== undefined && !INSTRUCTIONS.has(field) && claim(claims, field, claimant, value))
      changed = true;
  }
  return changed;
}

function claim(claims: ItemClaims, field: string, claimant: string, value: Json): boolean {
  const before = claims[field] ?? [];
  const unmoved = isDeepStrictEqual(valueOf(claims, field, claimant) ?? null, value);
  if (unmoved && (value === null || field === PRESENT || UNION_FIELDS.has(field))) return false;
  const others = before.filter(([who]) => who !== claimant);
  claims[field] = value === null ? others : [...others, [claimant, value]];
  return !unmoved || !isDeepStrictEqual(before.at(-1)?.[1], value);
}

function withdrawUnlisted(claims: ByItem<ItemClaims>, { source, description }: Statement): Item[] {
  const [listing, fact] = claimantsOf(source);
  const root = description[ROOT];
  const speaksForFacts = root === undefined || root[LISTS_CHECKS] === true;
  return itemsOf(claims)
    .filter(([item, ofItem]) => {
      if (description[item]) return false;
      // A rule that its tool no longer has is over, whoever else passed on its results.
      const endsCheck = isCheck(item) && valueOf(ofItem, PRESENT, listing) === true;
      return withdrawAll(ofItem, speaksForFacts || endsCheck ? [listing, fact] : [listing], endsCheck);
    })
    .map(([item]) => item);
}

function withdrawAll(claims: ItemClaims, claimants: string[], overrulesFacts: boolean): boolean {
  let changed = false;
  for (const [field, values = []] of Object.entries(claims)) {
    const kept = values.filter(
      ([who]) => !claimants.includes(who) && !(overrulesFacts && field === PRESENT && isFact(who)),
    );
    claims[field] = kept;
    changed ||= kept.length < values.length;
  }
  return changed;
}
