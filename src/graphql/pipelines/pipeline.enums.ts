import type * as Vocabulary from "../../model/vocabulary.js";
import { defineEnum } from "../common/define-enum.js";

export type PipelineProfile = Vocabulary.PipelineProfile;
export const PipelineProfile = defineEnum<PipelineProfile>(
  "PipelineProfile",
  "The weights of a pipeline's categories. One without a score leaves its weight to the others.",
  {
    BALANCED: "Reliability 50%, timeliness 30%, volume 20%.",
    RELIABILITY_FIRST: "Reliability 70%, timeliness 20%, volume 10%.",
    TIMELINESS_FIRST: "Reliability 30%, timeliness 50%, volume 20%.",
    VOLUME_FIRST: "Reliability 30%, timeliness 20%, volume 50%.",
  },
);

export type PipelineRunStatus = Vocabulary.PipelineRunStatus;
export const PipelineRunStatus = defineEnum<PipelineRunStatus>(
  "PipelineRunStatus",
  "How a pipeline's run stands.",
  {
    RUNNING: "Under way, and not yet part of the score.",
    SUCCEEDED: "Finished well. It counts in the score and in baselines.",
    FAILED: "Finished with an error. It counts in the score.",
    CANCELLED: "Stopped early. It never counts.",
  },
);

export type SignalKind = Vocabulary.SignalKind;
export const SignalKind = defineEnum<SignalKind>("SignalKind", "What a pipeline's signal watches.", {
  EXECUTION_STATUS: "100 if the latest run succeeded, and 0 if it failed.",
  PLATFORM_OUTAGE: "0 if the latest run reported an outage of its platform, and otherwise 100.",
  FAILURE_RATE:
    "The percentage of recent runs that succeeded, or 100 less the rate that the latest reported.",
  FRESHNESS: "The wait between runs against the interval: 100 up to 20% over it, and 0 from double.",
  EXECUTION_TIME: "The latest duration against the median: 100 up to 20% over it, and 0 from double.",
  ROWS_AFFECTED: "The latest row count against the median: 100 within 20% of it, and 0 from 100% away.",
});

export type SignalCategory = Vocabulary.SignalCategory;
export const SignalCategory = defineEnum<SignalCategory>(
  "SignalCategory",
  "A part of a pipeline's score, which is the plain mean of its scored signals.",
  {
    RELIABILITY: "EXECUTION_STATUS, PLATFORM_OUTAGE and FAILURE_RATE.",
    TIMELINESS: "FRESHNESS and EXECUTION_TIME.",
    VOLUME: "ROWS_AFFECTED alone.",
  },
);

export type SignalState = Vocabulary.SignalState;
export const SignalState = defineEnum<SignalState>("SignalState", "How far a signal can be relied on.", {
  ACTIVE: "It has the runs that it needs, and a score.",
  WARMING_UP: "No score: there are too few runs, or the latest lacks the figure.",
  UNSTABLE: "It has a score that counts, but its baseline varies by more than `maxVariation`.",
});
