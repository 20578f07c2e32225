/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
import type { TypedDocumentNode as DocumentNode } from '@graphql-typed-document-node/core';
/** What an alert rule looks for. */
export type AlertCondition =
  /** The score's confidence is under `threshold` or, without one, is `low`. It needs no new result to fire. */
  | 'CONFIDENCE_BELOW'
  /** A check beneath the subject, in any role, has an open issue that is not dismissed. Each issue has its own alert. */
  | 'ISSUE_OPENED'
  /** An ACTIVE signal of the pipeline scores under `threshold`. On the organization it watches each pipeline. */
  | 'PIPELINE_SIGNAL'
  /** The score is under `threshold`. A subject with no score is not. */
  | 'SCORE_BELOW'
  /** The score is more than `threshold` points under that of 24 hours before. */
  | 'SCORE_DROP'
  /** The subject has a target that is not met: its score is missing or under it, or its confidence is low. */
  | 'TARGET_MISSED'
  /** A monitored check beneath the subject, with more than 5 earlier values, has a latest `value` further from the median of the last 30 than both 3 × 1.4826 × their median absolute deviation and 10% of that median. */
  | 'VALUE_ANOMALY';

/** An alert rule to create or change, found by its id. */
export type AlertRuleInput = {
  /** A name in the server's `ASSAY_CHANNELS`, never an address. Without one, alerts are only listed. */
  channel?: string | null | undefined;
  /** What the rule looks for. */
  condition: AlertCondition;
  /** True watches each asset of a group, or of the organization, on its own. */
  eachAsset?: boolean | null | undefined;
  /** Your name for the rule. Its alerts and messages carry it. */
  id: string | number;
  /** For the conditions on a score, its confidence or its target. By default, the `defaultModel` setting. */
  model?: ScoreModel | null | undefined;
  /** True ends the rule and resolves its alerts. */
  removed?: boolean | null | undefined;
  /** What to watch. If it is not known yet, the rule waits for it. */
  subject: SubjectRef;
  /** From 0 to 100. SCORE_BELOW and SCORE_DROP need one, CONFIDENCE_BELOW may have one, and for PIPELINE_SIGNAL it is 70 by default. */
  threshold?: number | null | undefined;
};

/** Keeps the assets that meet every condition given. */
export type AssetFilter = {
  /** Its score is in one of these bands. */
  bands?: Array<ScoreBand> | null | undefined;
  /** True keeps assets with a failing check or monitor, and false the rest. */
  failing?: boolean | null | undefined;
  /** Has one of these ids or aliases. */
  ids?: Array<string | number> | null | undefined;
  /** Is a member of every one of these groups. */
  inGroups?: Array<SubjectRef> | null | undefined;
  /** Is of one of these kinds. */
  kinds?: Array<AssetKind> | null | undefined;
  /** Has this owner, ignoring letter case. */
  owner?: string | null | undefined;
  /** Has a score, and it is under this value. */
  scoreBelow?: number | null | undefined;
  /** True keeps assets with a score, and false those without. */
  scored?: boolean | null | undefined;
  /** Its id or name contains this text, ignoring letter case. */
  search?: string | null | undefined;
};

/** An asset to create or change. */
export type AssetInput = {
  /** Other ids that find this asset, such as a catalog's URN. Replaces the list. */
  aliases?: Array<string | number> | null | undefined;
  /** Its columns, merged by name. */
  attributes?: Array<AttributeInput> | null | undefined;
  /** Checks on the asset as a whole, merged by key. */
  checks?: Array<CheckInput> | null | undefined;
  /** How much the asset matters, from 0 to 100. It changes no score. */
  criticality?: number | null | undefined;
  /** Its own DIMENSIONAL settings, which win over its datastore's. */
  dimensional?: DimensionalInput | null | undefined;
  /** The file that defines it, such as `models/finance/orders.sql`. A group's `path:` patterns read it. */
  filePath?: string | null | undefined;
  /** Your id for the asset, or one of its aliases. Letter case is ignored. */
  id: string | number;
  /** What the asset is, TABLE by default. */
  kind?: AssetKind | null | undefined;
  /** The name to show for the asset. */
  name?: string | null | undefined;
  /** The person or team that answers for the asset. */
  owner?: string | null | undefined;
  /** An object of your own names and values for the asset. */
  properties?: unknown;
  /** True ends the asset. Past scores keep it. */
  removed?: boolean | null | undefined;
  /** Hours until a result no longer verifies it. The setting of that name by default. */
  staleAfterHours?: number | null | undefined;
  /** The score that it should reach, from 0 to 100. */
  target?: number | null | undefined;
  /** Only in a run's `observed`: the source's own id for the asset, such as dbt's `unique_id`. If that stays and `id` changes, the asset is renamed. */
  toolId?: string | null | undefined;
  /** The assets that it is built from. Replaces the list. */
  upstream?: Array<string | number> | null | undefined;
  /** Reads in the last 30 days. It raises a criticality that is not declared. */
  usage?: number | null | undefined;
};

/** What an asset is, which decides whether it can take a score from upstream. */
export type AssetKind =
  /** A dashboard. Without a score of its own it takes one from upstream. */
  | 'DASHBOARD'
  /** A file or a folder of files, scored by its own checks. */
  | 'FILE'
  /** A semantic or machine learning model. Without a score of its own it takes one from upstream. */
  | 'MODEL'
  /** Anything else. It appears in lineage and is never scored. */
  | 'OTHER'
  /** A report. Without a score of its own it takes one from upstream. */
  | 'REPORT'
  /** A topic or queue, scored by its own checks. */
  | 'STREAM'
  /** A database table, scored by its own checks. */
  | 'TABLE'
  /** A database view, scored by its own checks. */
  | 'VIEW'
  /** A BI workbook. Without a score of its own it takes one from upstream. */
  | 'WORKBOOK'
  /** One sheet of a workbook. Without a score of its own it takes one from upstream. */
  | 'WORKSHEET';

/** A column or JSON key to create or change, found by its name. */
export type AttributeInput = {
  /** Other ids that find this attribute. Replaces the list. */
  aliases?: Array<string | number> | null | undefined;
  /** Checks on this attribute, merged by key. */
  checks?: Array<CheckInput> | null | undefined;
  /** Marks a critical data element. */
  critical?: boolean | null | undefined;
  /** The type as the database spells it. */
  dataType?: string | null | undefined;
  /** Keys inside a JSON column, merged by name. Keys do not nest. */
  keys?: Array<AttributeInput> | null | undefined;
  /** The column's name, or a key's whole path, such as `address.zip`. */
  name: string;
  /** An object of your own names and values for the attribute. */
  properties?: unknown;
  /** True ends the attribute. Past scores keep it. */
  removed?: boolean | null | undefined;
  /** Its weight in its parent's score, 100 by default. 0 leaves it out. */
  weight?: number | null | undefined;
};

/** Entries to create or merge. A field you leave out keeps its value, and null resets it. */
export type CatalogInput = {
  /** Alert rules, merged by id. A run cannot observe them. */
  alertRules?: Array<AlertRuleInput> | null | undefined;
  /** Assets with their attributes, checks and lineage, merged by id. */
  assets?: Array<AssetInput> | null | undefined;
  /** Definitions for the MEASURES model, merged by kind of subject. */
  definitions?: Array<DefinitionInput> | null | undefined;
  /** Groups with their members, merged by kind and id. */
  groups?: Array<GroupInput> | null | undefined;
  /** Pipelines with their settings, merged by id. */
  pipelines?: Array<PipelineInput> | null | undefined;
  /** Settings to change. */
  settings?: SettingsInput | null | undefined;
};

/** A check to create or change, found by its key on its asset or attribute. */
export type CheckInput = {
  /** With a fingerprint: up to 10 more keys that find the check, the most specific last. */
  aliases?: Array<string> | null | undefined;
  /** Other assets that the check reads, such as the target of a foreign key. */
  alsoChecks?: Array<string | number> | null | undefined;
  /** Overrides the dimension that the type implies. */
  dimension?: QualityDimension | null | undefined;
  /** Only in a run's `observed`: the fingerprint that the check's results have. */
  fingerprint?: string | null | undefined;
  /** The column whose values split the check's results into segments. */
  groupBy?: string | null | undefined;
  /** Names the rule. The same key may be used on many attributes. */
  key: string;
  /** The name to show. The key by default. */
  name?: string | null | undefined;
  /** An object of your own names and values for the check. */
  properties?: unknown;
  /** Overrides the role that the type implies. */
  role?: CheckRole | null | undefined;
  /** Only an ACTIVE check counts. Send RETIRED to end one. */
  state?: CheckState | null | undefined;
  /** The score that a result with no outcome needs to pass, 100 by default. */
  threshold?: number | null | undefined;
  /** Such as `not_null`; sets the dimension and role. The key by default. */
  type?: string | null | undefined;
  /** Its weight among its siblings, 100 by default. 0 leaves it out. */
  weight?: number | null | undefined;
};

/** The verdict of one result. */
export type CheckOutcome =
  /** The check could not run. The check keeps its previous score. */
  | 'ERROR'
  /** The data broke the rule. Scores 0 when no rows were counted. */
  | 'FAIL'
  /** The data met the rule. Scores 100 when no rows were counted. */
  | 'PASS'
  /** The check was not run. The check keeps its previous score. */
  | 'SKIPPED'
  /** The data missed the rule at warning level. Scores `warnScore` when no rows were counted. */
  | 'WARN';

/** Whether a check counts toward scores. */
export type CheckRole =
  /** A measurement that is kept for reference and never counts. */
  | 'INFORMATIONAL'
  /** A monitor, such as freshness or row count. It counts in every model but WEIGHTED. */
  | 'MONITORED'
  /** A build or a unit test. It counts in TEST_HEALTH alone. */
  | 'OPERATIONAL'
  /** A test of the data itself. It counts in every model. */
  | 'SCORED';

/** Where a check is in its life. */
export type CheckState =
  /** In use. Its results count as its role allows. */
  | 'ACTIVE'
  /** Not yet approved. Its results are stored and do not count. */
  | 'DRAFT'
  /** No longer in use. Its results stay, and count only for the time when it was active. */
  | 'RETIRED';

/** A test of the subject being scored, which can change a measure's weight. */
export type ConditionInput = {
  /** The condition matches when every one of these holds. */
  all: Array<FieldTestInput>;
  /** The measure's weight on a match, from 0 to 1,000,000. Its own by default. */
  weight?: number | null | undefined;
};

/** How the MEASURES model scores one kind of subject. */
export type DefinitionInput = {
  /** Up to 100, replacing the list. An empty list restores the default, the mean of all checks. */
  measures: Array<MeasureInput>;
  /** The kind that it applies to: any but PIPELINE. */
  subjectKind: SubjectKind;
};

/** How much one dimension matters under DIMENSIONAL. */
export type DimensionWeightInput = {
  /** One of COMPLETENESS, COVERAGE, CONFORMITY, PRECISION, ACCURACY, CONSISTENCY, TIMELINESS, VOLUMETRICS. */
  dimension: QualityDimension;
  /** From 0 to 2 in steps of 0.1, and 1 by default. 0 leaves the dimension out. */
  weight: number;
};

/** Settings of the DIMENSIONAL model. An asset takes each from itself, else its datastore, else the organization. */
export type DimensionalInput = {
  /** For how many days a result or profile counts, from 7 to 180 and 180 by default. */
  decayDays?: number | null | undefined;
  /** Replaces the list. Every asset must keep a weight above 0. */
  weights?: Array<DimensionWeightInput> | null | undefined;
};

/** Holds when a field has one of the given values. */
export type FieldTestInput = {
  /** One of dimension, type, key, source, critical, kind, owner and tag, or a property's name. */
  field: string;
  /** The values that match, compared as text in any letter case. */
  in: Array<string>;
};

/** A group to create or change, found by its kind and id. */
export type GroupInput = {
  /** Assets to add, keeping the other members. */
  addAssets?: Array<string | number> | null | undefined;
  /** The member assets. Replaces the list. */
  assets?: Array<string | number> | null | undefined;
  /** For a tag or term, member attributes as `asset#column`. Replaces the list. */
  attributes?: Array<string | number> | null | undefined;
  /** For a datastore, the DIMENSIONAL settings that its assets inherit. */
  dimensional?: DimensionalInput | null | undefined;
  /** Your id for the group, unique within its kind. Letter case is ignored. */
  id: string | number;
  /** Which kind of group this is. */
  kind: GroupKind;
  /** The name to show for the group. */
  name?: string | null | undefined;
  /** The person or team that answers for the group. */
  owner?: string | null | undefined;
  /** For a domain or data product, the domain that holds it. */
  parent?: string | number | null | undefined;
  /** An object of your own names and values for the group. */
  properties?: unknown;
  /** Assets to take out, keeping the other members. */
  removeAssets?: Array<string | number> | null | undefined;
  /** True ends the group. Its assets stay. */
  removed?: boolean | null | undefined;
  /** Patterns that add members for as long as they match: `dw.finance.*` (ids), `tag:pii`, `owner:finance` or `path:models/finance/**`. Replaces the list. Not for a datastore. */
  select?: Array<string> | null | undefined;
  /** The score that it should reach, from 0 to 100. Its members do not inherit it. */
  target?: number | null | undefined;
  /** For a tag, from -10 to 10 and 0 by default. Under DIMENSIONAL it shifts the weight of the tag's assets in their datastore. */
  weightModifier?: number | null | undefined;
};

/** A way of grouping assets. */
export type GroupKind =
  /** The assets that one system produces or uses. */
  | 'APPLICATION'
  /** A database, warehouse or bucket. An asset is in at most one. */
  | 'DATASTORE'
  /** Assets that are published and owned together. */
  | 'DATA_PRODUCT'
  /** An area of the business. Domains nest and hold data products. */
  | 'DOMAIN'
  /** A label on assets and attributes. */
  | 'TAG'
  /** A glossary entry, linked to assets and attributes. */
  | 'TERM';

/** Keeps a check when a field of it, or of what it checks, has one of the given values. */
export type MeasureFilterInput = {
  /** One of dimension, type, key, source, critical, kind, owner and tag, or a property's name. */
  field: string;
  /** The values that match, compared as text in any letter case. */
  in: Array<string>;
  /** Whose field is tested: CHECK, ATTRIBUTE or ASSET. */
  on: SubjectKind;
};

/** Picks some of the checks beneath a subject and makes one score of them. */
export type MeasureInput = {
  /** Tried in order; the first match decides the weight. */
  conditions?: Array<ConditionInput> | null | undefined;
  /** The measure starts at this time and sees no earlier result. By default it has no start. */
  effectiveFrom?: string | null | undefined;
  /** A check must pass all of these. By default every check is kept. */
  filters?: Array<MeasureFilterInput> | null | undefined;
  /** True takes in the checks of every asset upstream too. False by default. */
  includeUpstream?: boolean | null | undefined;
  /** The name to show for the measure. */
  name: string;
  /** True skips the measure for a subject that matches no condition. False by default. */
  onlyMatching?: boolean | null | undefined;
  /** How its checks are combined, AVERAGE by default. */
  operation?: MeasureOperation | null | undefined;
  /** Its weight among the measures, from 0 to 1,000,000 and 100 by default. */
  weight?: number | null | undefined;
};

/** How a measure turns the scores of its checks into one. */
export type MeasureOperation =
  /** Their plain mean. */
  | 'AVERAGE'
  /** The highest of them. */
  | 'MAXIMUM'
  /** The lowest of them. */
  | 'MINIMUM';

/** A pipeline to create or change. */
export type PipelineInput = {
  /** Other ids that find this pipeline. Replaces the list. */
  aliases?: Array<string | number> | null | undefined;
  /** Its highest score after a failed run or with FRESHNESS at 0, from 0 to 100 and 40 by default. */
  failedRunCap?: number | null | undefined;
  /** How many runs FAILURE_RATE covers, from 10 to 30 and 20 by default. */
  failureWindow?: number | null | undefined;
  /** Your id for the pipeline, or one of its aliases. Letter case is ignored. */
  id: string | number;
  /** The assets that it reads. Replaces the list. */
  inputs?: Array<string | number> | null | undefined;
  /** Seconds between its runs, 1 or more. By default it is learned from 10 earlier runs or more. */
  intervalSeconds?: number | null | undefined;
  /** A baseline is UNSTABLE when its standard deviation over its mean is above this. From 0 to 1,000, and 0.5 by default. */
  maxVariation?: number | null | undefined;
  /** The name to show for the pipeline. */
  name?: string | null | undefined;
  /** The assets that it writes. Replaces the list. */
  outputs?: Array<string | number> | null | undefined;
  /** The weights of its categories, BALANCED by default. */
  profile?: PipelineProfile | null | undefined;
  /** True ends the pipeline. Its past scores stay. */
  removed?: boolean | null | undefined;
};

/** The weights of a pipeline's categories. One without a score leaves its weight to the others. */
export type PipelineProfile =
  /** Reliability 50%, timeliness 30%, volume 20%. */
  | 'BALANCED'
  /** Reliability 70%, timeliness 20%, volume 10%. */
  | 'RELIABILITY_FIRST'
  /** Reliability 30%, timeliness 50%, volume 20%. */
  | 'TIMELINESS_FIRST'
  /** Reliability 30%, timeliness 20%, volume 50%. */
  | 'VOLUME_FIRST';

/** A report of one run of a pipeline. Reports with the same key merge, in any order of arrival. */
export type PipelineRunInput = {
  /** The percentage of its work that failed, from 0 to 100. It sets FAILURE_RATE directly. */
  failureRate?: number | null | undefined;
  /** When it ended, not before `startedAt`. With a final status, the report's time by default. */
  finishedAt?: string | null | undefined;
  /** Tells this run from the pipeline's others, such as a scheduler's run id. */
  key: string;
  /** The pipeline's id or an alias. One that is not known yet is created. */
  pipeline: string | number;
  /** True if the platform that it runs on was down. */
  platformOutage?: boolean | null | undefined;
  /** How many rows it wrote. ROWS_AFFECTED needs it. */
  rowsAffected?: number | null | undefined;
  /** When it began. EXECUTION_TIME needs it. */
  startedAt?: string | null | undefined;
  /** How the run stands. RUNNING never replaces a final status that another run reported. */
  status: PipelineRunStatus;
};

/** How a pipeline's run stands. */
export type PipelineRunStatus =
  /** Stopped early. It never counts. */
  | 'CANCELLED'
  /** Finished with an error. It counts in the score. */
  | 'FAILED'
  /** Under way, and not yet part of the score. */
  | 'RUNNING'
  /** Finished well. It counts in the score and in baselines. */
  | 'SUCCEEDED';

/** What a scan of one column found. The DIMENSIONAL model reads it. */
export type ProfileInput = {
  /** The id or an alias of the asset that was scanned. */
  asset: string | number;
  /** When the scan ran, at most 5 minutes ahead. The run's time by default. */
  at?: string | null | undefined;
  /** The column that was scanned. */
  attribute: string;
  /** The column's type. A change of type takes CONSISTENCY to 0. */
  dataType?: string | null | undefined;
  /** How many different values there were. */
  distinct?: number | null | undefined;
  /** The median value. A change of more than 10% lowers CONSISTENCY. */
  median?: number | null | undefined;
  /** How many of them were null, from 0 to `rows`. It gives COMPLETENESS. */
  nulls?: number | null | undefined;
  /** How many rows were scanned. */
  rows: number;
  /** The percentage of values that fit the type, from 0 to 100. A fall lowers CONSISTENCY. */
  typeMatch?: number | null | undefined;
};

/** How a dashboard or the like combines the nearest scores upstream of it. */
export type Propagation =
  /** Their plain mean, with each asset counted once. */
  | 'MEAN'
  /** The lowest of them. */
  | 'MINIMUM';

/** The aspect of quality that a check measures. */
export type QualityDimension =
  /** Values are plausible. The default for `range` and `aggregate`. */
  | 'ACCURACY'
  /** Values are present. The default for `not_null`. */
  | 'COMPLETENESS'
  /** Data has the agreed shape. The default for `pattern`, `length`, `data_type` and `schema`. */
  | 'CONFORMITY'
  /** Data agrees with other data. The default for `relationship` and `reconciliation`. */
  | 'CONSISTENCY'
  /** Enough of the data is checked. DIMENSIONAL works it out; no check type has it by default. */
  | 'COVERAGE'
  /** Numbers have the agreed digits. The default for `precision`. */
  | 'PRECISION'
  /** Data arrives when expected. The default for `freshness` and `model_run`. */
  | 'TIMELINESS'
  /** The default for every other check type. */
  | 'UNCATEGORIZED'
  /** Values or rows do not repeat. The default for `unique` and `duplicate_rows`. */
  | 'UNIQUENESS'
  /** Values are allowed ones. The default for `accepted_values` and `json_schema`. */
  | 'VALIDITY'
  /** The amount of data is as expected. The default for `row_count`. */
  | 'VOLUMETRICS';

/** A failing record to keep with a result. */
export type RecordExceptionInput = {
  /** What identifies the record in its table, such as a primary key. */
  key?: string | null | undefined;
  /** The record's values. Anyone who can query Assay can read them. */
  record?: unknown;
};

/** What one check found. An asset, attribute or check that is not known yet is created. */
export type ResultInput = {
  /** The id or an alias of the asset that was checked. */
  asset: string | number;
  /** When the check ran, at most 5 minutes ahead. The run's time by default. */
  at?: string | null | undefined;
  /** The column that was checked. Leave it out for a check on the whole asset. */
  attribute?: string | null | undefined;
  /** The batch or partition that was checked. A check's batches in one run are pooled into one result. */
  batch?: string | null | undefined;
  /** The check's key, which names its rule. */
  check: string;
  /** With a fingerprint: up to 10 more keys that find the check, the most specific last. */
  checkAliases?: Array<string> | null | undefined;
  /** With a fingerprint: the name to show for the check. */
  checkName?: string | null | undefined;
  /** The check's dimension. A declared dimension wins. */
  dimension?: QualityDimension | null | undefined;
  /** How many rows were null. They lower the score unless the type skips nulls. */
  empty?: number | null | undefined;
  /** Up to 10,000 of the failing records. */
  exceptions?: Array<RecordExceptionInput> | null | undefined;
  /** How many rows broke the rule. */
  failed?: number | null | undefined;
  /** What the check tests, in any form that stays the same. It then identifies the check on its subject, and `check` is only the key that a new check gets if that is free. */
  fingerprint?: string | null | undefined;
  /** The column whose values split this check into segments. */
  groupBy?: string | null | undefined;
  /** How many rows the check filtered out. Only RULE_AVERAGE counts them. */
  ignored?: number | null | undefined;
  /** What the tool said about the result. */
  message?: string | null | undefined;
  /** How many rows held a value of the wrong type. They lower the score. */
  miscast?: number | null | undefined;
  /** With a fingerprint: the server or data source that was checked. Each origin has checks of its own. */
  origin?: string | null | undefined;
  /** The verdict. Without one, the counts and the threshold decide. */
  outcome?: CheckOutcome | null | undefined;
  /** The percentage of rows that met the rule, from 0 to 100, for a tool that reports no counts. */
  passRate?: number | null | undefined;
  /** How many rows met the rule. */
  passed?: number | null | undefined;
  /** The key that was checked inside a JSON column, such as `address.zip`. */
  path?: string | null | undefined;
  /** The value of the `groupBy` column that this result covers. */
  segment?: string | null | undefined;
  /** With a fingerprint: the set of checks that this run ran whole. A check that a later run of it lacks is retired, unless the suite's name is empty. */
  suite?: string | null | undefined;
  /** With a fingerprint and a suite: the tool's own id for the check. A new fingerprint under a known id is an edit. */
  toolId?: string | null | undefined;
  /** The check's type, such as `not_null`. A declared type wins. */
  type?: string | null | undefined;
  /** How many rows could not be judged. They do not affect the score. */
  unevaluable?: number | null | undefined;
  /** A figure that the check measured, such as a row count or a mean. */
  value?: number | null | undefined;
};

/** One execution of a checking tool: its results, and what it knows of the data. */
export type RunInput = {
  /** When it ran. By default, the moment this id was first recorded. */
  at?: string | null | undefined;
  /** True removes what this source listed before and `observed` now lacks. */
  complete?: boolean | null | undefined;
  /** True says that the tool logged an error. A check that its suite lacks then has the outcome ERROR, and is not retired. */
  errored?: boolean | null | undefined;
  /** True lets `complete` remove, or move, more than half of the source's assets. */
  force?: boolean | null | undefined;
  /** Your id for the run. Sending it again adds to its results or corrects them. */
  id: string | number;
  /** Assets, groups and pipelines as the source sees them. Declared values win. */
  observed?: CatalogInput | null | undefined;
  /** True says that the run covers only part of its suites, so it retires no check. */
  partial?: boolean | null | undefined;
  /** Reports of pipeline runs, each identified by its pipeline and key. */
  pipelineRuns?: Array<PipelineRunInput> | null | undefined;
  /** Column profiles, each identified by its column and time. */
  profiles?: Array<ProfileInput> | null | undefined;
  /** The results, each identified by its check, time and segment. */
  results?: Array<ResultInput> | null | undefined;
  /** The tool or project that produced the run, such as `dbt:shop`. */
  source?: string | null | undefined;
};

/** A traffic light for a score. */
export type ScoreBand =
  /** Below green, and at or above the `amberFrom` setting, 70 by default. Under TEST_HEALTH, from a rounded 90. */
  | 'AMBER'
  /** At or above the `greenFrom` setting, 90 by default. Under TEST_HEALTH, a rounded 100. */
  | 'GREEN'
  /** Below amber. */
  | 'RED';

/** How one thing came to move a score. */
export type ScoreCauseKind =
  /** It counts only in the later score. */
  | 'ADDED'
  /** It counts only in the earlier score, as when a check was retired or an asset left the group. */
  | 'REMOVED'
  /** Its own score moved. */
  | 'RESULT'
  /** Its own score stayed, but its share of the whole changed. */
  | 'REWEIGHTED';

/** What each point of a history stands for. */
export type ScoreInterval =
  /** The end of a day. */
  | 'DAY'
  /** The end of a month. */
  | 'MONTH'
  /** The time of a run that reported on the subject; for a pipeline, the end of one of its runs. */
  | 'RUN'
  /** The end of a week, which starts on Monday. */
  | 'WEEK';

/** A method of turning results into scores. */
export type ScoreModel =
  /** Eight dimensions multiplied together. A failure counts until it is settled or ages out. */
  | 'DIMENSIONAL'
  /** The weighted mean of measures that you define. An active check with no result counts as 0. */
  | 'MEASURES'
  /** An asset is the plain mean of all its checks, whatever their weights and columns. */
  | 'RULE_AVERAGE'
  /** The share of checks that were free of issues, over the last four weeks. */
  | 'TEST_HEALTH'
  /** Weighted means from checks up to attributes and assets, then plain means over groups. */
  | 'WEIGHTED';

/** Where a score's value came from, or why it has none. */
export type ScoreStatus =
  /** Computed from the subject's own results or members. */
  | 'CALCULATED'
  /** No value: every result is too old to count. */
  | 'EXPIRED'
  /** No value: the model does not score this subject, such as an asset of kind OTHER. */
  | 'NOT_SCORABLE'
  /** No value: the subject has no check that counts in this score. */
  | 'NO_CHECKS'
  /** No value: checks exist, but none has a result with a score. */
  | 'NO_RESULTS'
  /** Taken from the nearest scored assets upstream. */
  | 'PROPAGATED';

/** Changes to the settings that all scores share. */
export type SettingsInput = {
  /** The lowest AMBER score, from 0 to 100 and 70 by default. */
  amberFrom?: number | null | undefined;
  /** Whether ignored rows lower a score under RULE_AVERAGE, true by default. */
  countIgnoredRows?: boolean | null | undefined;
  /** The model for queries that name none, WEIGHTED by default. */
  defaultModel?: ScoreModel | null | undefined;
  /** DIMENSIONAL settings for assets and datastores that give none. */
  dimensional?: DimensionalInput | null | undefined;
  /** The lowest GREEN score, from 0 to 100 and 90 by default. */
  greenFrom?: number | null | undefined;
  /** Origins whose results are left out, such as staging. It applies to stored results too. */
  ignoreOrigins?: Array<string> | null | undefined;
  /** Days until a result expires, from 1 to 36,500; by default none does. WEIGHTED and RULE_AVERAGE drop an expired result, and MEASURES takes it as 0. */
  maxResultAgeDays?: number | null | undefined;
  /** A confidence below this is low. From 0 to 100, and 50 by default. */
  minConfidence?: number | null | undefined;
  /** The state of undeclared checks: ACTIVE, the default, or DRAFT. */
  newChecks?: CheckState | null | undefined;
  /** How scores from upstream are combined, MEAN by default. */
  propagation?: Propagation | null | undefined;
  /** Lists of origins that are spellings of one place. It applies to stored results too. */
  sameOrigins?: Array<Array<string>> | null | undefined;
  /** Hours until a result no longer counts towards confidence, 168 by default. */
  staleAfterHours?: number | null | undefined;
  /** The score that the organization should reach, from 0 to 100. */
  target?: number | null | undefined;
  /** The IANA zone in which weeks and months begin, such as `Europe/Berlin`. UTC by default. */
  timeZone?: string | null | undefined;
  /** The score of a WARN result that counted no rows, from 0 to 100 and 50 by default. */
  warnScore?: number | null | undefined;
};

/** A kind of thing that has a score. */
export type SubjectKind =
  /** The assets that one system produces or uses. */
  | 'APPLICATION'
  /** A table, view, file, dashboard or the like. */
  | 'ASSET'
  /** A column, or a key inside a JSON column. */
  | 'ATTRIBUTE'
  /** One rule on one asset or attribute. */
  | 'CHECK'
  /** A database, warehouse or bucket. An asset is in at most one. */
  | 'DATASTORE'
  /** Assets that are published and owned together. */
  | 'DATA_PRODUCT'
  /** An area of the business. Domains nest and hold data products. */
  | 'DOMAIN'
  /** All assets together. */
  | 'ORGANIZATION'
  /** A job that builds or moves data, scored by its runs. */
  | 'PIPELINE'
  /** A label on assets and attributes. */
  | 'TAG'
  /** A glossary entry, linked to assets and attributes. */
  | 'TERM';

/** Points at one subject. */
export type SubjectRef = {
  /** The subject's id or alias. That of the organization is `organization`. */
  id: string | number;
  /** The subject's kind. */
  kind: SubjectKind;
};

export type PartFragment = { label: string, value: number | null, weight: number, pointsLost: number };

type ReportRow_Application_Fragment = { owner: string | null, subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type ReportRow_Asset_Fragment = { effectiveOwner: string | null, subjectKind: SubjectKind, id: string, name: string, groups: Array<
    | { subjectKind: SubjectKind, id: string }
    | { subjectKind: SubjectKind, id: string }
    | { subjectKind: SubjectKind, id: string }
    | { subjectKind: SubjectKind, id: string }
    | { subjectKind: SubjectKind, id: string }
    | { subjectKind: SubjectKind, id: string }
  >, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type ReportRow_Attribute_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type ReportRow_Check_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type ReportRow_DataProduct_Fragment = { owner: string | null, subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type ReportRow_Datastore_Fragment = { owner: string | null, subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type ReportRow_Domain_Fragment = { owner: string | null, subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type ReportRow_Organization_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type ReportRow_Pipeline_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type ReportRow_Tag_Fragment = { owner: string | null, subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type ReportRow_Term_Fragment = { owner: string | null, subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

export type ReportRowFragment =
  | ReportRow_Application_Fragment
  | ReportRow_Asset_Fragment
  | ReportRow_Attribute_Fragment
  | ReportRow_Check_Fragment
  | ReportRow_DataProduct_Fragment
  | ReportRow_Datastore_Fragment
  | ReportRow_Domain_Fragment
  | ReportRow_Organization_Fragment
  | ReportRow_Pipeline_Fragment
  | ReportRow_Tag_Fragment
  | ReportRow_Term_Fragment
;

type Details_Application_Fragment = { owner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type Details_Asset_Fragment = { effectiveOwner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, groups: Array<
    | { subjectKind: SubjectKind, id: string }
    | { subjectKind: SubjectKind, id: string }
    | { subjectKind: SubjectKind, id: string }
    | { subjectKind: SubjectKind, id: string }
    | { subjectKind: SubjectKind, id: string }
    | { subjectKind: SubjectKind, id: string }
  >, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type Details_Attribute_Fragment = { subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type Details_Check_Fragment = { subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type Details_DataProduct_Fragment = { owner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type Details_Datastore_Fragment = { owner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type Details_Domain_Fragment = { owner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type Details_Organization_Fragment = { subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type Details_Pipeline_Fragment = { subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type Details_Tag_Fragment = { owner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

type Details_Term_Fragment = { owner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null };

export type DetailsFragment =
  | Details_Application_Fragment
  | Details_Asset_Fragment
  | Details_Attribute_Fragment
  | Details_Check_Fragment
  | Details_DataProduct_Fragment
  | Details_Datastore_Fragment
  | Details_Domain_Fragment
  | Details_Organization_Fragment
  | Details_Pipeline_Fragment
  | Details_Tag_Fragment
  | Details_Term_Fragment
;

export type ScoreDetailsQueryVariables = Exact<{
  id: string | number;
  groupKind?: GroupKind;
  ORGANIZATION?: boolean;
  ASSET?: boolean;
  ATTRIBUTE?: boolean;
  CHECK?: boolean;
  PIPELINE?: boolean;
  GROUP?: boolean;
  model?: ScoreModel | null | undefined;
  asOf?: string | null | undefined;
  losses: number;
  since: string;
  withChange: boolean;
  explain: boolean;
  interval: ScoreInterval;
  points: number;
  timeZone: string;
}>;


export type ScoreDetailsQuery = { organization?: { subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null }, asset?: { effectiveOwner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, groups: Array<
      | { subjectKind: SubjectKind, id: string }
      | { subjectKind: SubjectKind, id: string }
      | { subjectKind: SubjectKind, id: string }
      | { subjectKind: SubjectKind, id: string }
      | { subjectKind: SubjectKind, id: string }
      | { subjectKind: SubjectKind, id: string }
    >, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null } | null, attribute?: { subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null } | null, check?: { subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null } | null, pipeline?: { subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null } | null, group?:
    | { owner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null }
    | { owner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null }
    | { owner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null }
    | { owner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null }
    | { owner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null }
    | { owner: string | null, subjectKind: SubjectKind, id: string, name: string, scoreHistory: Array<{ asOf: string, value: number | null, band: ScoreBand | null }> | null, explained?: { parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number, parts: { totalCount: number, nodes: Array<{ label: string, value: number | null, weight: number, pointsLost: number }> } }> } }> } } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null }
   | null };

export type ScoreReportRowsQueryVariables = Exact<{
  filter?: AssetFilter | null | undefined;
  after?: string | null | undefined;
  model?: ScoreModel | null | undefined;
  asOf?: string | null | undefined;
  losses: number;
  since: string;
  withChange: boolean;
}>;


export type ScoreReportRowsQuery = { assets: { nodes: Array<{ effectiveOwner: string | null, subjectKind: SubjectKind, id: string, name: string, groups: Array<
        | { subjectKind: SubjectKind, id: string }
        | { subjectKind: SubjectKind, id: string }
        | { subjectKind: SubjectKind, id: string }
        | { subjectKind: SubjectKind, id: string }
        | { subjectKind: SubjectKind, id: string }
        | { subjectKind: SubjectKind, id: string }
      >, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus, evidence: { assets: number, scoredAssets: number, attributes: number, checkedAttributes: number, checks: number, failingChecks: number, failingUncounted: number, erroredChecks: number, skippedChecks: number, expiredChecks: number, newestResultAt: string | null }, losses: { totalCount: number, nodes: Array<{ label: string, subjectId: string, points: number }> } } | null, scoreChange?: { delta: number | null, from: { asOf: string, value: number | null }, causes: { totalCount: number, nodes: Array<{ kind: ScoreCauseKind, label: string, subjectId: string, before: number | null, after: number | null, points: number }> } } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type GatedCheckFragment = { id: string, role: CheckRole, state: CheckState, asset: { id: string }, attribute: { id: string } | null };

export type GatedChecksFragment = { nodes: Array<{ id: string, role: CheckRole, state: CheckState, latestResult: { outcome: CheckOutcome | null } | null, asset: { id: string }, attribute: { id: string } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } };

export type GateScoresQueryVariables = Exact<{
  filter?: AssetFilter | null | undefined;
  after?: string | null | undefined;
  model?: ScoreModel | null | undefined;
  asOf?: string | null | undefined;
}>;


export type GateScoresQuery = { assets: { nodes: Array<{ subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type GateAssetsQueryVariables = Exact<{
  filter?: AssetFilter | null | undefined;
  outcomes?: Array<CheckOutcome> | CheckOutcome | null | undefined;
  after?: string | null | undefined;
}>;


export type GateAssetsQuery = { assets: { nodes: Array<{ id: string, checks: { nodes: Array<{ id: string, role: CheckRole, state: CheckState, latestResult: { outcome: CheckOutcome | null } | null, asset: { id: string }, attribute: { id: string } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type GateAssetChecksQueryVariables = Exact<{
  asset: string | number;
  outcomes?: Array<CheckOutcome> | CheckOutcome | null | undefined;
  after?: string | null | undefined;
}>;


export type GateAssetChecksQuery = { asset: { checks: { nodes: Array<{ id: string, role: CheckRole, state: CheckState, latestResult: { outcome: CheckOutcome | null } | null, asset: { id: string }, attribute: { id: string } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } } | null };

export type GateCheckQueryVariables = Exact<{
  id: string | number;
}>;


export type GateCheckQuery = { check: { id: string, role: CheckRole, state: CheckState, latestResult: { outcome: CheckOutcome | null } | null, asset: { id: string }, attribute: { id: string } | null } | null };

export type GateRunQueryVariables = Exact<{
  id: string | number;
  after?: string | null | undefined;
}>;


export type GateRunQuery = { run: { results: { nodes: Array<{ at: string, outcome: CheckOutcome | null, check: { id: string, role: CheckRole, state: CheckState, asset: { id: string }, attribute: { id: string } | null } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } } | null };

export type CheckWithMuteFragment = { id: string, mute: { since: string, until: string, reason: string, by: string | null } | null };

export type MuteOfCheckQueryVariables = Exact<{
  id: string | number;
}>;


export type MuteOfCheckQuery = { check: { id: string, mute: { since: string, until: string, reason: string, by: string | null } | null } | null };

export type MuteCheckMutationVariables = Exact<{
  id: string | number;
  until: string;
  reason: string;
}>;


export type MuteCheckMutation = { muteCheck: { id: string, mute: { since: string, until: string, reason: string, by: string | null } | null } };

export type UnmuteCheckMutationVariables = Exact<{
  id: string | number;
}>;


export type UnmuteCheckMutation = { unmuteCheck: { id: string, mute: { since: string, until: string, reason: string, by: string | null } | null } };

type ScoredSubject_Application_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null };

type ScoredSubject_Asset_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null };

type ScoredSubject_Attribute_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null };

type ScoredSubject_Check_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null };

type ScoredSubject_DataProduct_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null };

type ScoredSubject_Datastore_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null };

type ScoredSubject_Domain_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null };

type ScoredSubject_Organization_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null };

type ScoredSubject_Pipeline_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null };

type ScoredSubject_Tag_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null };

type ScoredSubject_Term_Fragment = { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null };

export type ScoredSubjectFragment =
  | ScoredSubject_Application_Fragment
  | ScoredSubject_Asset_Fragment
  | ScoredSubject_Attribute_Fragment
  | ScoredSubject_Check_Fragment
  | ScoredSubject_DataProduct_Fragment
  | ScoredSubject_Datastore_Fragment
  | ScoredSubject_Domain_Fragment
  | ScoredSubject_Organization_Fragment
  | ScoredSubject_Pipeline_Fragment
  | ScoredSubject_Tag_Fragment
  | ScoredSubject_Term_Fragment
;

export type NextPageFragment = { hasNextPage: boolean, endCursor: string | null };

export type ScoredAttributesFragment = { nodes: Array<{ subjectKind: SubjectKind, id: string, name: string, keys: Array<{ subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } };

export type ScoreOrganizationQueryVariables = Exact<{
  model?: ScoreModel | null | undefined;
  asOf?: string | null | undefined;
}>;


export type ScoreOrganizationQuery = { organization: { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null } };

export type ScoreCandidatesQueryVariables = Exact<{
  id: string | number;
  model?: ScoreModel | null | undefined;
  asOf?: string | null | undefined;
}>;


export type ScoreCandidatesQuery = { asset: { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null } | null, attribute: { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null } | null, check: { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null } | null, pipeline: { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null } | null, domain: { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null } | null, dataProduct: { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null } | null, tag:
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
   | null, application:
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
   | null, datastore:
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
   | null, term:
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    | { subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
   | null };

export type ScoreLookalikesQueryVariables = Exact<{
  text: string;
  kinds?: Array<SubjectKind> | SubjectKind | null | undefined;
}>;


export type ScoreLookalikesQuery = { search: Array<
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
    | { id: string }
  > };

export type ScoreGroupsQueryVariables = Exact<{
  kind: GroupKind;
  after?: string | null | undefined;
  model?: ScoreModel | null | undefined;
  asOf?: string | null | undefined;
}>;


export type ScoreGroupsQuery = { groups: { nodes: Array<
      | { subjectKind: SubjectKind, id: string, name: string, parentsAt: Array<{ id: string }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
      | { subjectKind: SubjectKind, id: string, name: string, parentsAt: Array<{ id: string }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
      | { subjectKind: SubjectKind, id: string, name: string, parentsAt: Array<{ id: string }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
      | { subjectKind: SubjectKind, id: string, name: string, parentsAt: Array<{ id: string }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
      | { subjectKind: SubjectKind, id: string, name: string, parentsAt: Array<{ id: string }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
      | { subjectKind: SubjectKind, id: string, name: string, parentsAt: Array<{ id: string }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }
    >, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type ScorePipelinesQueryVariables = Exact<{
  after?: string | null | undefined;
  model?: ScoreModel | null | undefined;
  asOf?: string | null | undefined;
}>;


export type ScorePipelinesQuery = { pipelines: { nodes: Array<{ subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type ScoreAssetsQueryVariables = Exact<{
  filter?: AssetFilter | null | undefined;
  withAttributes: boolean;
  after?: string | null | undefined;
  model?: ScoreModel | null | undefined;
  asOf?: string | null | undefined;
}>;


export type ScoreAssetsQuery = { assets: { nodes: Array<{ subjectKind: SubjectKind, id: string, name: string, groups: Array<
        | { subjectKind: SubjectKind, id: string }
        | { subjectKind: SubjectKind, id: string }
        | { subjectKind: SubjectKind, id: string }
        | { subjectKind: SubjectKind, id: string }
        | { subjectKind: SubjectKind, id: string }
        | { subjectKind: SubjectKind, id: string }
      >, attributes?: { nodes: Array<{ subjectKind: SubjectKind, id: string, name: string, keys: Array<{ subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } }, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type ScoreAttributesQueryVariables = Exact<{
  asset: string | number;
  after?: string | null | undefined;
  model?: ScoreModel | null | undefined;
  asOf?: string | null | undefined;
}>;


export type ScoreAttributesQuery = { asset: { attributes: { nodes: Array<{ subjectKind: SubjectKind, id: string, name: string, keys: Array<{ subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } } | null };

export type ScoreKeysQueryVariables = Exact<{
  attribute: string | number;
  model?: ScoreModel | null | undefined;
  asOf?: string | null | undefined;
}>;


export type ScoreKeysQuery = { attribute: { asset: { id: string }, keys: Array<{ subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }> } | null };

export type ScoreChecksQueryVariables = Exact<{
  asset: string | number;
  after?: string | null | undefined;
  model?: ScoreModel | null | undefined;
  asOf?: string | null | undefined;
}>;


export type ScoreChecksQuery = { asset: { checks: { nodes: Array<{ subjectKind: SubjectKind, id: string, name: string, attribute: { id: string } | null, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } } | null };

export type ScoreGroupAttributesQueryVariables = Exact<{
  kind: GroupKind;
  id: string | number;
  after?: string | null | undefined;
  model?: ScoreModel | null | undefined;
  asOf?: string | null | undefined;
}>;


export type ScoreGroupAttributesQuery = { group:
    | { attributesAt: { nodes: Array<{ subjectKind: SubjectKind, id: string, name: string, keys: Array<{ subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } }
    | { attributesAt: { nodes: Array<{ subjectKind: SubjectKind, id: string, name: string, keys: Array<{ subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } }
    | { attributesAt: { nodes: Array<{ subjectKind: SubjectKind, id: string, name: string, keys: Array<{ subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } }
    | { attributesAt: { nodes: Array<{ subjectKind: SubjectKind, id: string, name: string, keys: Array<{ subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } }
    | { attributesAt: { nodes: Array<{ subjectKind: SubjectKind, id: string, name: string, keys: Array<{ subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } }
    | { attributesAt: { nodes: Array<{ subjectKind: SubjectKind, id: string, name: string, keys: Array<{ subjectKind: SubjectKind, id: string, name: string, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, score: { value: number | null, band: ScoreBand | null, status: ScoreStatus } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } }
   | null };

export type ScoreDefaultsQueryVariables = Exact<{
  model?: ScoreModel | null | undefined;
  asOf?: string | null | undefined;
}>;


export type ScoreDefaultsQuery = { organization: { score: { model: ScoreModel, asOf: string } | null } };

export type RecordRunMutationVariables = Exact<{
  input: RunInput;
  dryRun?: boolean | null | undefined;
}>;


export type RecordRunMutation = { recordRun: { created: number, updated: number, unchanged: number, removed: number, skipped: number, catalog: { created: number, updated: number, unchanged: number, removed: number }, warnings: Array<{ path: string, message: string }> } };

export type ApplyCatalogMutationVariables = Exact<{
  input: CatalogInput;
  effectiveAt?: string | null | undefined;
  dryRun?: boolean | null | undefined;
}>;


export type ApplyCatalogMutation = { applyCatalog: { created: number, updated: number, unchanged: number, removed: number, skipped: number, catalog: { created: number, updated: number, unchanged: number, removed: number }, warnings: Array<{ path: string, message: string }> } };

export type RenameSubjectMutationVariables = Exact<{
  subject: SubjectRef;
  to: string | number;
  dryRun?: boolean | null | undefined;
}>;


export type RenameSubjectMutation = { renameSubject: { created: number, updated: number, unchanged: number, removed: number, skipped: number, catalog: { created: number, updated: number, unchanged: number, removed: number }, warnings: Array<{ path: string, message: string }> } };

export type ReceiptFragment = { created: number, updated: number, unchanged: number, removed: number, skipped: number, catalog: { created: number, updated: number, unchanged: number, removed: number }, warnings: Array<{ path: string, message: string }> };

export type HoldAlertsMutationVariables = Exact<{
  id: string | number;
  seconds: number;
}>;


export type HoldAlertsMutation = { holdQualityAlerts: boolean };

export type TestChannelMutationVariables = Exact<{
  name: string;
}>;


export type TestChannelMutation = { testChannel: { delivered: boolean, error: string | null } };

export const ReportRowFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ReportRow"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Asset"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"effectiveOwner"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}]},{"kind":"Field","alias":{"kind":"Name","value":"groups"},"name":{"kind":"Name","value":"groupsAt"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AssetGroup"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"owner"}}]}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}},{"kind":"Field","name":{"kind":"Name","value":"evidence"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"assets"}},{"kind":"Field","name":{"kind":"Name","value":"scoredAssets"}},{"kind":"Field","name":{"kind":"Name","value":"attributes"}},{"kind":"Field","name":{"kind":"Name","value":"checkedAttributes"}},{"kind":"Field","name":{"kind":"Name","value":"checks"}},{"kind":"Field","name":{"kind":"Name","value":"failingChecks"}},{"kind":"Field","name":{"kind":"Name","value":"failingUncounted"}},{"kind":"Field","name":{"kind":"Name","value":"erroredChecks"}},{"kind":"Field","name":{"kind":"Name","value":"skippedChecks"}},{"kind":"Field","name":{"kind":"Name","value":"expiredChecks"}},{"kind":"Field","name":{"kind":"Name","value":"newestResultAt"}}]}},{"kind":"Field","name":{"kind":"Name","value":"losses"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"Variable","name":{"kind":"Name","value":"losses"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"subjectId"}},{"kind":"Field","name":{"kind":"Name","value":"points"}}]}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"scoreChange"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"from"},"value":{"kind":"Variable","name":{"kind":"Name","value":"since"}}},{"kind":"Argument","name":{"kind":"Name","value":"to"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"withChange"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"from"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"asOf"}},{"kind":"Field","name":{"kind":"Name","value":"value"}}]}},{"kind":"Field","name":{"kind":"Name","value":"delta"}},{"kind":"Field","name":{"kind":"Name","value":"causes"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"Variable","name":{"kind":"Name","value":"losses"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"kind"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"subjectId"}},{"kind":"Field","name":{"kind":"Name","value":"before"}},{"kind":"Field","name":{"kind":"Name","value":"after"}},{"kind":"Field","name":{"kind":"Name","value":"points"}}]}}]}}]}}]}}]} as unknown as DocumentNode<ReportRowFragment, unknown>;
export const PartFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Part"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"ScorePart"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"weight"}},{"kind":"Field","name":{"kind":"Name","value":"pointsLost"}}]}}]} as unknown as DocumentNode<PartFragment, unknown>;
export const DetailsFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Details"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ReportRow"}},{"kind":"Field","name":{"kind":"Name","value":"scoreHistory"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"until"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}},{"kind":"Argument","name":{"kind":"Name","value":"interval"},"value":{"kind":"Variable","name":{"kind":"Name","value":"interval"}}},{"kind":"Argument","name":{"kind":"Name","value":"last"},"value":{"kind":"Variable","name":{"kind":"Name","value":"points"}}},{"kind":"Argument","name":{"kind":"Name","value":"timeZone"},"value":{"kind":"Variable","name":{"kind":"Name","value":"timeZone"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"asOf"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}}]}},{"kind":"Field","alias":{"kind":"Name","value":"explained"},"name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"explain"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"parts"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"20"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Part"}},{"kind":"Field","name":{"kind":"Name","value":"parts"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"10"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Part"}},{"kind":"Field","name":{"kind":"Name","value":"parts"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"10"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Part"}}]}}]}}]}}]}}]}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ReportRow"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Asset"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"effectiveOwner"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}]},{"kind":"Field","alias":{"kind":"Name","value":"groups"},"name":{"kind":"Name","value":"groupsAt"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AssetGroup"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"owner"}}]}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}},{"kind":"Field","name":{"kind":"Name","value":"evidence"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"assets"}},{"kind":"Field","name":{"kind":"Name","value":"scoredAssets"}},{"kind":"Field","name":{"kind":"Name","value":"attributes"}},{"kind":"Field","name":{"kind":"Name","value":"checkedAttributes"}},{"kind":"Field","name":{"kind":"Name","value":"checks"}},{"kind":"Field","name":{"kind":"Name","value":"failingChecks"}},{"kind":"Field","name":{"kind":"Name","value":"failingUncounted"}},{"kind":"Field","name":{"kind":"Name","value":"erroredChecks"}},{"kind":"Field","name":{"kind":"Name","value":"skippedChecks"}},{"kind":"Field","name":{"kind":"Name","value":"expiredChecks"}},{"kind":"Field","name":{"kind":"Name","value":"newestResultAt"}}]}},{"kind":"Field","name":{"kind":"Name","value":"losses"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"Variable","name":{"kind":"Name","value":"losses"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"subjectId"}},{"kind":"Field","name":{"kind":"Name","value":"points"}}]}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"scoreChange"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"from"},"value":{"kind":"Variable","name":{"kind":"Name","value":"since"}}},{"kind":"Argument","name":{"kind":"Name","value":"to"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"withChange"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"from"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"asOf"}},{"kind":"Field","name":{"kind":"Name","value":"value"}}]}},{"kind":"Field","name":{"kind":"Name","value":"delta"}},{"kind":"Field","name":{"kind":"Name","value":"causes"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"Variable","name":{"kind":"Name","value":"losses"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"kind"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"subjectId"}},{"kind":"Field","name":{"kind":"Name","value":"before"}},{"kind":"Field","name":{"kind":"Name","value":"after"}},{"kind":"Field","name":{"kind":"Name","value":"points"}}]}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Part"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"ScorePart"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"weight"}},{"kind":"Field","name":{"kind":"Name","value":"pointsLost"}}]}}]} as unknown as DocumentNode<DetailsFragment, unknown>;
export const GatedCheckFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"GatedCheck"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Check"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"role"}},{"kind":"Field","name":{"kind":"Name","value":"state"}},{"kind":"Field","name":{"kind":"Name","value":"asset"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}},{"kind":"Field","name":{"kind":"Name","value":"attribute"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]} as unknown as DocumentNode<GatedCheckFragment, unknown>;
export const NextPageFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]} as unknown as DocumentNode<NextPageFragment, unknown>;
export const GatedChecksFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"GatedChecks"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"CheckConnection"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"GatedCheck"}},{"kind":"Field","name":{"kind":"Name","value":"latestResult"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"outcome"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"GatedCheck"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Check"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"role"}},{"kind":"Field","name":{"kind":"Name","value":"state"}},{"kind":"Field","name":{"kind":"Name","value":"asset"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}},{"kind":"Field","name":{"kind":"Name","value":"attribute"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]} as unknown as DocumentNode<GatedChecksFragment, unknown>;
export const CheckWithMuteFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"CheckWithMute"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Check"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"mute"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"since"}},{"kind":"Field","name":{"kind":"Name","value":"until"}},{"kind":"Field","name":{"kind":"Name","value":"reason"}},{"kind":"Field","name":{"kind":"Name","value":"by"}}]}}]}}]} as unknown as DocumentNode<CheckWithMuteFragment, unknown>;
export const ScoredSubjectFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredSubject"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}}]}}]}}]} as unknown as DocumentNode<ScoredSubjectFragment, unknown>;
export const ScoredAttributesFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredAttributes"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AttributeConnection"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}},{"kind":"Field","name":{"kind":"Name","value":"keys"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredSubject"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]} as unknown as DocumentNode<ScoredAttributesFragment, unknown>;
export const ReceiptFragmentDoc = {"kind":"Document","definitions":[{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Receipt"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Receipt"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"created"}},{"kind":"Field","name":{"kind":"Name","value":"updated"}},{"kind":"Field","name":{"kind":"Name","value":"unchanged"}},{"kind":"Field","name":{"kind":"Name","value":"removed"}},{"kind":"Field","name":{"kind":"Name","value":"skipped"}},{"kind":"Field","name":{"kind":"Name","value":"catalog"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"created"}},{"kind":"Field","name":{"kind":"Name","value":"updated"}},{"kind":"Field","name":{"kind":"Name","value":"unchanged"}},{"kind":"Field","name":{"kind":"Name","value":"removed"}}]}},{"kind":"Field","name":{"kind":"Name","value":"warnings"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"message"}}]}}]}}]} as unknown as DocumentNode<ReceiptFragment, unknown>;
export const ScoreDetailsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ScoreDetails"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"groupKind"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"GroupKind"}}},"defaultValue":{"kind":"EnumValue","value":"DOMAIN"}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"ORGANIZATION"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}},"defaultValue":{"kind":"BooleanValue","value":false}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"ASSET"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}},"defaultValue":{"kind":"BooleanValue","value":false}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"ATTRIBUTE"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}},"defaultValue":{"kind":"BooleanValue","value":false}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"CHECK"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}},"defaultValue":{"kind":"BooleanValue","value":false}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"PIPELINE"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}},"defaultValue":{"kind":"BooleanValue","value":false}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"GROUP"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}},"defaultValue":{"kind":"BooleanValue","value":false}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"model"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreModel"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"losses"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"since"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"withChange"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"explain"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"interval"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreInterval"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"points"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"timeZone"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"organization"},"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"ORGANIZATION"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Details"}}]}},{"kind":"Field","name":{"kind":"Name","value":"asset"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"ASSET"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Details"}}]}},{"kind":"Field","name":{"kind":"Name","value":"attribute"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"ATTRIBUTE"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Details"}}]}},{"kind":"Field","name":{"kind":"Name","value":"check"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"CHECK"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Details"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pipeline"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"PIPELINE"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Details"}}]}},{"kind":"Field","name":{"kind":"Name","value":"group"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"kind"},"value":{"kind":"Variable","name":{"kind":"Name","value":"groupKind"}}},{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"GROUP"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Details"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ReportRow"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Asset"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"effectiveOwner"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}]},{"kind":"Field","alias":{"kind":"Name","value":"groups"},"name":{"kind":"Name","value":"groupsAt"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AssetGroup"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"owner"}}]}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}},{"kind":"Field","name":{"kind":"Name","value":"evidence"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"assets"}},{"kind":"Field","name":{"kind":"Name","value":"scoredAssets"}},{"kind":"Field","name":{"kind":"Name","value":"attributes"}},{"kind":"Field","name":{"kind":"Name","value":"checkedAttributes"}},{"kind":"Field","name":{"kind":"Name","value":"checks"}},{"kind":"Field","name":{"kind":"Name","value":"failingChecks"}},{"kind":"Field","name":{"kind":"Name","value":"failingUncounted"}},{"kind":"Field","name":{"kind":"Name","value":"erroredChecks"}},{"kind":"Field","name":{"kind":"Name","value":"skippedChecks"}},{"kind":"Field","name":{"kind":"Name","value":"expiredChecks"}},{"kind":"Field","name":{"kind":"Name","value":"newestResultAt"}}]}},{"kind":"Field","name":{"kind":"Name","value":"losses"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"Variable","name":{"kind":"Name","value":"losses"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"subjectId"}},{"kind":"Field","name":{"kind":"Name","value":"points"}}]}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"scoreChange"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"from"},"value":{"kind":"Variable","name":{"kind":"Name","value":"since"}}},{"kind":"Argument","name":{"kind":"Name","value":"to"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"withChange"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"from"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"asOf"}},{"kind":"Field","name":{"kind":"Name","value":"value"}}]}},{"kind":"Field","name":{"kind":"Name","value":"delta"}},{"kind":"Field","name":{"kind":"Name","value":"causes"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"Variable","name":{"kind":"Name","value":"losses"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"kind"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"subjectId"}},{"kind":"Field","name":{"kind":"Name","value":"before"}},{"kind":"Field","name":{"kind":"Name","value":"after"}},{"kind":"Field","name":{"kind":"Name","value":"points"}}]}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Part"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"ScorePart"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"weight"}},{"kind":"Field","name":{"kind":"Name","value":"pointsLost"}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Details"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ReportRow"}},{"kind":"Field","name":{"kind":"Name","value":"scoreHistory"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"until"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}},{"kind":"Argument","name":{"kind":"Name","value":"interval"},"value":{"kind":"Variable","name":{"kind":"Name","value":"interval"}}},{"kind":"Argument","name":{"kind":"Name","value":"last"},"value":{"kind":"Variable","name":{"kind":"Name","value":"points"}}},{"kind":"Argument","name":{"kind":"Name","value":"timeZone"},"value":{"kind":"Variable","name":{"kind":"Name","value":"timeZone"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"asOf"}},{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}}]}},{"kind":"Field","alias":{"kind":"Name","value":"explained"},"name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"explain"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"parts"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"20"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Part"}},{"kind":"Field","name":{"kind":"Name","value":"parts"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"10"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Part"}},{"kind":"Field","name":{"kind":"Name","value":"parts"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"10"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Part"}}]}}]}}]}}]}}]}}]}}]}}]}}]} as unknown as DocumentNode<ScoreDetailsQuery, ScoreDetailsQueryVariables>;
export const ScoreReportRowsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ScoreReportRows"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"filter"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"AssetFilter"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"model"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreModel"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"losses"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"since"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"withChange"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"assets"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"filter"},"value":{"kind":"Variable","name":{"kind":"Name","value":"filter"}}},{"kind":"Argument","name":{"kind":"Name","value":"orderBy"},"value":{"kind":"EnumValue","value":"SCORE_ASC"}},{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"200"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ReportRow"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ReportRow"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Asset"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"effectiveOwner"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}]},{"kind":"Field","alias":{"kind":"Name","value":"groups"},"name":{"kind":"Name","value":"groupsAt"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}},{"kind":"InlineFragment","typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AssetGroup"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"owner"}}]}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}},{"kind":"Field","name":{"kind":"Name","value":"evidence"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"assets"}},{"kind":"Field","name":{"kind":"Name","value":"scoredAssets"}},{"kind":"Field","name":{"kind":"Name","value":"attributes"}},{"kind":"Field","name":{"kind":"Name","value":"checkedAttributes"}},{"kind":"Field","name":{"kind":"Name","value":"checks"}},{"kind":"Field","name":{"kind":"Name","value":"failingChecks"}},{"kind":"Field","name":{"kind":"Name","value":"failingUncounted"}},{"kind":"Field","name":{"kind":"Name","value":"erroredChecks"}},{"kind":"Field","name":{"kind":"Name","value":"skippedChecks"}},{"kind":"Field","name":{"kind":"Name","value":"expiredChecks"}},{"kind":"Field","name":{"kind":"Name","value":"newestResultAt"}}]}},{"kind":"Field","name":{"kind":"Name","value":"losses"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"Variable","name":{"kind":"Name","value":"losses"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"subjectId"}},{"kind":"Field","name":{"kind":"Name","value":"points"}}]}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"scoreChange"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"from"},"value":{"kind":"Variable","name":{"kind":"Name","value":"since"}}},{"kind":"Argument","name":{"kind":"Name","value":"to"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"withChange"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"from"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"asOf"}},{"kind":"Field","name":{"kind":"Name","value":"value"}}]}},{"kind":"Field","name":{"kind":"Name","value":"delta"}},{"kind":"Field","name":{"kind":"Name","value":"causes"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"Variable","name":{"kind":"Name","value":"losses"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"totalCount"}},{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"kind"}},{"kind":"Field","name":{"kind":"Name","value":"label"}},{"kind":"Field","name":{"kind":"Name","value":"subjectId"}},{"kind":"Field","name":{"kind":"Name","value":"before"}},{"kind":"Field","name":{"kind":"Name","value":"after"}},{"kind":"Field","name":{"kind":"Name","value":"points"}}]}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]} as unknown as DocumentNode<ScoreReportRowsQuery, ScoreReportRowsQueryVariables>;
export const GateScoresDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"GateScores"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"filter"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"AssetFilter"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"model"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreModel"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"assets"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"filter"},"value":{"kind":"Variable","name":{"kind":"Name","value":"filter"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1000"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredSubject"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]} as unknown as DocumentNode<GateScoresQuery, GateScoresQueryVariables>;
export const GateAssetsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"GateAssets"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"filter"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"AssetFilter"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"outcomes"}},"type":{"kind":"ListType","type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"CheckOutcome"}}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"assets"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"filter"},"value":{"kind":"Variable","name":{"kind":"Name","value":"filter"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"200"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"checks"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"filter"},"value":{"kind":"ObjectValue","fields":[{"kind":"ObjectField","name":{"kind":"Name","value":"outcomes"},"value":{"kind":"Variable","name":{"kind":"Name","value":"outcomes"}}}]}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"GatedChecks"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"GatedCheck"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Check"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"role"}},{"kind":"Field","name":{"kind":"Name","value":"state"}},{"kind":"Field","name":{"kind":"Name","value":"asset"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}},{"kind":"Field","name":{"kind":"Name","value":"attribute"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"GatedChecks"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"CheckConnection"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"GatedCheck"}},{"kind":"Field","name":{"kind":"Name","value":"latestResult"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"outcome"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}}]} as unknown as DocumentNode<GateAssetsQuery, GateAssetsQueryVariables>;
export const GateAssetChecksDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"GateAssetChecks"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asset"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"outcomes"}},"type":{"kind":"ListType","type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"CheckOutcome"}}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"asset"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asset"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"checks"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"filter"},"value":{"kind":"ObjectValue","fields":[{"kind":"ObjectField","name":{"kind":"Name","value":"outcomes"},"value":{"kind":"Variable","name":{"kind":"Name","value":"outcomes"}}}]}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1000"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"GatedChecks"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"GatedCheck"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Check"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"role"}},{"kind":"Field","name":{"kind":"Name","value":"state"}},{"kind":"Field","name":{"kind":"Name","value":"asset"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}},{"kind":"Field","name":{"kind":"Name","value":"attribute"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"GatedChecks"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"CheckConnection"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"GatedCheck"}},{"kind":"Field","name":{"kind":"Name","value":"latestResult"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"outcome"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}}]} as unknown as DocumentNode<GateAssetChecksQuery, GateAssetChecksQueryVariables>;
export const GateCheckDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"GateCheck"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"check"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"GatedCheck"}},{"kind":"Field","name":{"kind":"Name","value":"latestResult"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"outcome"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"GatedCheck"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Check"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"role"}},{"kind":"Field","name":{"kind":"Name","value":"state"}},{"kind":"Field","name":{"kind":"Name","value":"asset"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}},{"kind":"Field","name":{"kind":"Name","value":"attribute"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]} as unknown as DocumentNode<GateCheckQuery, GateCheckQueryVariables>;
export const GateRunDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"GateRun"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"run"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"results"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1000"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"at"}},{"kind":"Field","name":{"kind":"Name","value":"outcome"}},{"kind":"Field","name":{"kind":"Name","value":"check"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"GatedCheck"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"GatedCheck"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Check"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"role"}},{"kind":"Field","name":{"kind":"Name","value":"state"}},{"kind":"Field","name":{"kind":"Name","value":"asset"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}},{"kind":"Field","name":{"kind":"Name","value":"attribute"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]} as unknown as DocumentNode<GateRunQuery, GateRunQueryVariables>;
export const MuteOfCheckDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"MuteOfCheck"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"check"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"CheckWithMute"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"CheckWithMute"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Check"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"mute"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"since"}},{"kind":"Field","name":{"kind":"Name","value":"until"}},{"kind":"Field","name":{"kind":"Name","value":"reason"}},{"kind":"Field","name":{"kind":"Name","value":"by"}}]}}]}}]} as unknown as DocumentNode<MuteOfCheckQuery, MuteOfCheckQueryVariables>;
export const MuteCheckDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"MuteCheck"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"until"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"reason"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"muteCheck"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}},{"kind":"Argument","name":{"kind":"Name","value":"until"},"value":{"kind":"Variable","name":{"kind":"Name","value":"until"}}},{"kind":"Argument","name":{"kind":"Name","value":"reason"},"value":{"kind":"Variable","name":{"kind":"Name","value":"reason"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"CheckWithMute"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"CheckWithMute"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Check"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"mute"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"since"}},{"kind":"Field","name":{"kind":"Name","value":"until"}},{"kind":"Field","name":{"kind":"Name","value":"reason"}},{"kind":"Field","name":{"kind":"Name","value":"by"}}]}}]}}]} as unknown as DocumentNode<MuteCheckMutation, MuteCheckMutationVariables>;
export const UnmuteCheckDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"UnmuteCheck"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"unmuteCheck"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"CheckWithMute"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"CheckWithMute"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Check"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"mute"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"since"}},{"kind":"Field","name":{"kind":"Name","value":"until"}},{"kind":"Field","name":{"kind":"Name","value":"reason"}},{"kind":"Field","name":{"kind":"Name","value":"by"}}]}}]}}]} as unknown as DocumentNode<UnmuteCheckMutation, UnmuteCheckMutationVariables>;
export const ScoreOrganizationDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ScoreOrganization"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"model"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreModel"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"organization"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredSubject"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}}]}}]}}]} as unknown as DocumentNode<ScoreOrganizationQuery, ScoreOrganizationQueryVariables>;
export const ScoreCandidatesDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ScoreCandidates"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"model"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreModel"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"asset"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}},{"kind":"Field","name":{"kind":"Name","value":"attribute"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}},{"kind":"Field","name":{"kind":"Name","value":"check"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pipeline"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}},{"kind":"Field","name":{"kind":"Name","value":"domain"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}},{"kind":"Field","name":{"kind":"Name","value":"dataProduct"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}},{"kind":"Field","alias":{"kind":"Name","value":"tag"},"name":{"kind":"Name","value":"group"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"kind"},"value":{"kind":"EnumValue","value":"TAG"}},{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}},{"kind":"Field","alias":{"kind":"Name","value":"application"},"name":{"kind":"Name","value":"group"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"kind"},"value":{"kind":"EnumValue","value":"APPLICATION"}},{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}},{"kind":"Field","alias":{"kind":"Name","value":"datastore"},"name":{"kind":"Name","value":"group"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"kind"},"value":{"kind":"EnumValue","value":"DATASTORE"}},{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}},{"kind":"Field","alias":{"kind":"Name","value":"term"},"name":{"kind":"Name","value":"group"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"kind"},"value":{"kind":"EnumValue","value":"TERM"}},{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredSubject"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}}]}}]}}]} as unknown as DocumentNode<ScoreCandidatesQuery, ScoreCandidatesQueryVariables>;
export const ScoreLookalikesDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ScoreLookalikes"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"text"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"kinds"}},"type":{"kind":"ListType","type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"SubjectKind"}}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"search"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"text"},"value":{"kind":"Variable","name":{"kind":"Name","value":"text"}}},{"kind":"Argument","name":{"kind":"Name","value":"kinds"},"value":{"kind":"Variable","name":{"kind":"Name","value":"kinds"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"5"}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}}]} as unknown as DocumentNode<ScoreLookalikesQuery, ScoreLookalikesQueryVariables>;
export const ScoreGroupsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ScoreGroups"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"kind"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"GroupKind"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"model"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreModel"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"groups"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"kind"},"value":{"kind":"Variable","name":{"kind":"Name","value":"kind"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1000"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}},{"kind":"Field","name":{"kind":"Name","value":"parentsAt"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredSubject"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]} as unknown as DocumentNode<ScoreGroupsQuery, ScoreGroupsQueryVariables>;
export const ScorePipelinesDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ScorePipelines"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"model"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreModel"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"pipelines"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1000"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredSubject"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]} as unknown as DocumentNode<ScorePipelinesQuery, ScorePipelinesQueryVariables>;
export const ScoreAssetsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ScoreAssets"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"filter"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"AssetFilter"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"withAttributes"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"model"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreModel"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"assets"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"filter"},"value":{"kind":"Variable","name":{"kind":"Name","value":"filter"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"200"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}},{"kind":"Field","alias":{"kind":"Name","value":"groups"},"name":{"kind":"Name","value":"groupsAt"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}}]}},{"kind":"Field","name":{"kind":"Name","value":"attributes"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"directives":[{"kind":"Directive","name":{"kind":"Name","value":"include"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"if"},"value":{"kind":"Variable","name":{"kind":"Name","value":"withAttributes"}}}]}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredAttributes"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredSubject"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredAttributes"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AttributeConnection"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}},{"kind":"Field","name":{"kind":"Name","value":"keys"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}}]} as unknown as DocumentNode<ScoreAssetsQuery, ScoreAssetsQueryVariables>;
export const ScoreAttributesDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ScoreAttributes"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asset"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"model"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreModel"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"asset"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asset"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"attributes"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1000"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredAttributes"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredSubject"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredAttributes"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AttributeConnection"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}},{"kind":"Field","name":{"kind":"Name","value":"keys"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}}]} as unknown as DocumentNode<ScoreAttributesQuery, ScoreAttributesQueryVariables>;
export const ScoreKeysDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ScoreKeys"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"attribute"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"model"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreModel"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"attribute"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"attribute"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"asset"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}},{"kind":"Field","name":{"kind":"Name","value":"keys"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredSubject"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}}]}}]}}]} as unknown as DocumentNode<ScoreKeysQuery, ScoreKeysQueryVariables>;
export const ScoreChecksDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ScoreChecks"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asset"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"model"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreModel"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"asset"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asset"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"checks"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"filter"},"value":{"kind":"ObjectValue","fields":[{"kind":"ObjectField","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}]}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1000"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}},{"kind":"Field","name":{"kind":"Name","value":"attribute"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"id"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredSubject"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}}]} as unknown as DocumentNode<ScoreChecksQuery, ScoreChecksQueryVariables>;
export const ScoreGroupAttributesDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ScoreGroupAttributes"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"kind"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"GroupKind"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"after"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"model"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreModel"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"group"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"kind"},"value":{"kind":"Variable","name":{"kind":"Name","value":"kind"}}},{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"attributesAt"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}},{"kind":"Argument","name":{"kind":"Name","value":"first"},"value":{"kind":"IntValue","value":"1000"}},{"kind":"Argument","name":{"kind":"Name","value":"after"},"value":{"kind":"Variable","name":{"kind":"Name","value":"after"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredAttributes"}}]}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredSubject"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Scored"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"subjectKind"}},{"kind":"Field","name":{"kind":"Name","value":"id"}},{"kind":"Field","name":{"kind":"Name","value":"name"}},{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"value"}},{"kind":"Field","name":{"kind":"Name","value":"band"}},{"kind":"Field","name":{"kind":"Name","value":"status"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"NextPage"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"PageInfo"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"hasNextPage"}},{"kind":"Field","name":{"kind":"Name","value":"endCursor"}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"ScoredAttributes"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"AttributeConnection"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"nodes"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}},{"kind":"Field","name":{"kind":"Name","value":"keys"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"ScoredSubject"}}]}}]}},{"kind":"Field","name":{"kind":"Name","value":"pageInfo"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"NextPage"}}]}}]}}]} as unknown as DocumentNode<ScoreGroupAttributesQuery, ScoreGroupAttributesQueryVariables>;
export const ScoreDefaultsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"query","name":{"kind":"Name","value":"ScoreDefaults"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"model"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"ScoreModel"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"organization"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"score"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"model"},"value":{"kind":"Variable","name":{"kind":"Name","value":"model"}}},{"kind":"Argument","name":{"kind":"Name","value":"asOf"},"value":{"kind":"Variable","name":{"kind":"Name","value":"asOf"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"model"}},{"kind":"Field","name":{"kind":"Name","value":"asOf"}}]}}]}}]}}]} as unknown as DocumentNode<ScoreDefaultsQuery, ScoreDefaultsQueryVariables>;
export const RecordRunDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"RecordRun"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"RunInput"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"dryRun"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"recordRun"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}},{"kind":"Argument","name":{"kind":"Name","value":"dryRun"},"value":{"kind":"Variable","name":{"kind":"Name","value":"dryRun"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Receipt"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Receipt"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Receipt"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"created"}},{"kind":"Field","name":{"kind":"Name","value":"updated"}},{"kind":"Field","name":{"kind":"Name","value":"unchanged"}},{"kind":"Field","name":{"kind":"Name","value":"removed"}},{"kind":"Field","name":{"kind":"Name","value":"skipped"}},{"kind":"Field","name":{"kind":"Name","value":"catalog"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"created"}},{"kind":"Field","name":{"kind":"Name","value":"updated"}},{"kind":"Field","name":{"kind":"Name","value":"unchanged"}},{"kind":"Field","name":{"kind":"Name","value":"removed"}}]}},{"kind":"Field","name":{"kind":"Name","value":"warnings"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"message"}}]}}]}}]} as unknown as DocumentNode<RecordRunMutation, RecordRunMutationVariables>;
export const ApplyCatalogDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"ApplyCatalog"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"input"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"CatalogInput"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"effectiveAt"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"DateTime"}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"dryRun"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"applyCatalog"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"input"},"value":{"kind":"Variable","name":{"kind":"Name","value":"input"}}},{"kind":"Argument","name":{"kind":"Name","value":"effectiveAt"},"value":{"kind":"Variable","name":{"kind":"Name","value":"effectiveAt"}}},{"kind":"Argument","name":{"kind":"Name","value":"dryRun"},"value":{"kind":"Variable","name":{"kind":"Name","value":"dryRun"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Receipt"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Receipt"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Receipt"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"created"}},{"kind":"Field","name":{"kind":"Name","value":"updated"}},{"kind":"Field","name":{"kind":"Name","value":"unchanged"}},{"kind":"Field","name":{"kind":"Name","value":"removed"}},{"kind":"Field","name":{"kind":"Name","value":"skipped"}},{"kind":"Field","name":{"kind":"Name","value":"catalog"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"created"}},{"kind":"Field","name":{"kind":"Name","value":"updated"}},{"kind":"Field","name":{"kind":"Name","value":"unchanged"}},{"kind":"Field","name":{"kind":"Name","value":"removed"}}]}},{"kind":"Field","name":{"kind":"Name","value":"warnings"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"message"}}]}}]}}]} as unknown as DocumentNode<ApplyCatalogMutation, ApplyCatalogMutationVariables>;
export const RenameSubjectDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"RenameSubject"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"subject"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"SubjectRef"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"to"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"dryRun"}},"type":{"kind":"NamedType","name":{"kind":"Name","value":"Boolean"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"renameSubject"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"subject"},"value":{"kind":"Variable","name":{"kind":"Name","value":"subject"}}},{"kind":"Argument","name":{"kind":"Name","value":"to"},"value":{"kind":"Variable","name":{"kind":"Name","value":"to"}}},{"kind":"Argument","name":{"kind":"Name","value":"dryRun"},"value":{"kind":"Variable","name":{"kind":"Name","value":"dryRun"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"FragmentSpread","name":{"kind":"Name","value":"Receipt"}}]}}]}},{"kind":"FragmentDefinition","name":{"kind":"Name","value":"Receipt"},"typeCondition":{"kind":"NamedType","name":{"kind":"Name","value":"Receipt"}},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"created"}},{"kind":"Field","name":{"kind":"Name","value":"updated"}},{"kind":"Field","name":{"kind":"Name","value":"unchanged"}},{"kind":"Field","name":{"kind":"Name","value":"removed"}},{"kind":"Field","name":{"kind":"Name","value":"skipped"}},{"kind":"Field","name":{"kind":"Name","value":"catalog"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"created"}},{"kind":"Field","name":{"kind":"Name","value":"updated"}},{"kind":"Field","name":{"kind":"Name","value":"unchanged"}},{"kind":"Field","name":{"kind":"Name","value":"removed"}}]}},{"kind":"Field","name":{"kind":"Name","value":"warnings"},"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"path"}},{"kind":"Field","name":{"kind":"Name","value":"message"}}]}}]}}]} as unknown as DocumentNode<RenameSubjectMutation, RenameSubjectMutationVariables>;
export const HoldAlertsDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"HoldAlerts"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"id"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"ID"}}}},{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"seconds"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"Int"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"holdQualityAlerts"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"id"},"value":{"kind":"Variable","name":{"kind":"Name","value":"id"}}},{"kind":"Argument","name":{"kind":"Name","value":"seconds"},"value":{"kind":"Variable","name":{"kind":"Name","value":"seconds"}}}]}]}}]} as unknown as DocumentNode<HoldAlertsMutation, HoldAlertsMutationVariables>;
export const TestChannelDocument = {"kind":"Document","definitions":[{"kind":"OperationDefinition","operation":"mutation","name":{"kind":"Name","value":"TestChannel"},"variableDefinitions":[{"kind":"VariableDefinition","variable":{"kind":"Variable","name":{"kind":"Name","value":"name"}},"type":{"kind":"NonNullType","type":{"kind":"NamedType","name":{"kind":"Name","value":"String"}}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"testChannel"},"arguments":[{"kind":"Argument","name":{"kind":"Name","value":"name"},"value":{"kind":"Variable","name":{"kind":"Name","value":"name"}}}],"selectionSet":{"kind":"SelectionSet","selections":[{"kind":"Field","name":{"kind":"Name","value":"delivered"}},{"kind":"Field","name":{"kind":"Name","value":"error"}}]}}]}}]} as unknown as DocumentNode<TestChannelMutation, TestChannelMutationVariables>;