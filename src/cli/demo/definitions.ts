import type { AssetInput, CheckInput } from "../../model/input/catalog.js";
import type { Outcome, Properties } from "../../model/vocabulary.js";

// The types that define the demo: a catalog, plus how each check behaves from day to day.

/** Days on which a check gives unusual results. Days count back from the latest run, which is 0. */
export interface Incident {
  from: number;
  /** Left out, it is still going on. */
  to?: number;
  /** The share of rows that fail. */
  failing?: number;
  /** Reported in place of row counts. */
  outcome?: Outcome;
  message: string;
  /** A sample of the failing records, by key. */
  exceptions?: Record<string, Properties>;
}

export interface DemoCheck extends CheckInput {
  /** For its definition. */
  arguments?: Properties;
  /** The share of rows that fail on a usual day. */
  failing?: number;
  incidents?: Incident[];
  /** For a check with `groupBy`: the share of rows that fail in each segment. */
  segments?: Record<string, number>;
}

export interface DemoColumn {
  name: string;
  dataType: string;
  weight?: number;
  critical?: boolean;
  checks?: DemoCheck[];
  keys?: DemoColumn[];
  /** What its profiles find, beyond what its checks imply. */
  profile?: {
    nulls?: number;
    median?: number;
    latestMedian?: number;
    /** Each value of a column that has few, with its share of the rows that are not null. */
    values?: Record<string, number>;
  };
}

export interface DemoAsset extends Omit<AssetInput, "attributes" | "checks"> {
  /** Its size at the latest run. */
  rows?: number;
  /** Nothing has checked it since this many days ago. */
  lastChecked?: number;
  columns?: DemoColumn[];
  /** Checks of the whole asset, which report an outcome and no row counts. */
  checks?: DemoCheck[];
}

export function column(name: string, dataType: string, ...checks: DemoCheck[]): DemoColumn {
  return { name, dataType, checks };
}

export function profiled(profile: DemoColumn["profile"], plain: DemoColumn): DemoColumn {
  return { ...plain, profile };
}

export function jsonColumn(name: string, keys: DemoColumn[], ...checks: DemoCheck[]): DemoColumn {
  return { ...column(name, "jsonb", ...checks), keys };
}

export function primaryKey(name: string, ...duplicates: Incident[]): DemoColumn {
  const checks = [{ key: "not_null" }, { key: "unique", incidents: duplicates }];
  return { ...column(name, "bigint", ...checks), weight: 200, critical: true };
}

/** A text column whose check accepts just the values that it has. */
export function category(name: string, values: Record<string, number>): DemoColumn {
  const check = { key: "accepted_values", arguments: { values: Object.keys(values) } };
  return profiled({ values }, column(name, "text", check));
}
