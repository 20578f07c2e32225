import { sum } from "../../model/collections.js";
import type { Pipeline } from "../../model/subjects.js";
import {
  type PipelineProfile,
  SIGNAL_CATEGORIES,
  type SignalCategory,
  type SignalKind,
} from "../../model/vocabulary.js";
import { reaches } from "../bands.js";
import type { Pending, Plan } from "../plan.js";
import { isCounted, leaf, mean, shared, type Step, unscored, weightedMean } from "../step.js";
import { freshnessMovesAt, type Signal, signalsOf } from "./signals.js";

const WEIGHTS: Record<PipelineProfile, Record<SignalCategory, number>> = {
  BALANCED: { RELIABILITY: 0.5, TIMELINESS: 0.3, VOLUME: 0.2 },
  RELIABILITY_FIRST: { RELIABILITY: 0.7, TIMELINESS: 0.2, VOLUME: 0.1 },
  TIMELINESS_FIRST: { RELIABILITY: 0.3, TIMELINESS: 0.5, VOLUME: 0.2 },
  VOLUME_FIRST: { RELIABILITY: 0.3, TIMELINESS: 0.2, VOLUME: 0.5 },
};

/** A score of 0 in one of these caps the pipeline. */
const CAPPING: readonly SignalKind[] = ["EXECUTION_STATUS", "FRESHNESS"];

/** A pipeline is scored by its runs, the same way in every model. */
export function planPipeline(plan: Plan, subject: Pipeline): Pending<Step> {
  const { catalog } = plan;
  const pipeline = catalog.pipeline(subject.no) ?? subject;
  if (pipeline.removed || plan.dimension !== null) return () => unscored(pipeline, "NOT_SCORABLE");
  const pendingRuns = plan.runsOf(pipeline);
  return () => {
    const runs = pendingRuns();
    if (runs.length === 0) return unscored(pipeline, "NO_RESULTS");
    plan.expiresAt(freshnessMovesAt(pipeline, runs, catalog.at));
    const signals = signalsOf(pipeline, runs, catalog.at);
    const step = weighCategories(pipeline, signals);
    const isCapped = signals.some(({ kind, value }) => CAPPING.includes(kind) && value === 0);
    return isCapped ? cap(pipeline, step) : step;
  };
}

function weighCategories(pipeline: Pipeline, signals: Signal[]): Step {
  const stepOf = ({ kind, value }: Signal): Step => ({
    ...(value === null ? unscored(kind, "NO_RESULTS") : leaf(kind, value)),
    about: pipeline,
  });
  const categories = SIGNAL_CATEGORIES.map((category) => ({
    step: mean(category, signals.filter((signal) => signal.category === category).map(stepOf)),
    weight: WEIGHTS[pipeline.profile][category],
  }));
  return weightedMean(pipeline, categories);
}

/** Each category keeps the points it lost, and the cap takes the blame for what it cut. */
function cap(pipeline: Pipeline, uncapped: Step): Step {
  const { value, inputs } = uncapped;
  const limit = pipeline.failedRunCap;
  if (value === null || reaches(limit, value)) return uncapped;
  const totalWeight = sum(inputs.filter(isCounted), ({ weight }) => weight);
  return shared(pipeline, limit, [
    ...inputs.map(({ step, weight }) => ({
      step,
      weight,
      blame: (weight / totalWeight) * (100 - (step.value ?? 100)),
    })),
    { step: { ...leaf("Cap", limit), about: pipeline }, weight: 1, blame: value - limit },
  ]);
}
