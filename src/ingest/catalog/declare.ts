import { type Timeline, versionAt } from "../../model/catalog/timeline.js";
import { compare, distinct, isPresent } from "../../model/collections.js";
import type { Instant } from "../../model/time.js";
import { LISTS_CHECKS } from "../observed/source-values.js";
import { edited, extend, type Fields, listIn, sameFields, without } from "../../model/catalog/fields.js";

type Declaration = { outcome: "changed" | "unchanged" } | { outcome: "too early"; lastChange: Instant };

/** Adds to an item's declared history, which only grows at its end. */
export function declare(timeline: Timeline<Fields>, patch: Fields, effectiveAt: Instant): Declaration {
  const last = timeline.at(-1);
  const base = versionAt(timeline, effectiveAt);
  const next = patched(base ?? {}, patch);
  const isRepeat = sameFields(base, next) && (base === last || base?.from === effectiveAt);
  // An asset or attribute that is named only to reach what it holds is not itself being changed.
  const isOnlyNamed = last && !last.removed && Object.keys(without(patch, LISTS_CHECKS)).length === 0;
  if (isRepeat || isOnlyNamed) return { outcome: "unchanged" };
  if (last && effectiveAt < last.from) return { outcome: "too early", lastChange: last.from };
  extend(timeline, effectiveAt, next);
  return { outcome: "changed" };
}

/** Naming an item again brings it back, so `removed` is the one field that does not stay when absent. */
function patched(declared: Fields, patch: Fields): Fields {
  const fields = {
    ...without(declared, "from", "removed"),
    ...without(patch, LISTS_CHECKS),
    ...membership(declared, patch),
    removed: patch.removed || undefined,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => isPresent(value)));
}

/** Where no whole list is declared, additions and removals are kept, to be laid over the observed members. */
function membership(declared: Fields, patch: Fields): Fields {
  const add = listIn(patch, "addAssets");
  const remove = listIn(patch, "removeAssets");
  const base = patch.assets === undefined ? declared : { assets: patch.assets };
  if (base.assets) {
    return { assets: edited(listIn(base, "assets"), add, remove), addAssets: null, removeAssets: null };
  }
  const added = edited(listIn(base, "addAssets"), add, remove);
  const removed = edited(listIn(base, "removeAssets"), remove, added);
  return { addAssets: added.length > 0 ? added : null, removeAssets: removed.length > 0 ? removed : null };
}

/** Two declared histories as one. Where both give a value, the upper one's stands. */
export function laidOver(upper: Timeline<Fields>, lower: Timeline<Fields>): Timeline<Fields> {
  const timeline: Timeline<Fields> = [];
  for (const at of distinct([...upper, ...lower].map(({ from }) => from)).sort(compare)) {
    const [above, below] = [versionAt(upper, at), versionAt(lower, at)];
    const aliases = edited(listIn(above, "aliases"), listIn(below, "aliases"), []);
    extend(timeline, at, { ...below, ...above, ...(aliases.length > 0 && { aliases }) });
  }
  return timeline;
}
