import type { AssetInput, CheckInput } from "../../model/input/catalog.js";
import type { Outcome } from "../../model/vocabulary.js";

// The terms in which the demo is written: a catalog, plus how each check behaves from day to day.

/** A stretch of days on which a check is not its usual self. Days count back from the latest run, which is 0. */
export interface Episode {
  from: number;
  /** Left out, it is still going on. */
  to?: number;
  /** The share of rows that fail. */
  failing?: number;
  /** Reported in place of row counts. */
  outcome?: Outcome;
  message: string;
}

export interface DemoCheck extends CheckInput {
  /** The share of rows that fail on a usual day. */
  failing?: number;
  episodes?: Episode[];
}

export interface DemoColumn {
  name: string;
  dataType: string;
  weight?: number;
  critical?: boolean;
  checks?: DemoCheck[];
}

export interface DemoAsset extends Omit<AssetInput, "attributes" | "checks"> {
  /** Its size at the latest run. */
  rows?: number;
  columns?: DemoColumn[];
  /** Checks of the whole asset, which report an outcome and no row counts. */
  checks?: DemoCheck[];
}

export function column(name: string, dataType: string, ...checks: DemoCheck[]): DemoColumn {
  return { name, dataType, checks };
}

export function primaryKey(name: string, ...duplicates: Episode[]): DemoColumn {
  const checks = [{ key: "not_null" }, { key: "unique", episodes: duplicates }];
  return { ...column(name, "bigint", ...checks), weight: 200, critical: true };
}
