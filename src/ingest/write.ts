import type { Problem } from "../model/errors.js";
import type { ChangeCounts, Receipt } from "../model/receipt.js";
import type { Instant } from "../model/time.js";
import type { Change } from "../store/queries/audit.js";
import type { Sql } from "../store/sql.js";
import type { Workspace } from "./catalog/workspace.js";

/** One write, in its transaction and with the lock held. */
export interface Write {
  sql: Sql;
  workspace: Workspace;
  revision: number;
  /** Later than that of every earlier write. */
  now: Instant;
  by: string | null;
  /** The names that an alert rule may give as its channel. */
  channels: readonly string[];
}

export interface Written {
  receipt: Receipt;
  /** A write that changed nothing takes no revision, and so costs no cache its entries. */
  changed: boolean;
  /** For the audit log. */
  changes?: Change[];
  newestFactAt?: Instant;
}

const NO_CHANGES: ChangeCounts = { created: 0, updated: 0, unchanged: 0, removed: 0 };

export function receiptOf(
  counts: Partial<ChangeCounts>,
  rest: { runId?: string; catalog?: ChangeCounts; warnings?: Problem[]; skipped?: number },
): Receipt {
  return { ...NO_CHANGES, ...counts, runId: null, skipped: 0, catalog: NO_CHANGES, warnings: [], ...rest };
}
