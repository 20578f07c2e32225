import { Field, Float, Int, ObjectType } from "type-graphql";
import type { Instant } from "../../model/time.js";
import { connectionType } from "../common/connection.type.js";
import { about, type Maybe, optional, required } from "../common/options.js";
import { DateTime, SafeInt } from "../common/scalars.js";
import { SubjectType } from "../scores/scored.type.js";
import {
  PipelineProfile,
  PipelineRunStatus,
  SignalCategory,
  SignalKind,
  SignalState,
} from "./pipeline.enums.js";

@SubjectType("PIPELINE", "A job that builds or moves data. Its runs give its score, alike in every model.")
export class PipelineType {
  @Field(() => PipelineProfile, required("The weights of its categories."))
  profile!: PipelineProfile;

  @Field(() => Int, optional("The declared seconds between its runs, or null if they are learned."))
  intervalSeconds: Maybe<number>;

  @Field(() => Int, required("How many runs FAILURE_RATE covers."))
  failureWindow!: number;

  @Field(() => Float, required("Its highest score after a failed run or with FRESHNESS at 0."))
  failedRunCap!: number;

  @Field(
    () => Float,
    required("A baseline is UNSTABLE when its standard deviation over its mean is above this."),
  )
  maxVariation!: number;
}

@ObjectType("PipelineSignal", about("One of the six things that a pipeline is scored on."))
export class PipelineSignalType {
  @Field(() => SignalKind, required("What it watches."))
  kind!: SignalKind;

  @Field(() => SignalCategory, required("The category that it counts in."))
  category!: SignalCategory;

  @Field(() => SignalState, required("Whether it has enough steady runs behind it."))
  state!: SignalState;

  @Field(() => Float, optional("Its score from 0 to 100, or null while it is warming up."))
  value: Maybe<number>;

  @Field(() => Float, optional("The figure that was judged, if there is one: seconds, rows or a percentage."))
  observed: Maybe<number>;

  @Field(
    () => Float,
    optional("The median or declared interval that `observed` is held against, in its unit."),
  )
  baseline: Maybe<number>;
}

@ObjectType("PipelineRun", about("One run of a pipeline, merged from all reports of it."))
class PipelineRunType {
  @Field(() => String, required("Tells this run from the pipeline's others."))
  key!: string;

  @Field(() => PipelineRunStatus, required("How the run stands."))
  status!: PipelineRunStatus;

  @Field(() => DateTime, optional("When it began, if that was reported."))
  startedAt: Maybe<Instant>;

  @Field(() => DateTime, optional("When it ended, or null while it is RUNNING."))
  finishedAt: Maybe<Instant>;

  @Field(() => SafeInt, optional("How many rows it wrote, if that was reported."))
  rowsAffected: Maybe<number>;

  @Field(() => Boolean, optional("Whether its platform was down, if that was reported."))
  platformOutage: Maybe<boolean>;

  @Field(() => Float, optional("The percentage of its work that failed, if that was reported."))
  failureRate: Maybe<number>;
}

export const PipelineConnection = connectionType("Pipeline", "pipelines", () => PipelineType);
export const PipelineRunConnection = connectionType("PipelineRun", "pipeline runs", () => PipelineRunType);
