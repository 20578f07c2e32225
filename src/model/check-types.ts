import { fold } from "./ids.js";
import type { CheckRole, Dimension } from "./vocabulary.js";

interface CheckTraits {
  dimension: Dimension;
  role: CheckRole;
  /** Whether empty rows are left out of a result's score. */
  skipsNulls: boolean;
}

export const CHECK_TYPES = {
  not_null: { dimension: "COMPLETENESS", role: "SCORED", skipsNulls: false },
  unique: { dimension: "UNIQUENESS", role: "SCORED", skipsNulls: true },
  accepted_values: { dimension: "VALIDITY", role: "SCORED", skipsNulls: true },
  json_schema: { dimension: "VALIDITY", role: "SCORED", skipsNulls: true },
  pattern: { dimension: "CONFORMITY", role: "SCORED", skipsNulls: true },
  length: { dimension: "CONFORMITY", role: "SCORED", skipsNulls: true },
  data_type: { dimension: "CONFORMITY", role: "SCORED", skipsNulls: true },
  range: { dimension: "ACCURACY", role: "SCORED", skipsNulls: true },
  aggregate: { dimension: "ACCURACY", role: "SCORED", skipsNulls: true },
  precision: { dimension: "PRECISION", role: "SCORED", skipsNulls: true },
  relationship: { dimension: "CONSISTENCY", role: "SCORED", skipsNulls: true },
  reconciliation: { dimension: "CONSISTENCY", role: "SCORED", skipsNulls: true },
  freshness: { dimension: "TIMELINESS", role: "MONITORED", skipsNulls: false },
  row_count: { dimension: "VOLUMETRICS", role: "MONITORED", skipsNulls: false },
  schema: { dimension: "CONFORMITY", role: "MONITORED", skipsNulls: false },
  duplicate_rows: { dimension: "UNIQUENESS", role: "MONITORED", skipsNulls: false },
  model_run: { dimension: "TIMELINESS", role: "OPERATIONAL", skipsNulls: false },
  unit_test: { dimension: "UNCATEGORIZED", role: "OPERATIONAL", skipsNulls: false },
  statistic: { dimension: "UNCATEGORIZED", role: "INFORMATIONAL", skipsNulls: false },
  performance: { dimension: "UNCATEGORIZED", role: "INFORMATIONAL", skipsNulls: false },
  cost: { dimension: "UNCATEGORIZED", role: "INFORMATIONAL", skipsNulls: false },
} as const satisfies Record<string, CheckTraits>;

export type CheckType = keyof typeof CHECK_TYPES;

const TRAITS_BY_TYPE = new Map<string, CheckTraits>(Object.entries(CHECK_TYPES));
const ANY_OTHER_TYPE: CheckTraits = { dimension: "UNCATEGORIZED", role: "SCORED", skipsNulls: false };

export function traitsOf(type: string): CheckTraits {
  return TRAITS_BY_TYPE.get(type) ?? TRAITS_BY_TYPE.get(fold(type)) ?? ANY_OTHER_TYPE;
}

export function isOfType(check: { type: string }, type: CheckType): boolean {
  return fold(check.type) === type;
}
