import { sum } from "../model/collections.js";
import type { Result } from "../model/facts.js";
import type { Subject } from "../model/subjects.js";
import type { ScoreStatus } from "../model/vocabulary.js";

/** One step of a calculation. It keeps its inputs, so the tree that gives a value can also explain it. */
export interface Step {
  value: number | null;
  status: ScoreStatus;
  /** The subject that it scores, or a label for a step that is none, such as a layer. */
  of: Subject | string;
  /** For a leaf that is no subject, such as a signal or a column's missing coverage: whose it is. */
  about?: Subject;
  /**
   * How its loss falls on its inputs. MINIMUM and MAXIMUM put it on those that set the value, and MEAN and SHARED
   * share it in proportion to the inputs' weighted losses.
   */
  rule: "LEAF" | "MEAN" | "MINIMUM" | "MAXIMUM" | "SHARED";
  inputs: readonly Input[];
  /** For a leaf, the results that gave its value. */
  results?: readonly Result[];
  /** Counts that a model needs to combine the steps of several assets. They are cached with the value. */
  tally?: { total: number; flagged: number };
}

export interface Input {
  step: Step;
  weight: number;
  /** Under SHARED, it stands in for the weighted loss. */
  blame?: number;
}

export type Unscored = Exclude<ScoreStatus, "CALCULATED" | "PROPAGATED">;

const NO_INPUTS: readonly Input[] = [];

export function leaf(of: Step["of"], value: number, results?: readonly Result[]): Step {
  return { value: clamp(value), status: "CALCULATED", of, rule: "LEAF", inputs: NO_INPUTS, results };
}

export function unscored(of: Step["of"], status: Unscored): Step {
  return { value: null, status, of, rule: "LEAF", inputs: NO_INPUTS };
}

/** The step without its inputs and results, small enough to cache. */
export function brief({ value, status, tally }: Step): Step {
  return { value, status, tally, of: "", rule: "LEAF", inputs: NO_INPUTS };
}

export function equally(steps: readonly Step[]): Input[] {
  return steps.map((step) => ({ step, weight: 1 }));
}

export function isCounted({ step, weight }: Input): boolean {
  return step.value !== null && weight > 0;
}

/** An unscored input is left out, with its weight. */
export function weightedMean(of: Step["of"], inputs: readonly Input[]): Step {
  return reduce(of, "MEAN", inputs, (counted) => {
    // Averaging distances from one of the values keeps a mean of equal values exact.
    const base = counted[0]?.step.value ?? 0;
    const distance = sum(counted, ({ step, weight }) => weight * ((step.value ?? 0) - base));
    return base + distance / sum(counted, ({ weight }) => weight);
  });
}

export function mean(of: Step["of"], steps: readonly Step[]): Step {
  return weightedMean(of, equally(steps));
}

export function minimum(of: Step["of"], steps: readonly Step[]): Step {
  return reduce(of, "MINIMUM", equally(steps), (counted) =>
    counted.reduce((least, { step }) => Math.min(least, step.value ?? 100), 100),
  );
}

export function maximum(of: Step["of"], steps: readonly Step[]): Step {
  return reduce(of, "MAXIMUM", equally(steps), (counted) =>
    counted.reduce((most, { step }) => Math.max(most, step.value ?? 0), 0),
  );
}

/** A step whose value is no mean of its inputs, such as a product or a cap. */
export function shared(of: Step["of"], value: number, inputs: readonly Input[]): Step {
  return { value: clamp(value), status: "CALCULATED", of, rule: "SHARED", inputs };
}

function reduce(
  of: Step["of"],
  rule: Step["rule"],
  inputs: readonly Input[],
  valueOf: (counted: readonly Input[]) => number,
): Step {
  const counted = inputs.filter(isCounted);
  return counted.length === 0
    ? { value: null, status: whyUnscored(inputs), of, rule, inputs }
    : { value: clamp(valueOf(counted)), status: "CALCULATED", of, rule, inputs };
}

export function whyUnscored(inputs: readonly Input[]): Unscored {
  const has = (status: Unscored): boolean =>
    inputs.some(({ step, weight }) => weight > 0 && step.status === status);
  return has("EXPIRED") ? "EXPIRED" : has("NO_RESULTS") ? "NO_RESULTS" : "NO_CHECKS";
}

export function clamp(value: number): number {
  return Math.min(100, Math.max(0, value));
}
