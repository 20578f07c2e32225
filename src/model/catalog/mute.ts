import type { Instant } from "../time.js";

export const MAX_MUTE_DAYS = 90;

/** It holds from `since` up to but not including `until`. The mutes of one check are oldest first and do not overlap. */
export interface CheckMute {
  since: Instant;
  until: Instant;
  reason: string;
  by: string | null;
  /** Later than `until` if an unmute or another mute ended it early. */
  plannedUntil: Instant;
  endedBy: string | null;
}

export function muteAt(mutes: readonly CheckMute[], time: Instant): CheckMute | null {
  return mutes.find(({ since, until }) => since <= time && time < until) ?? null;
}

/** For two checks that become one. The mutes of `other` hold only at times that none of `own` covers. */
export function joinMutes(own: CheckMute[] = [], other: CheckMute[] = []): CheckMute[] | undefined {
  const uncovered = own.reduce((parts, cover) => parts.flatMap((part) => outside(part, cover)), other);
  const joined = [...own, ...uncovered].sort((a, b) => a.since - b.since);
  return joined.length > 0 ? joined : undefined;
}

function outside(mute: CheckMute, cover: CheckMute): CheckMute[] {
  if (mute.until <= cover.since || cover.until <= mute.since) return [mute];
  const before = { ...mute, until: cover.since, plannedUntil: cover.since, endedBy: null };
  return [before, { ...mute, since: cover.until }].filter(({ since, until }) => since < until);
}
