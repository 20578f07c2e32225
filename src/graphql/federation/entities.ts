import { remember } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { andThen } from "../../model/maybe-promise.js";
import type { Subject } from "../../model/subjects.js";
import { SUBJECT_KINDS, type SubjectKind } from "../../model/vocabulary.js";
import type { RequestContext } from "../context.js";
import { TYPE_NAMES } from "../scores/scored.type.js";
import { placeholderFor } from "./placeholders.js";

export const FEDERATION_LINK =
  'extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key", "@shareable"])';

export type Reference = Record<string, unknown>;

type ResolveReference<Entity = Subject> = (reference: Reference, context: RequestContext) => Promise<Entity>;

function keyOf(reference: Reference, field: string): string | number {
  const key = reference[field];
  if (typeof key === "string" || typeof key === "number") return key;
  throw InputError.at("representations", `each ${reference.__typename} needs its ${field} as text`);
}

export function referenceResolver(kind: SubjectKind, keyField: string): ResolveReference {
  // Async, so that one bad reference fails alone and leaves the promises of the others handled.
  return async (reference, { session }) => {
    const ref = { kind, id: String(keyOf(reference, keyField)) };
    return session.use(({ subjects }) =>
      andThen(subjects.find(ref), (subject) => (subject ? entityOf(subject) : placeholderFor(ref))),
    );
  };
}

const entities = new WeakMap<Subject, Subject>();

/** A copy, because Apollo writes __typename onto it. That is costly unless the copy has the field already. */
function entityOf(subject: Subject): Subject {
  return remember(entities, subject, (): Subject =>
    Object.assign({ __typename: TYPE_NAMES[subject.subjectKind] }, subject),
  );
}

/** Null for an unknown id: no placeholder could say truthfully when an issue opened. */
const resolveIssue: ResolveReference<object | null> = async (reference, { session }) => {
  const id = String(keyOf(reference, "id"));
  return (await session.use(({ issues }) => issues.find(id))) ?? null;
};

/** Look-ups made in one tick load together, so any number of references takes the same statements. */
export function referenceResolvers(): Record<
  string,
  { __resolveReference: ResolveReference<object | null> }
> {
  return {
    ...Object.fromEntries(
      SUBJECT_KINDS.map((kind) => [TYPE_NAMES[kind], { __resolveReference: referenceResolver(kind, "id") }]),
    ),
    Issue: { __resolveReference: resolveIssue },
  };
}
