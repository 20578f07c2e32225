import type * as Vocabulary from "../../model/vocabulary.js";
import { defineEnum } from "./define-enum.js";

export type ScoreModel = Vocabulary.ScoreModel;
export const ScoreModel = defineEnum<ScoreModel>("ScoreModel", "A method of turning results into scores.", {
  WEIGHTED: "Weighted means from checks up to attributes and assets, then plain means over groups.",
  RULE_AVERAGE: "An asset is the plain mean of all its checks, whatever their weights and columns.",
  DIMENSIONAL: "Eight dimensions multiplied together. A failure counts until it is settled or ages out.",
  MEASURES: "The weighted mean of measures that you define. An active check with no result counts as 0.",
  TEST_HEALTH: "The share of checks that were free of issues, over the last four weeks.",
});

export type ScoreStatus = Vocabulary.ScoreStatus;
export const ScoreStatus = defineEnum<ScoreStatus>(
  "ScoreStatus",
  "Where a score's value came from, or why it has none.",
  {
    CALCULATED: "Computed from the subject's own results or members.",
    PROPAGATED: "Taken from the nearest scored assets upstream.",
    NO_CHECKS: "No value: the subject has no check that counts in this score.",
    NO_RESULTS: "No value: checks exist, but none has a result with a score.",
    EXPIRED: "No value: every result is too old to count.",
    NOT_SCORABLE: "No value: the model does not score this subject, such as an asset of kind OTHER.",
  },
);

export type ScoreBand = Vocabulary.ScoreBand;
export const ScoreBand = defineEnum<ScoreBand>("ScoreBand", "A traffic light for a score.", {
  GREEN: "At or above the `greenFrom` setting, 90 by default. Under TEST_HEALTH, a rounded 100.",
  AMBER:
    "Below green, and at or above the `amberFrom` setting, 70 by default. Under TEST_HEALTH, from a rounded 90.",
  RED: "Below amber.",
});

export type QualityDimension = Vocabulary.Dimension;
export const QualityDimension = defineEnum<QualityDimension>(
  "QualityDimension",
  "The aspect of quality that a check measures.",
  {
    COMPLETENESS: "Values are present. The default for `not_null`.",
    UNIQUENESS: "Values or rows do not repeat. The default for `unique` and `duplicate_rows`.",
    VALIDITY: "Values are allowed ones. The default for `accepted_values` and `json_schema`.",
    CONFORMITY: "Data has the agreed shape. The default for `pattern`, `length`, `data_type` and `schema`.",
    ACCURACY: "Values are plausible. The default for `range` and `aggregate`.",
    PRECISION: "Numbers have the agreed digits. The default for `precision`.",
    CONSISTENCY: "Data agrees with other data. The default for `relationship` and `reconciliation`.",
    TIMELINESS: "Data arrives when expected. The default for `freshness` and `model_run`.",
    VOLUMETRICS: "The amount of data is as expected. The default for `row_count`.",
    COVERAGE: "Enough of the data is checked. DIMENSIONAL works it out; no check type has it by default.",
    UNCATEGORIZED: "The default for every other check type.",
  },
);

export type AssetKind = Vocabulary.AssetKind;
export const AssetKind = defineEnum<AssetKind>(
  "AssetKind",
  "What an asset is, which decides whether it can take a score from upstream.",
  {
    TABLE: "A database table, scored by its own checks.",
    VIEW: "A database view, scored by its own checks.",
    FILE: "A file or a folder of files, scored by its own checks.",
    STREAM: "A topic or queue, scored by its own checks.",
    MODEL: "A semantic or machine learning model. Without a score of its own it takes one from upstream.",
    DASHBOARD: "A dashboard. Without a score of its own it takes one from upstream.",
    REPORT: "A report. Without a score of its own it takes one from upstream.",
    WORKBOOK: "A BI workbook. Without a score of its own it takes one from upstream.",
    WORKSHEET: "One sheet of a workbook. Without a score of its own it takes one from upstream.",
    OTHER: "Anything else. It appears in lineage and is never scored.",
  },
);

const GROUP_KINDS: Record<GroupKind, string> = {
  DOMAIN: "An area of the business. Domains nest and hold data products.",
  DATA_PRODUCT: "Assets that are published and owned together.",
  TAG: "A label on assets and attributes.",
  APPLICATION: "The assets that one system produces or uses.",
  DATASTORE: "A database, warehouse or bucket. An asset is in at most one.",
  TERM: "A glossary entry, linked to assets and attributes.",
};

export type GroupKind = Vocabulary.GroupKind;
export const GroupKind = defineEnum<GroupKind>("GroupKind", "A way of grouping assets.", GROUP_KINDS);

export type SubjectKind = Vocabulary.SubjectKind;
export const SubjectKind = defineEnum<SubjectKind>("SubjectKind", "A kind of thing that has a score.", {
  CHECK: "One rule on one asset or attribute.",
  ATTRIBUTE: "A column, or a key inside a JSON column.",
  ASSET: "A table, view, file, dashboard or the like.",
  PIPELINE: "A job that builds or moves data, scored by its runs.",
  ...GROUP_KINDS,
  ORGANIZATION: "All assets together.",
});

export type CheckRole = Vocabulary.CheckRole;
export const CheckRole = defineEnum<CheckRole>("CheckRole", "Whether a check counts toward scores.", {
  SCORED: "A test of the data itself. It counts in every model.",
  MONITORED: "A monitor, such as freshness or row count. It counts in every model but WEIGHTED.",
  OPERATIONAL: "A build or a unit test. It counts in TEST_HEALTH alone.",
  INFORMATIONAL: "A measurement that is kept for reference and never counts.",
});

export type CheckState = Vocabulary.CheckState;
export const CheckState = defineEnum<CheckState>("CheckState", "Where a check is in its life.", {
  DRAFT: "Not yet approved. Its results are stored and do not count.",
  ACTIVE: "In use. Its results count as its role allows.",
  RETIRED: "No longer in use. Its results stay, and count only for the time when it was active.",
});

export type CheckOutcome = Vocabulary.Outcome;
export const CheckOutcome = defineEnum<CheckOutcome>("CheckOutcome", "The verdict of one result.", {
  PASS: "The data met the rule. Scores 100 when no rows were counted.",
  WARN: "The data missed the rule at warning level. Scores `warnScore` when no rows were counted.",
  FAIL: "The data broke the rule. Scores 0 when no rows were counted.",
  ERROR: "The check could not run. The check keeps its previous score.",
  SKIPPED: "The check was not run. The check keeps its previous score.",
});

export type Propagation = Vocabulary.Propagation;
export const Propagation = defineEnum<Propagation>(
  "Propagation",
  "How a dashboard or the like combines the nearest scores upstream of it.",
  {
    MEAN: "Their plain mean, with each asset counted once.",
    MINIMUM: "The lowest of them.",
  },
);

export type MeasureOperation = Vocabulary.MeasureOperation;
export const MeasureOperation = defineEnum<MeasureOperation>(
  "MeasureOperation",
  "How a measure turns the scores of its checks into one.",
  {
    AVERAGE: "Their plain mean.",
    MINIMUM: "The lowest of them.",
    MAXIMUM: "The highest of them.",
  },
);

export type IssueStatus = Vocabulary.IssueStatus;
export const IssueStatus = defineEnum<IssueStatus>(
  "IssueStatus",
  "What people have made of an issue. No status opens or closes it.",
  {
    NEW: "No one has judged it yet.",
    INVESTIGATING: "Someone is looking into it. It still counts in full.",
    FIXED: "The cause was put right. DIMENSIONAL stops counting it, and TEST_HEALTH goes on.",
    EXPECTED: "Dismissed, as the failure was foreseen. DIMENSIONAL and TEST_HEALTH stop counting it.",
    NO_ACTION_NEEDED: "Dismissed, as the failure does no harm. DIMENSIONAL and TEST_HEALTH stop counting it.",
  },
);
