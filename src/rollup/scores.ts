import { remember } from "../model/collections.js";
import { all, type MaybePromise, andThen } from "../model/maybe-promise.js";
import type { Subject } from "../model/subjects.js";
import { type Dimension, DIMENSIONS, type ScoreBand } from "../model/vocabulary.js";
import { type Evidence, planEvidence } from "../scoring/evidence.js";
import type { Pending } from "../scoring/plan.js";
import type { SubjectPlanner } from "../scoring/subject-planner.js";
import { Evaluation } from "./evaluation.js";
import type { ScoreOptions, ScoreArgs } from "./score-options.js";
import { type Score, ScoreLoader } from "./score-loader.js";
import type { DatabaseSnapshot } from "../loading/database-snapshot.js";

export interface DimensionScore {
  dimension: Dimension;
  value: number;
  band: ScoreBand;
}

/** Scores for one request. Nothing is worked out until it is asked for. */
export class Scores {
  private readonly loaders = new Map<string, ScoreLoader>();
  private last: { args: ScoreArgs; loader: ScoreLoader } | undefined;

  constructor(private readonly snapshot: DatabaseSnapshot) {}

  of(subject: Subject, args: ScoreArgs): MaybePromise<Score> {
    return this.loaderFor(args).of(subject);
  }

  /** In the order of `subjects`. */
  ofAll(subjects: readonly Subject[], args: ScoreArgs): MaybePromise<Score[]> {
    return this.loaderFor(args).ofAll(subjects);
  }

  /** The subject's score in each dimension in which it has one. */
  dimensionsOf({ subject, model, asOf, scenario }: Score): MaybePromise<DimensionScore[]> {
    const scores = DIMENSIONS.map((dimension) => this.of(subject, { model, asOf, dimension, scenario }));
    return andThen(all(scores), (found) =>
      found.flatMap(({ dimension, value, band }) =>
        dimension && value !== null && band ? [{ dimension, value, band }] : [],
      ),
    );
  }

  evidenceOf(score: Score): MaybePromise<Evidence> {
    return this.evaluate(score, (planner) => planEvidence(planner, score.subject));
  }

  /** Carries out any plan. Those started in one tick load together. */
  evaluate<Value>(args: ScoreArgs, plan: (planner: SubjectPlanner) => Pending<Value>): MaybePromise<Value> {
    return andThen(new Evaluation(this.snapshot, this.optionsOf(args)).run(plan), ({ value }) => value);
  }

  optionsOf({ model, dimension, asOf, scenario }: ScoreArgs): ScoreOptions {
    const at = asOf ?? this.snapshot.now;
    return {
      model: model ?? this.snapshot.catalogAt(at).settings.defaultModel,
      dimension: dimension ?? null,
      asOf: at,
      scenario,
    };
  }

  private loaderFor(args: ScoreArgs): ScoreLoader {
    if (args.scenario) return new ScoreLoader(this.snapshot, this.optionsOf(args));
    // Consecutive calls nearly always have the same options, and comparing them costs less than building a key.
    const last = this.last?.args;
    if (
      this.last &&
      last?.model === args.model &&
      last?.dimension === args.dimension &&
      last?.asOf === args.asOf
    ) {
      return this.last.loader;
    }
    const options = this.optionsOf(args);
    const key = `${options.model} ${options.dimension} ${options.asOf}`;
    const loader = remember(this.loaders, key, () => new ScoreLoader(this.snapshot, options));
    this.last = { args, loader };
    return loader;
  }
}
