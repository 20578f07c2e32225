import type { AlertCondition } from "../../model/vocabulary.js";
import type { Condition } from "./condition.js";
import { confidenceBelow } from "./confidence-below.js";
import { issueOpened } from "./issue-opened.js";
import { pipelineSignal } from "./pipeline-signal.js";
import { scoreBelow } from "./score-below.js";
import { scoreDrop } from "./score-drop.js";
import { targetMissed } from "./target-missed.js";
import { valueAnomaly } from "./value-anomaly.js";

export const CONDITIONS: Record<AlertCondition, Condition> = {
  SCORE_BELOW: scoreBelow,
  SCORE_DROP: scoreDrop,
  ISSUE_OPENED: issueOpened,
  PIPELINE_SIGNAL: pipelineSignal,
  VALUE_ANOMALY: valueAnomaly,
  CONFIDENCE_BELOW: confidenceBelow,
  TARGET_MISSED: targetMissed,
};
