import { remember } from "../model/collections.js";
import { all, type MaybePromise, andThen } from "../model/maybe-promise.js";
import type { Subject } from "../model/subjects.js";
import { type Dimension, DIMENSIONS, type ScoreBand } from "../model/vocabulary.js";
import { type Evidence, planEvidence } from "../scoring/evidence.js";
import type { Pending } from "../scoring/plan.js";
import type { SubjectPlanner } from "../scoring/subject-planner.js";
import { Evaluation } from "./evaluation.js";
import type { Lens, ScoreArgs } from "./lens.js";
import { type Score, Scoreboard } from "./scoreboard.js";
import type { Snapshot } from "./snapshot.js";

export interface DimensionScore {
  dimension: Dimension;
  value: number;
  band: ScoreBand;
}

/** Scores for one request. Nothing is worked out until it is asked for. */
export class Scores {
  private readonly boards = new Map<string, Scoreboard>();
  private last: { args: ScoreArgs; board: Scoreboard } | undefined;

  constructor(private readonly snapshot: Snapshot) {}

  of(subject: Subject, args: ScoreArgs): MaybePromise<Score> {
    return this.boardFor(args).of(subject);
  }

  /** In the order of `subjects`. */
  ofAll(subjects: readonly Subject[], args: ScoreArgs): MaybePromise<Score[]> {
    return this.boardFor(args).ofAll(subjects);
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
    return andThen(new Evaluation(this.snapshot, this.lensOf(args)).run(plan), ({ value }) => value);
  }

  lensOf({ model, dimension, asOf, scenario }: ScoreArgs): Lens {
    const at = asOf ?? this.snapshot.now;
    return {
      model: model ?? this.snapshot.estateAt(at).settings.defaultModel,
      dimension: dimension ?? null,
      asOf: at,
      scenario,
    };
  }

  private boardFor(args: ScoreArgs): Scoreboard {
    if (args.scenario) return new Scoreboard(this.snapshot, this.lensOf(args));
    // Neighbouring nodes nearly always ask alike, and comparing costs less than building a key.
    const last = this.last?.args;
    if (
      this.last &&
      last?.model === args.model &&
      last?.dimension === args.dimension &&
      last?.asOf === args.asOf
    ) {
      return this.last.board;
    }
    const lens = this.lensOf(args);
    const key = `${lens.model} ${lens.dimension} ${lens.asOf}`;
    const board = remember(this.boards, key, () => new Scoreboard(this.snapshot, lens));
    this.last = { args, board };
    return board;
  }
}
