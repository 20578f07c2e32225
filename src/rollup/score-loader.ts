import DataLoader from "dataloader";
import { type MaybePromise, andThen } from "../model/maybe-promise.js";
import type { Subject } from "../model/subjects.js";
import type { ScoreBand, ScoreStatus } from "../model/vocabulary.js";
import { bandOf, roundScore } from "../scoring/bands.js";
import { MODELS } from "../scoring/models/index.js";
import { readAll } from "../scoring/plan.js";
import type { Step } from "../scoring/step.js";
import { type Cache, type TimeBound, holdsAt } from "../loading/cache.js";
import { Evaluation } from "./evaluation.js";
import type { ScoreOptions } from "./score-options.js";
import type { DatabaseSnapshot } from "../loading/database-snapshot.js";

interface ScoreValue {
  value: number | null;
  status: ScoreStatus;
}

export interface Score extends ScoreOptions, ScoreValue {
  subject: Subject;
  rounded: number | null;
  band: ScoreBand | null;
}

type ScoreValues = Map<string, TimeBound<ScoreValue>>;

const BYTES_OF_A_VALUE = 220;

/** The scores of all subjects under one model, dimension and time. Requests share them until the next write. */
export class ScoreLoader {
  private readonly key: string;
  private readonly cache: Cache | undefined;
  private readonly values: ScoreValues;
  private loader: DataLoader<Subject, Score, string> | undefined;

  constructor(
    private readonly snapshot: DatabaseSnapshot,
    private readonly options: ScoreOptions,
  ) {
    const { model, dimension, asOf } = options;
    this.key = `${snapshot.catalogIndex.revision} ${model} ${dimension} ${snapshot.nameOfTime(asOf)}`;
    this.cache = options.scenario ? undefined : snapshot.caches.scores;
    this.values = this.cache?.container(this.key, (): ScoreValues => new Map()) ?? new Map();
  }

  /** Looks before it asks DataLoader, which would answer even a hit with a promise. */
  of(subject: Subject): MaybePromise<Score> {
    const known = this.known(subject);
    if (known) return this.present(subject, known);
    this.loader ??= new DataLoader(async (subjects) => this.ofAll(subjects), {
      cacheKeyFn: ({ uid }) => uid,
    });
    return this.loader.load(subject);
  }

  ofAll(subjects: readonly Subject[]): MaybePromise<Score[]> {
    const known = subjects.map((subject) => this.known(subject));
    const unknown = subjects.filter((_, index) => !known[index]);
    return andThen(unknown.length > 0 ? this.workOut(unknown) : [], (steps) => {
      let next = 0;
      return subjects.map((subject, index) => this.present(subject, known[index] ?? (steps[next++] as Step)));
    });
  }

  private known(subject: Subject): ScoreValue | undefined {
    const cached = this.values.get(subject.uid);
    const found = cached && holdsAt(cached, this.options.asOf) ? cached.value : undefined;
    return this.cache ? this.cache.counted(found) : found;
  }

  private workOut(subjects: Subject[]): MaybePromise<Step[]> {
    const steps = new Evaluation(this.snapshot, this.options).run((planner) => {
      const pending = subjects.map((subject) => planner.subject(subject));
      return () => readAll(pending);
    });
    return andThen(steps, (cached) => {
      subjects.forEach(({ uid }, index) => {
        const { value, status } = cached.value[index] as Step;
        this.values.set(uid, { ...cached, value: { value, status } });
      });
      this.cache?.resize(this.key, this.values, this.values.size * BYTES_OF_A_VALUE);
      return cached.value;
    });
  }

  private bandOf({ subjectKind }: Subject, value: number): ScoreBand {
    const own = subjectKind === "PIPELINE" ? undefined : MODELS[this.options.model].bandOf;
    return own?.(value) ?? bandOf(value, this.snapshot.catalogAt(this.options.asOf).settings);
  }

  private present(subject: Subject, { value, status }: ScoreValue): Score {
    const { model, dimension, asOf, scenario } = this.options;
    return {
      subject,
      model,
      dimension,
      asOf,
      scenario,
      value,
      status,
      rounded: value === null ? null : roundScore(value),
      band: value === null ? null : this.bandOf(subject, value),
    };
  }
}
