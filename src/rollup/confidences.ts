import type { DatabaseSnapshot } from "../loading/database-snapshot.js";
import { remember } from "../model/collections.js";
import { andThen, type MaybePromise } from "../model/maybe-promise.js";
import {
  type Confidence,
  confidenceOf,
  planGaps,
  type WeighedGap,
} from "../scoring/confidence/confidence.js";
import { planShares } from "../scoring/confidence/shares.js";
import { Evaluation } from "./evaluation.js";
import type { Score } from "./score-loader.js";
import { type Quantity, SubjectValues } from "./subject-values.js";

export interface ScoreConfidence extends Confidence {
  score: Score;
}

const CONFIDENCE: Quantity<Confidence | null> = {
  name: "confidence",
  plan: (planner, subject) => {
    const shares = planShares(planner, subject);
    return () => confidenceOf(shares(), planner.plan.catalog.settings);
  },
};

/** How much of each score is verified, for one request. It is as lazy, batched and cached as the scores are. */
export class Confidences {
  private readonly byOptions = new Map<string, SubjectValues<Confidence | null>>();
  private last: { score: Score; values: SubjectValues<Confidence | null> } | undefined;

  constructor(private readonly snapshot: DatabaseSnapshot) {}

  /** Null for a pipeline, an empty group, a removed subject and a check that does not count. */
  of(score: Score): MaybePromise<ScoreConfidence | null> {
    const values = this.valuesFor(score);
    const known = values.known(score.subject);
    if (known !== undefined) return known && { value: known.value, low: known.low, score };
    return values.load(score.subject).then((found) => found && { ...found, score });
  }

  /** In no order. */
  gapsOf(score: Score): MaybePromise<WeighedGap[]> {
    const shares = new Evaluation(this.snapshot, score).run((planner) => planShares(planner, score.subject));
    return andThen(shares, ({ value }) => {
      const gaps = new Evaluation(this.snapshot, score, { keepsSteps: true }).run(({ plan }) =>
        planGaps(plan, value),
      );
      return andThen(gaps, (found) => found.value);
    });
  }

  private valuesFor(score: Score): SubjectValues<Confidence | null> {
    const { model, dimension, asOf, scenario } = score;
    if (scenario) return new SubjectValues(this.snapshot, score, CONFIDENCE);
    // Consecutive calls nearly always have the same options, and comparing them costs less than building a key.
    const { last } = this;
    if (last?.score.model === model && last.score.dimension === dimension && last.score.asOf === asOf)
      return last.values;
    const key = `${model} ${dimension} ${asOf}`;
    const values = remember(this.byOptions, key, () => new SubjectValues(this.snapshot, score, CONFIDENCE));
    this.last = { score, values };
    return values;
  }
}
