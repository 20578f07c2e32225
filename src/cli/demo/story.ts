import type { Episode } from "./blueprint.js";

export const DAYS = 60;

/** Four days ago the carrier renamed the fields of its feed, and nobody has fixed the loader yet. */
export function carrierFeedBroke(effect: Pick<Episode, "failing" | "outcome">): Episode {
  return { from: 4, message: "The carrier's feed changed its format", ...effect };
}

export const ORDERS_LOADED_TWICE: Episode = {
  from: 23,
  to: 21,
  failing: 0.34,
  message: "A retried backfill loaded some orders twice",
};

export const BEFORE_ADDRESS_CLEANUP: Episode = {
  from: DAYS,
  to: 35,
  failing: 0.41,
  message: "Contact details from the old shop have not been cleaned",
};

export const WAREHOUSE_TIMEOUT: Episode = {
  from: 12,
  to: 12,
  outcome: "ERROR",
  message: "The query timed out",
};

export const LEDGER_DRIFT: Episode = {
  from: 9,
  outcome: "WARN",
  message: "Revenue differs from the ledger by 0.8%",
};
