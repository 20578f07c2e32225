import type { IssueStatus } from "../../model/vocabulary.js";
import type { Incident } from "./definitions.js";

export const DAYS = 60;

export const CARRIER_FEED_BROKE = 4;

/** Four days ago the carrier renamed the fields of its feed, and nobody has fixed the loader yet. */
export function carrierFeedBroke(effect: Pick<Incident, "failing" | "outcome" | "exceptions">): Incident {
  return { from: CARRIER_FEED_BROKE, message: "The carrier's feed changed its format", ...effect };
}

export const ORDERS_LOADED_TWICE: Incident = {
  from: 23,
  to: 21,
  failing: 0.34,
  message: "A retried backfill loaded some orders twice",
  exceptions: { "480113": { order_id: 480113, copies: 2 }, "480114": { order_id: 480114, copies: 2 } },
};

export const BEFORE_ADDRESS_CLEANUP: Incident = {
  from: DAYS,
  to: 35,
  failing: 0.41,
  message: "Contact details from the old shop have not been cleaned",
};

export const WAREHOUSE_TIMEOUT: Incident = {
  from: 12,
  to: 12,
  outcome: "ERROR",
  message: "The query timed out",
};

export const LEDGER_DRIFT: Incident = {
  from: 9,
  outcome: "WARN",
  message: "Revenue differs from the ledger by 0.8%",
};

export const MUTE = {
  id: "shop.products#category@not_null",
  days: 14,
  reason: "The spring range gets its categories at launch",
};

interface Triage {
  check: string;
  daysAgo: number;
  status: IssueStatus;
  assignee: string;
  note: string;
}

export const TRIAGES: Triage[] = [
  {
    check: "feeds.carrier_tracking@schema",
    daysAgo: CARRIER_FEED_BROKE,
    status: "INVESTIGATING",
    assignee: "integrations-team",
    note: "The carrier has sent its new field names",
  },
  {
    check: "marts.fct_orders#order_id@unique",
    daysAgo: ORDERS_LOADED_TWICE.from,
    status: "FIXED",
    assignee: "analytics-team",
    note: "Removed the copies; the backfill now merges by order",
  },
  {
    check: "marts.daily_revenue@matches_ledger",
    daysAgo: LEDGER_DRIFT.from,
    status: "EXPECTED",
    assignee: "finance-team",
    note: "Gift cards reach the ledger when the month is closed",
  },
];
