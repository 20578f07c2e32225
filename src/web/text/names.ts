import type { EvidenceGapKind, GroupKind, ScoreModel, ScoreStatus } from "../generated/operations.js";

export const MODEL_NAMES: Record<ScoreModel, string> = {
  WEIGHTED: "Weighted",
  RULE_AVERAGE: "Rule average",
  DIMENSIONAL: "Dimensional",
  MEASURES: "Measures",
  TEST_HEALTH: "Test health",
};

export const GROUP_NAMES: Record<GroupKind, string> = {
  DOMAIN: "Domains",
  DATA_PRODUCT: "Data products",
  DATASTORE: "Datastores",
  APPLICATION: "Applications",
  TAG: "Tags",
  TERM: "Terms",
};

export const GAPS: Record<EvidenceGapKind, { name: string; fault: string; remedy: string }> = {
  ERRORED: { name: "Crashed", fault: "crashed", remedy: "Repair the check" },
  SKIPPED: { name: "Skipped", fault: "was skipped", remedy: "Repair the build before it" },
  STALE: { name: "Stale", fault: "has no recent result", remedy: "Run it, and import the result" },
  MUTED: { name: "Muted", fault: "is muted", remedy: "Fix the fault, and unmute it" },
  NEVER_RAN: { name: "Never ran", fault: "has never run", remedy: "Run it, and import the result" },
  UNCHECKED_ASSET: { name: "Unchecked asset", fault: "has no check", remedy: "Write a first check" },
  UNCHECKED_ATTRIBUTE: { name: "Unchecked column", fault: "has no check", remedy: "Write a check on it" },
};

export const WHY_UNSCORED: Record<ScoreStatus, string> = {
  CALCULATED: "No score",
  PROPAGATED: "No score",
  NO_CHECKS: "No checks",
  NO_RESULTS: "No results",
  EXPIRED: "Expired",
  NOT_SCORABLE: "Not scored",
};

/** `NO_ACTION_NEEDED` as `No action needed`. */
export function inWords(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).toLowerCase().replaceAll("_", " ");
}
