import { isPresent, median, sum } from "../../model/collections.js";
import type { PipelineRun } from "../../model/facts.js";
import type { Pipeline } from "../../model/subjects.js";
import type { Instant } from "../../model/time.js";
import {
  SIGNAL_KINDS,
  type SignalCategory,
  type SignalKind,
  type SignalState,
} from "../../model/vocabulary.js";
import { FLOAT_ERROR } from "../bands.js";
import { clamp } from "../step.js";

export interface Signal {
  kind: SignalKind;
  category: SignalCategory;
  state: SignalState;
  /** Null while it is WARMING_UP. */
  value: number | null;
  /** The figure that it judges: seconds, rows, or the percentage of failures. */
  observed: number | null;
  /** What that figure is compared with. */
  baseline: number | null;
}

type Measurement = Omit<Signal, "kind" | "category">;
type Runs = readonly PipelineRun[];

interface Baseline {
  typical: number;
  state: SignalState;
}

const CATEGORY_OF: Record<SignalKind, SignalCategory> = {
  EXECUTION_STATUS: "RELIABILITY",
  PLATFORM_OUTAGE: "RELIABILITY",
  FAILURE_RATE: "RELIABILITY",
  FRESHNESS: "TIMELINESS",
  EXECUTION_TIME: "TIMELINESS",
  ROWS_AFFECTED: "VOLUME",
};

const LEAST_BASELINE_RUNS = 10;
const MOST_BASELINE_RUNS = 30;
/** The deviation from a baseline that costs nothing. */
const TOLERANCE = 0.2;
const SECOND = 1000;

const WARMING_UP: Measurement = { state: "WARMING_UP", value: null, observed: null, baseline: null };

/** `runs` are the SUCCEEDED and FAILED runs that had finished by `at`, oldest first. */
export function signalsOf(pipeline: Pipeline, runs: Runs, at: Instant): Signal[] {
  const latest = runs.at(-1);
  const measurements: Record<SignalKind, Measurement> | undefined = latest && {
    EXECUTION_STATUS: active(succeeded(latest) ? 100 : 0),
    PLATFORM_OUTAGE: active(latest.platformOutage ? 0 : 100),
    FAILURE_RATE: failureRate(latest, runs.slice(-pipeline.failureWindow)),
    FRESHNESS: freshness(pipeline, runs, at),
    EXECUTION_TIME: againstBaseline(pipeline, runs, durationOf, (ratio) => ratio - 1),
    ROWS_AFFECTED: againstBaseline(
      pipeline,
      runs,
      (run) => run.rowsAffected,
      (ratio) => Math.abs(ratio - 1),
    ),
  };
  return SIGNAL_KINDS.map((kind) => ({
    kind,
    category: CATEGORY_OF[kind],
    ...(measurements?.[kind] ?? WARMING_UP),
  }));
}

/** The first moment after `at` at which FRESHNESS scores otherwise if no run comes; Infinity if there is none. */
export function freshnessMovesAt(pipeline: Pipeline, runs: Runs, at: Instant): Instant {
  const interval = intervalOf(pipeline, runs);
  if (!interval || !freshness(pipeline, runs, at).value) return Infinity;
  const steadyFor = Math.max(lastGap(runs), interval.typical + interval.typical * TOLERANCE);
  return Math.max(at, finishOf(runs.at(-1)) + Math.floor(steadyFor)) + 1;
}

/** What FRESHNESS would score by the wait for the next run alone. */
export function freshnessSinceLastRun(pipeline: Pipeline, runs: Runs, at: Instant): number {
  const interval = intervalOf(pipeline, runs);
  return interval ? decay((at - finishOf(runs.at(-1))) / interval.typical - 1) : 100;
}

function active(value: number, observed: number | null = null): Measurement {
  return { state: "ACTIVE", value, observed, baseline: null };
}

function failureRate(latest: PipelineRun, recent: Runs): Measurement {
  const failures = recent.filter((run) => !succeeded(run)).length;
  const rate = latest.failureRate ?? (100 * failures) / recent.length;
  return active(clamp(100 - rate), rate);
}

function freshness(pipeline: Pipeline, runs: Runs, at: Instant): Measurement {
  const gap = Math.max(lastGap(runs), at - finishOf(runs.at(-1)));
  const observed = gap / SECOND;
  const interval = intervalOf(pipeline, runs);
  if (!interval) return { ...WARMING_UP, observed };
  const { state, typical } = interval;
  return { state, value: decay(gap / typical - 1), observed, baseline: typical / SECOND };
}

/** In milliseconds: declared, or learned from the runs before the latest. */
function intervalOf(pipeline: Pipeline, runs: Runs): Baseline | undefined {
  if (pipeline.intervalSeconds !== null)
    return { typical: pipeline.intervalSeconds * SECOND, state: "ACTIVE" };
  const earlier = runs.slice(-MOST_BASELINE_RUNS - 1, -1);
  if (earlier.length < LEAST_BASELINE_RUNS) return undefined;
  const learned = baselineOf(pipeline, gapsBetween(earlier));
  // Runs that finish together show no rhythm to be late for.
  return learned.typical > 0 ? learned : undefined;
}

function againstBaseline(
  pipeline: Pipeline,
  runs: Runs,
  figureOf: (run: PipelineRun) => number | null,
  deviationOf: (ratio: number) => number,
): Measurement {
  const [observed = null] = runs.slice(-1).map(figureOf);
  const figures = runs.slice(0, -1).filter(succeeded).map(figureOf).filter(isPresent);
  if (observed === null || figures.length < LEAST_BASELINE_RUNS) return { ...WARMING_UP, observed };
  const { state, typical } = baselineOf(pipeline, figures.slice(-MOST_BASELINE_RUNS));
  const value = typical > 0 ? decay(deviationOf(observed / typical)) : observed === 0 ? 100 : 0;
  return { state, value, observed, baseline: typical };
}

function baselineOf({ maxVariation }: Pipeline, figures: number[]): Baseline {
  const average = sum(figures, (figure) => figure) / figures.length;
  const deviation = Math.sqrt(sum(figures, (figure) => (figure - average) ** 2) / (figures.length - 1));
  const isUnstable = average > 0 && deviation / average > maxVariation + FLOAT_ERROR;
  return { typical: median(figures), state: isUnstable ? "UNSTABLE" : "ACTIVE" };
}

/** 100 up to the tolerance, then a straight line to 0 at a deviation of 1. */
function decay(deviation: number): number {
  return deviation <= TOLERANCE ? 100 : clamp((1 - deviation) * (100 / (1 - TOLERANCE)));
}

function gapsBetween(runs: Runs): number[] {
  return runs.slice(1).map((run, index) => finishOf(run) - finishOf(runs[index]));
}

function lastGap(runs: Runs): number {
  return gapsBetween(runs.slice(-2))[0] ?? 0;
}

function durationOf({ startedAt, finishedAt }: PipelineRun): number | null {
  return startedAt === null || finishedAt === null ? null : (finishedAt - startedAt) / SECOND;
}

function finishOf(run: PipelineRun | undefined): Instant {
  return run?.finishedAt ?? 0;
}

function succeeded({ status }: PipelineRun): boolean {
  return status === "SUCCEEDED";
}
