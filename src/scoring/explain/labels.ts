import type { CatalogHistory } from "../../model/catalog/catalog-history.js";
import { distinct, groupBy, remember } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { Check, Subject } from "../../model/subjects.js";
import { DIMENSIONS, SIGNAL_CATEGORIES, SIGNAL_KINDS } from "../../model/vocabulary.js";
import type { Step } from "../step.js";
import type { Cause } from "./causes.js";
import type { Leaf } from "./losses.js";

const TERMS = new Set<string>([...DIMENSIONS, ...SIGNAL_CATEGORIES, ...SIGNAL_KINDS]);

/** A part is read beneath its parent, so its own name is enough, but for a check, whose key many columns share. */
export function labelOfPart({ of }: Step, history: CatalogHistory): string {
  if (typeof of === "string") return inWords(of);
  return of.subjectKind === "CHECK" && of.attribute
    ? `${nameOf(of, history)} on ${pathOf(of.attribute, history, false)}`
    : nameOf(of, history);
}

/** A leaf is read alone, so its label says where it is, such as `not_null on orders.email`. */
export function labelOfLeaf(
  { subject, aspect }: Pick<Leaf, "subject" | "aspect">,
  history: CatalogHistory,
): string {
  if (aspect !== null) return `${inWords(aspect)} of ${pathOf(subject, history)}`;
  return subject.subjectKind === "CHECK"
    ? `${nameOf(subject, history)} on ${pathOf(subject.attribute ?? subject.asset, history)}`
    : pathOf(subject, history);
}

export function labelOfCause(cause: Cause, history: CatalogHistory): string {
  const label = labelOfLeaf(cause, history);
  return cause.mute ? `${label} (${cause.mute === "STARTED" ? "muted" : "mute ended"})` : label;
}

function pathOf(subject: Subject, history: CatalogHistory, withAsset = true): string {
  const holder = subject.subjectKind === "ATTRIBUTE" && (subject.parent ?? (withAsset && subject.asset));
  return holder ? `${pathOf(holder, history, withAsset)}.${subject.name}` : nameOf(subject, history);
}

function nameOf(subject: Subject, history: CatalogHistory): string {
  if (subject.subjectKind === "CHECK") return shortNameOf(subject);
  const isShared = subject.subjectKind === "ASSET" && sharedNames(history).has(fold(subject.name));
  return isShared ? subject.id : subject.name;
}

/**
 * dbt makes up a test's name from its kind, table, column and arguments, as in `not_null_orders_email`, and ends a
 * long one in a hash. The label names the place itself, and the key tells the tests there apart.
 */
function shortNameOf({ name, key, asset }: Check): string {
  const [kind = key] = /^[a-z]+(_[a-z]+)*/.exec(key) ?? [];
  const kindAt = `_${name}`.indexOf(`_${kind}_`);
  // Before the kind may come `source` or a package's name.
  const isSpelledOut =
    kindAt === 0 || (kindAt > 0 && fold(name).includes(fold(asset.name), kindAt + kind.length));
  return /^\w+$/.test(name) && (isSpelledOut || /_[0-9a-f]{32}$/.test(name)) ? key : name;
}

const sharedNamesOf = new WeakMap<CatalogHistory, Set<string>>();

/** Over all time, since the causes of a change can name both a removed table and the one that took its place. */
function sharedNames(history: CatalogHistory): Set<string> {
  return remember(sharedNamesOf, history, () => {
    const names = history
      .entries()
      .flatMap((entry) =>
        entry.kind === "ASSET" ? distinct(entry.head.versions.map(({ name }) => fold(name ?? entry.id))) : [],
      );
    return new Set(
      [...groupBy(names, (name) => name)].flatMap(([name, uses]) => (uses.length > 1 ? name : [])),
    );
  });
}

function inWords(label: string): string {
  return TERMS.has(label) ? label.charAt(0) + label.slice(1).toLowerCase().replaceAll("_", " ") : label;
}
