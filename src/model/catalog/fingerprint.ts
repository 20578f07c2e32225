import type { Instant } from "../time.js";

/** In place of a fingerprint's number, on a result that is identified by its key. Numbers start at 1. */
export const NO_FINGERPRINT = 0;

/** In place of a check's number, on a result whose origin is ignored or whose check is yet to be worked out. */
export const NO_CHECK = -1;

/** From this time on, a fingerprint's results are those of this check. */
export interface Assignment {
  from: Instant;
  checkNo: number;
}

/** What a tool tests on one subject, at one origin. Results belong to it, and through it to a check. */
export interface Fingerprint {
  no: number;
  attributeNo: number | null;
  text: string;
  origin: string | null;
  type: string;
  name: string | null;
  /** The keys that find its check: the plain one first, and then ever more specific ones. */
  keys: string[];
  toolIds: string[];
  /** The checks that were made for it or that it adopted. It keeps them, so that no key moves. */
  ownChecks: number[];
  /** Oldest first, and derived. The first holds from the beginning of time. */
  assignments: Assignment[];
}
