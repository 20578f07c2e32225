import type { Instant } from "../time.js";

/** Values that hold from `from` until the next version of their timeline. */
export type Version<Fields> = Fields & { from: Instant; removed?: true };

/** Oldest first. It is empty when nothing stands behind its item any more, as after a retraction. */
export type Timeline<Fields> = Version<Fields>[];

export function versionAt<Item extends { from: Instant }>(timeline: Item[], at: Instant): Item | undefined {
  return timeline.findLast((version) => version.from <= at);
}
