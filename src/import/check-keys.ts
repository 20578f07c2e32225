import { groupBy } from "../model/collections.js";
import { fold } from "../model/ids.js";
import { MAX_NAME_LENGTH } from "../model/input/fields.js";
import { digest } from "./values.js";

export interface KeyRequest {
  /** The id of the asset or attribute that the check is on. */
  subject: string;
  /** From the plainest, such as the check's kind, to one that no other check has. */
  candidates: readonly [string, ...string[]];
}

/**
 * Gives each check the plainest key that no other check on its subject could have. Checks whose keys collide all
 * move to their next candidate, so no key depends on the order of a file.
 */
export function assignKeys<Request extends KeyRequest>(requests: readonly Request[]): Map<Request, string> {
  const choices = requests.map((request) => ({ request, key: request.candidates[0], level: 0 }));
  for (let moved = true; moved;) {
    moved = false;
    const byKey = groupBy(choices, ({ request, key }) => fold(`${request.subject}\0${key}`));
    for (const choice of [...byKey.values()].filter((duplicates) => duplicates.length > 1).flat()) {
      const next = choice.request.candidates[++choice.level];
      if (next === undefined) continue;
      choice.key = next;
      moved = true;
    }
  }
  return new Map(choices.map(({ request, key }) => [request, withinLimit(key)]));
}

/** A generated name can spell out hundreds of accepted values. */
export function withinLimit(key: string): string {
  if (key.length <= MAX_NAME_LENGTH) return key;
  const suffix = `~${digest(key)}`;
  return key.slice(0, MAX_NAME_LENGTH - suffix.length).toWellFormed() + suffix;
}
