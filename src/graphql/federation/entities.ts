import { InputError } from "../../model/errors.js";
import type { Subject } from "../../model/subjects.js";
import { SUBJECT_KINDS, type SubjectKind } from "../../model/vocabulary.js";
import type { RequestContext } from "../context.js";
import { TYPE_NAMES } from "../scores/scored.type.js";
import { placeholderFor } from "./placeholders.js";

export const FEDERATION_LINK =
  'extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key", "@shareable"])';

type ResolveReference = (reference: { id?: unknown }, context: RequestContext) => Promise<Subject>;

function referenceResolver(kind: SubjectKind): ResolveReference {
  // Async, so that one bad reference fails alone and leaves the promises of the others handled.
  return async ({ id }, { reading }) => {
    if (typeof id !== "string" && typeof id !== "number") {
      throw InputError.at("representations", `each ${TYPE_NAMES[kind]} needs an id that is text`);
    }
    const ref = { kind, id: String(id) };
    const found = await reading.use((view) => view.subjects.find(ref));
    // A copy, because Apollo writes __typename onto it and requests share the original.
    return found ? { ...found } : placeholderFor(ref);
  };
}

/** Look-ups made in one tick load together, so any number of references takes the same statements. */
export function referenceResolvers(): Record<string, { __resolveReference: ResolveReference }> {
  return Object.fromEntries(
    SUBJECT_KINDS.map((kind) => [TYPE_NAMES[kind], { __resolveReference: referenceResolver(kind) }]),
  );
}
