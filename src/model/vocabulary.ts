export const SCORE_MODELS = ["WEIGHTED", "RULE_AVERAGE", "DIMENSIONAL", "MEASURES", "TEST_HEALTH"] as const;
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

export const SUBJECT_KINDS = [
  "CHECK",
  "ATTRIBUTE",
  "ASSET",
  "PIPELINE",
  ...GROUP_KINDS,
  "ORGANIZATION",
] as const;
export type SubjectKind = (typeof SUBJECT_KINDS)[number];

export const CHECK_ROLES = ["SCORED", "MONITORED", "OPERATIONAL", "INFORMATIONAL"] as const;
export type CheckRole = (typeof CHECK_ROLES)[number];

export const CHECK_STATES = ["DRAFT", "ACTIVE", "RETIRED"] as const;
export type CheckState = (typeof CHECK_STATES)[number];

export const OUTCOMES = ["PASS", "WARN", "FAIL", "ERROR", "SKIPPED"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const PROPAGATIONS = ["MEAN", "MINIMUM"] as const;
export type Propagation = (typeof PROPAGATIONS)[number];

/** The eight that DIMENSIONAL scores and weighs. */
export const WEIGHED_DIMENSIONS = [
  "COMPLETENESS",
  "COVERAGE",
  "CONFORMITY",
  "PRECISION",
  "ACCURACY",
  "CONSISTENCY",
  "TIMELINESS",
  "VOLUMETRICS",
] as const satisfies Dimension[];
export type WeighedDimension = (typeof WEIGHED_DIMENSIONS)[number];

export const MEASURE_OPERATIONS = ["AVERAGE", "MINIMUM", "MAXIMUM"] as const;
export type MeasureOperation = (typeof MEASURE_OPERATIONS)[number];

export const ISSUE_STATUSES = ["NEW", "INVESTIGATING", "FIXED", "EXPECTED", "NO_ACTION_NEEDED"] as const;
export type IssueStatus = (typeof ISSUE_STATUSES)[number];

export const DISMISSED: readonly IssueStatus[] = ["EXPECTED", "NO_ACTION_NEEDED"];
export const SETTLED: readonly IssueStatus[] = [...DISMISSED, "FIXED"];

export const PIPELINE_PROFILES = [
  "BALANCED",
  "RELIABILITY_FIRST",
  "TIMELINESS_FIRST",
  "VOLUME_FIRST",
] as const;
export type PipelineProfile = (typeof PIPELINE_PROFILES)[number];

export const PIPELINE_RUN_STATUSES = ["RUNNING", "SUCCEEDED", "FAILED", "CANCELLED"] as const;
export type PipelineRunStatus = (typeof PIPELINE_RUN_STATUSES)[number];

export const SIGNAL_KINDS = [
  "EXECUTION_STATUS",
  "PLATFORM_OUTAGE",
  "FAILURE_RATE",
  "FRESHNESS",
  "EXECUTION_TIME",
  "ROWS_AFFECTED",
] as const;
export type SignalKind = (typeof SIGNAL_KINDS)[number];

export const SIGNAL_CATEGORIES = ["RELIABILITY", "TIMELINESS", "VOLUME"] as const;
export type SignalCategory = (typeof SIGNAL_CATEGORIES)[number];

export const SIGNAL_STATES = ["ACTIVE", "WARMING_UP", "UNSTABLE"] as const;
export type SignalState = (typeof SIGNAL_STATES)[number];

export const ALERT_CONDITIONS = [
  "SCORE_BELOW",
  "SCORE_DROP",
  "ISSUE_OPENED",
  "PIPELINE_SIGNAL",
  "VALUE_ANOMALY",
  "CONFIDENCE_BELOW",
  "TARGET_MISSED",
] as const;
export type AlertCondition = (typeof ALERT_CONDITIONS)[number];

export const ORGANIZATION_ID = "organization";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };
export type Properties = Record<string, Json>;
