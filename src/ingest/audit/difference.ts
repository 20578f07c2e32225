import { isDeepStrictEqual } from "node:util";
import { type Timeline, versionAt } from "../../model/catalog/timeline.js";
import { compare, distinct } from "../../model/collections.js";
import type { Instant } from "../../model/time.js";
import { type Fields, LINK_FIELDS } from "../../model/catalog/fields.js";

/** The fields that changed. One that was or is not set is null, and a list of links that was emptied is `[]`. */
export interface Difference {
  effectiveAt: Instant;
  before: Fields;
  after: Fields;
}

const BOOKKEEPING = ["from", "declaredAssets"];

export function differenceAt(
  effectiveAt: Instant,
  was: Fields = {},
  is: Fields = {},
): Difference | undefined {
  const names = Object.keys({ ...was, ...is }).filter(
    (name) => !BOOKKEEPING.includes(name) && !isDeepStrictEqual(was[name] ?? null, is[name] ?? null),
  );
  if (names.length === 0) return undefined;
  const emptied = (name: string): [] | null => (LINK_FIELDS.includes(name) ? [] : null);
  return {
    effectiveAt,
    before: Object.fromEntries(names.map((name) => [name, was[name] ?? null])),
    after: Object.fromEntries(names.map((name) => [name, is[name] ?? emptied(name)])),
  };
}

/** Where two histories first part, which after a late run is not at their end. An earlier start alone is no change. */
export function firstDifference(before: Timeline<Fields>, after: Timeline<Fields>): Difference | undefined {
  const parted = before.findIndex((version, index) => !isDeepStrictEqual(version, after[index]));
  const shared = parted === -1 ? before.length : parted;
  const times = [...before.slice(shared), ...after.slice(shared)].map(({ from }) => from);
  for (const at of distinct(times).sort(compare)) {
    const [was, is] = [before, after].map((timeline) => versionAt(timeline, at) ?? timeline[0]);
    const difference = differenceAt(at, was, is);
    if (difference) return difference;
  }
  return undefined;
}
