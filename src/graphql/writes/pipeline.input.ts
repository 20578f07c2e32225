import { Field, Float, ID, InputType, Int } from "type-graphql";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime, SafeInt } from "../common/scalars.js";
import { PipelineProfile, PipelineRunStatus } from "../pipelines/pipeline.enums.js";

@InputType("PipelineInput", about("A pipeline to create or change."))
export class PipelineInput {
  @Field(() => ID, required("Your id for the pipeline, or one of its aliases. Letter case is ignored."))
  id!: string;

  @Field(() => String, optional("The name to show for the pipeline."))
  name: Maybe<string>;

  @Field(() => [ID], optional("Other ids that find this pipeline. Replaces the list."))
  aliases: Maybe<string[]>;

  @Field(() => PipelineProfile, optional("The weights of its categories, BALANCED by default."))
  profile: Maybe<PipelineProfile>;

  @Field(
    () => Int,
    optional("Seconds between its runs, 1 or more. By default it is learned from 10 earlier runs or more."),
  )
  intervalSeconds: Maybe<number>;

  @Field(() => Int, optional("How many runs FAILURE_RATE covers, from 10 to 30 and 20 by default."))
  failureWindow: Maybe<number>;

  @Field(
    () => Float,
    optional("Its highest score after a failed run or with FRESHNESS at 0, from 0 to 100 and 40 by default."),
  )
  failedRunCap: Maybe<number>;

  @Field(
    () => Float,
    optional(
      "A baseline is UNSTABLE when its standard deviation over its mean is above this. From 0 to 1,000, and 0.5 by default.",
    ),
  )
  maxVariation: Maybe<number>;

  @Field(() => [ID], optional("The assets that it reads. Replaces the list."))
  inputs: Maybe<string[]>;

  @Field(() => [ID], optional("The assets that it writes. Replaces the list."))
  outputs: Maybe<string[]>;

  @Field(() => Boolean, optional("True ends the pipeline. Its past scores stay."))
  removed: Maybe<boolean>;
}

@InputType(
  "PipelineRunInput",
  about("A report of one run of a pipeline. Reports with the same key merge, in any order of arrival."),
)
export class PipelineRunInput {
  @Field(() => ID, required("The pipeline's id or an alias. One that is not known yet is created."))
  pipeline!: string;

  @Field(() => String, required("Tells this run from the pipeline's others, such as a scheduler's run id."))
  key!: string;

  @Field(
    () => PipelineRunStatus,
    required("How the run stands. RUNNING never replaces a final status that another run reported."),
  )
  status!: PipelineRunStatus;

  @Field(() => DateTime, optional("When it began. EXECUTION_TIME needs it."))
  startedAt: Maybe<Date>;

  @Field(
    () => DateTime,
    optional("When it ended, not before `startedAt`. With a final status, the report's time by default."),
  )
  finishedAt: Maybe<Date>;

  @Field(() => SafeInt, optional("How many rows it wrote. ROWS_AFFECTED needs it."))
  rowsAffected: Maybe<number>;

  @Field(() => Boolean, optional("True if the platform that it runs on was down."))
  platformOutage: Maybe<boolean>;

  @Field(
    () => Float,
    optional("The percentage of its work that failed, from 0 to 100. It sets FAILURE_RATE directly."),
  )
  failureRate: Maybe<number>;
}
