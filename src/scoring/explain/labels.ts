import type { Subject } from "../../model/subjects.js";
import { DIMENSIONS, SIGNAL_CATEGORIES, SIGNAL_KINDS } from "../../model/vocabulary.js";
import type { Step } from "../step.js";
import type { Leaf } from "./losses.js";

const TERMS = new Set<string>([...DIMENSIONS, ...SIGNAL_CATEGORIES, ...SIGNAL_KINDS]);

/** A part is read beneath its parent, so its own name is enough, but for a check, whose key many columns share. */
export function labelOfPart({ of }: Step): string {
  if (typeof of === "string") return inWords(of);
  return of.subjectKind === "CHECK" && of.attribute
    ? `${of.name} on ${pathOf(of.attribute, false)}`
    : of.name;
}

/** A leaf is read alone, so its label says where it is, such as `not_null on orders.email`. */
export function labelOfLeaf({ subject, aspect }: Pick<Leaf, "subject" | "aspect">): string {
  if (aspect !== null) return `${inWords(aspect)} of ${pathOf(subject)}`;
  return subject.subjectKind === "CHECK"
    ? `${subject.name} on ${pathOf(subject.attribute ?? subject.asset)}`
    : subject.name;
}

function pathOf(subject: Subject, withAsset = true): string {
  const holder = subject.subjectKind === "ATTRIBUTE" && (subject.parent ?? (withAsset && subject.asset));
  return holder ? `${pathOf(holder, withAsset)}.${subject.name}` : subject.name;
}

function inWords(label: string): string {
  return TERMS.has(label) ? label.charAt(0) + label.slice(1).toLowerCase().replaceAll("_", " ") : label;
}
