export const SCORE_MODELS = ["WEIGHTED"] as const;
export type ScoreModel = (typeof SCORE_MODELS)[number];

export const SCORE_STATUSES = [
  "CALCULATED",
  "PROPAGATED",
  "NO_CHECKS",
  "NO_RESULTS",
  "EXPIRED",
  "NOT_SCORABLE",
] as const;
export type ScoreStatus = (typeof SCORE_STATUSES)[number];

export const SCORE_BANDS = ["GREEN", "AMBER", "RED"] as const;
export type ScoreBand = (typeof SCORE_BANDS)[number];

export const DIMENSIONS = [
  "COMPLETENESS",
  "UNIQUENESS",
  "VALIDITY",
  "CONFORMITY",
  "ACCURACY",
  "PRECISION",
  "CONSISTENCY",
  "TIMELINESS",
  "VOLUMETRICS",
  "COVERAGE",
  "UNCATEGORIZED",
] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export const ASSET_KINDS = [
  "TABLE",
  "VIEW",
  "FILE",
  "STREAM",
  "MODEL",
  "DASHBOARD",
  "REPORT",
  "WORKBOOK",
  "WORKSHEET",
  "OTHER",
] as const;
export type AssetKind = (typeof ASSET_KINDS)[number];

export const GROUP_KINDS = ["DOMAIN", "DATA_PRODUCT", "TAG", "APPLICATION", "DATASTORE", "TERM"] as const;
export type GroupKind = (typeof GROUP_KINDS)[number];

export const SUBJECT_KINDS = ["CHECK", "ATTRIBUTE", "ASSET", ...GROUP_KINDS, "ORGANIZATION"] as const;
export type SubjectKind = (typeof SUBJECT_KINDS)[number];

export const CHECK_ROLES = ["SCORED", "MONITORED", "OPERATIONAL", "INFORMATIONAL"] as const;
export type CheckRole = (typeof CHECK_ROLES)[number];

export const CHECK_STATES = ["DRAFT", "ACTIVE", "RETIRED"] as const;
export type CheckState = (typeof CHECK_STATES)[number];

export const OUTCOMES = ["PASS", "WARN", "FAIL", "ERROR", "SKIPPED"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const PROPAGATIONS = ["MEAN", "MINIMUM"] as const;
export type Propagation = (typeof PROPAGATIONS)[number];

export const ORGANIZATION_ID = "organization";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };
export type Properties = Record<string, Json>;
