import { Field, Float, ID, InputType } from "type-graphql";
import type { Json } from "../../model/vocabulary.js";
import { CheckOutcome, QualityDimension } from "../common/enums.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime, JsonValue, SafeInt } from "../common/scalars.js";
import { CatalogInput } from "./catalog.input.js";
import { PipelineRunInput } from "./pipeline.input.js";
import { ProfileInput } from "./profile.input.js";

@InputType("RecordExceptionInput", about("A failing record to keep with a result."))
class RecordExceptionInput {
  @Field(() => String, optional("What identifies the record in its table, such as a primary key."))
  key: Maybe<string>;

  @Field(() => JsonValue, optional("The record's values. Reading them needs the write role."))
  record: Maybe<Json>;
}

@InputType(
  "ResultInput",
  about("What one check found. An asset, attribute or check that is not known yet is created."),
)
class ResultInput {
  @Field(() => ID, required("The id or an alias of the asset that was checked."))
  asset!: string;

  @Field(() => String, optional("The column that was checked. Leave it out for a check on the whole asset."))
  attribute: Maybe<string>;

  @Field(() => String, optional("The key that was checked inside a JSON column, such as `address.zip`."))
  path: Maybe<string>;

  @Field(() => String, required("The check's key, which names its rule."))
  check!: string;

  @Field(
    () => String,
    optional(
      "What the check tests, in any form that stays the same. It then identifies the check on its subject, and `check` is only the key that a new check gets if that is free.",
    ),
  )
  fingerprint: Maybe<string>;

  @Field(() => String, optional("With a fingerprint: the name to show for the check."))
  checkName: Maybe<string>;

  @Field(
    () => [String],
    optional("With a fingerprint: up to 10 more keys that find the check, the most specific last."),
  )
  checkAliases: Maybe<string[]>;

  @Field(
    () => String,
    optional(
      "With a fingerprint and a suite: the tool's own id for the check. A new fingerprint under a known id is an edit.",
    ),
  )
  toolId: Maybe<string>;

  @Field(
    () => String,
    optional(
      "With a fingerprint: the server or data source that was checked. Each origin has checks of its own.",
    ),
  )
  origin: Maybe<string>;

  @Field(
    () => String,
    optional(
      "With a fingerprint: the set of checks that this run ran whole. A check that a later run of it lacks is retired, unless the suite's name is empty.",
    ),
  )
  suite: Maybe<string>;

  @Field(
    () => String,
    optional(
      "The batch or partition that was checked. A check's batches in one run are pooled into one result.",
    ),
  )
  batch: Maybe<string>;

  @Field(() => String, optional("The check's type, such as `not_null`. A declared type wins."))
  type: Maybe<string>;

  @Field(() => QualityDimension, optional("The check's dimension. A declared dimension wins."))
  dimension: Maybe<QualityDimension>;

  @Field(() => String, optional("The column whose values split this check into segments."))
  groupBy: Maybe<string>;

  @Field(() => String, optional("The value of the `groupBy` column that this result covers."))
  segment: Maybe<string>;

  @Field(() => DateTime, optional("When the check ran, at most 5 minutes ahead. The run's time by default."))
  at: Maybe<Date>;

  @Field(() => CheckOutcome, optional("The verdict. Without one, the counts and the threshold decide."))
  outcome: Maybe<CheckOutcome>;

  @Field(() => SafeInt, optional("How many rows met the rule."))
  passed: Maybe<number>;

  @Field(() => SafeInt, optional("How many rows broke the rule."))
  failed: Maybe<number>;

  @Field(() => SafeInt, optional("How many rows held a value of the wrong type. They lower the score."))
  miscast: Maybe<number>;

  @Field(
    () => SafeInt,
    optional("How many rows were null. They lower the score unless the type skips nulls."),
  )
  empty: Maybe<number>;

  @Field(() => SafeInt, optional("How many rows the check filtered out. Only RULE_AVERAGE counts them."))
  ignored: Maybe<number>;

  @Field(() => SafeInt, optional("How many rows could not be judged. They do not affect the score."))
  unevaluable: Maybe<number>;

  @Field(
    () => Float,
    optional("The percentage of rows that met the rule, from 0 to 100, for a tool that reports no counts."),
  )
  passRate: Maybe<number>;

  @Field(() => Float, optional("A figure that the check measured, such as a row count or a mean."))
  value: Maybe<number>;

  @Field(() => String, optional("What the tool said about the result."))
  message: Maybe<string>;

  @Field(
    () => JsonValue,
    optional(
      "What the check tests, such as its `arguments`, `filter` and `description`, in up to 20,000 characters. Every role can read it.",
    ),
  )
  definition: Maybe<Json>;

  @Field(
    () => String,
    optional(
      "SQL that selects the failing rows, in up to 100,000 characters. Reading it needs the write role.",
    ),
  )
  failingRowsQuery: Maybe<string>;

  @Field(() => [RecordExceptionInput], optional("Up to 10,000 of the failing records."))
  exceptions: Maybe<RecordExceptionInput[]>;
}

@InputType("RunInput", about("One execution of a checking tool: its results, and what it knows of the data."))
export class RunInput {
  @Field(() => ID, required("Your id for the run. Sending it again adds to its results or corrects them."))
  id!: string;

  @Field(() => String, optional("The tool or project that produced the run, such as `dbt:shop`."))
  source: Maybe<string>;

  @Field(() => DateTime, optional("When it ran. By default, the moment this id was first recorded."))
  at: Maybe<Date>;

  @Field(
    () => CatalogInput,
    optional("Assets, groups and pipelines as the source sees them. Declared values win."),
  )
  observed: Maybe<CatalogInput>;

  @Field(() => Boolean, optional("True removes what this source listed before and `observed` now lacks."))
  complete: Maybe<boolean>;

  @Field(
    () => Boolean,
    optional("True lets `complete` remove, or move, more than half of the source's assets."),
  )
  force: Maybe<boolean>;

  @Field(
    () => Boolean,
    optional("True says that the run covers only part of its suites, so it retires no check."),
  )
  partial: Maybe<boolean>;

  @Field(
    () => Boolean,
    optional(
      "True says that the tool logged an error. A check that its suite lacks then has the outcome ERROR, and is not retired.",
    ),
  )
  errored: Maybe<boolean>;

  @Field(() => [ResultInput], optional("The results, each identified by its check, time and segment."))
  results: Maybe<ResultInput[]>;

  @Field(() => [ProfileInput], optional("Column profiles, each identified by its column and time."))
  profiles: Maybe<ProfileInput[]>;

  @Field(
    () => [PipelineRunInput],
    optional("Reports of pipeline runs, each identified by its pipeline and key."),
  )
  pipelineRuns: Maybe<PipelineRunInput[]>;
}
