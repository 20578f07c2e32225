import { isDeepStrictEqual } from "node:util";
import {
  type Description,
  edited,
  type Fields,
  isCheck,
  isFingerprint,
  type Item,
  LINK_FIELDS,
  listIn,
  ROOT,
} from "../../model/catalog/fields.js";
import { distinct } from "../../model/collections.js";
import type { Json } from "../../model/vocabulary.js";
import type { SourceValueKind } from "../../store/entities/source-value.js";
import { isSuiteField, type SuiteListing } from "../identity/suite-listings.js";

/** What one source says about one entry: in a listing, or by reporting facts about it. */
export interface Statement {
  kind: SourceValueKind;
  source: string;
  description: Description;
  suites?: SuiteListing[];
}

/** A source's listings and its facts are kept apart, since a listing can withdraw what only facts had shown. */
type Sender = `listing:${string}` | `fact:${string}`;
type FieldValues = readonly (readonly [Sender, Json])[];

/** For each field of one item, who gives it which value, the most recent last. It is never changed in place. */
export type SourceValues = Readonly<Record<string, FieldValues | undefined>>;

/** The field that says that an item exists. */
const PRESENT = "present";

/** Set on an asset whose checks are listed. Only then can a check known from results alone count as left out. */
export const LISTS_CHECKS = "listsChecks";

const UNION_FIELDS = new Set([...LINK_FIELDS, "aliases"]);
const INSTRUCTIONS = new Set(["removed", "addAssets", "removeAssets", LISTS_CHECKS]);

/** Gives the very same object if the statement makes no difference to the item, now or later. */
export function apply(values: SourceValues, item: Item, statement: Statement): SourceValues {
  const { kind, source, description } = statement;
  const [listing, fact] = [`listing:${source}`, `fact:${source}`] as const;
  const patch = description[item];
  if (patch?.removed) return withdraw(values, [listing, fact], true);
  if (patch) return setFields(values, kind === "FACTS" ? fact : listing, patch, kind === "COMPLETE");
  if (kind !== "COMPLETE") return values;
  const root = description[ROOT];
  const speaksForFacts = root === undefined || root[LISTS_CHECKS] === true;
  // A check that its tool no longer has is over, whoever else passed on its results.
  const endsCheck = isAnyCheck(item) && valueOf(values, PRESENT, listing) === true;
  return withdraw(values, speaksForFacts || endsCheck ? [listing, fact] : [listing], endsCheck);
}

/** For each field the most recent value, or the union for a list. Nothing, if no source knows the item. */
export function mergeSources(values: SourceValues, item: Item): Fields | undefined {
  const senders = sendersOf(values);
  if (senders.length === 0) return undefined;
  const fields: Fields = {};
  for (const [field, given] of Object.entries(values)) {
    if (field === PRESENT || !given?.length) continue;
    fields[field] = UNION_FIELDS.has(field) ? distinct(given.flatMap(([, list]) => list)) : given.at(-1)?.[1];
  }
  const source = isAnyCheck(item) && sourceOf(senders.find((sender) => !isFact(sender)) ?? senders[0]);
  return source ? { ...fields, source } : fields;
}

export function sourcesKnowing(values: SourceValues): string[] {
  return distinct(sendersOf(values).map(sourceOf));
}

function isAnyCheck(item: Item): boolean {
  return isCheck(item) || isFingerprint(item);
}

function sendersOf(values: SourceValues): Sender[] {
  return (values[PRESENT] ?? []).map(([sender]) => sender);
}

function isFact(sender: Sender): boolean {
  return sender.startsWith("fact:");
}

function sourceOf(sender: Sender | undefined): string {
  return sender?.slice(sender.indexOf(":") + 1) ?? "";
}

function valueOf(values: SourceValues, field: string, sender: Sender): Json | undefined {
  return values[field]?.find(([who]) => who === sender)?.[1];
}

function setFields(values: SourceValues, sender: Sender, patch: Fields, resetsOthers: boolean): SourceValues {
  const reset = resetsOthers && Object.fromEntries(Object.keys(values).map((field) => [field, null]));
  const sent: Fields = { ...reset, ...patch, [PRESENT]: true };
  if (patch.addAssets || patch.removeAssets) {
    const base = sent.assets === undefined ? { assets: valueOf(values, "assets", sender) } : sent;
    sent.assets = edited(listIn(base, "assets"), listIn(patch, "addAssets"), listIn(patch, "removeAssets"));
  }
  let next = values;
  for (const field in sent) {
    const value = sent[field];
    const given = values[field] ?? [];
    if (value === undefined || INSTRUCTIONS.has(field) || isSuiteField(field)) continue;
    if (isRepeat(given, field, sender, value)) continue;
    const others = given.filter(([who]) => who !== sender);
    next = { ...next, [field]: value === null ? others : [...others, [sender, value]] };
  }
  return next;
}

/** To give a value again makes it the most recent, which matters only if another has been given since. */
function isRepeat(given: FieldValues, field: string, sender: Sender, value: Json): boolean {
  const own = given.findIndex(([who]) => who === sender);
  if (own === -1) return value === null;
  const compared = given.slice(own, field === PRESENT || UNION_FIELDS.has(field) ? own + 1 : undefined);
  return compared.every(([, other]) => isDeepStrictEqual(other, value));
}

function withdraw(values: SourceValues, senders: Sender[], overrulesFacts: boolean): SourceValues {
  let next = values;
  for (const [field, given = []] of Object.entries(values)) {
    const kept = given.filter(
      ([who]) => !senders.includes(who) && !(overrulesFacts && field === PRESENT && isFact(who)),
    );
    if (kept.length < given.length) next = { ...next, [field]: kept };
  }
  return next;
}
