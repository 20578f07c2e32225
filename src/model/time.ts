/** Milliseconds since 1970, UTC. */
export type Instant = number;

export type Clock = () => Instant;

/** Earlier than any time a write may carry. */
export const BEGINNING: Instant = -1;

export const MINUTE = 60_000;
export const DAY = 86_400_000;

export function formatInstant(instant: Instant): string {
  return new Date(instant).toISOString();
}
