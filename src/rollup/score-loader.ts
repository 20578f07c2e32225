import type { DatabaseSnapshot } from "../loading/database-snapshot.js";
import { andThen, type MaybePromise } from "../model/maybe-promise.js";
import type { Subject } from "../model/subjects.js";
import type { ScoreBand, ScoreStatus } from "../model/vocabulary.js";
import { bandOf, roundScore } from "../scoring/bands.js";
import { MODELS } from "../scoring/models/index.js";
import type { ScoreOptions } from "./score-options.js";
import { type Quantity, SubjectValues } from "./subject-values.js";

interface ScoreValue {
  value: number | null;
  status: ScoreStatus;
}

export interface Score extends ScoreOptions, ScoreValue {
  subject: Subject;
  rounded: number | null;
  band: ScoreBand | null;
}

const SCORE: Quantity<ScoreValue> = {
  name: "score",
  plan: (planner, subject) => {
    const step = planner.subject(subject);
    return () => {
      const { value, status } = step();
      return { value, status };
    };
  },
};

/** The scores of all subjects under one model, dimension and time. */
export class ScoreLoader {
  private readonly values: SubjectValues<ScoreValue>;

  constructor(
    private readonly snapshot: DatabaseSnapshot,
    private readonly options: ScoreOptions,
  ) {
    this.values = new SubjectValues(snapshot, options, SCORE);
  }

  of(subject: Subject): MaybePromise<Score> {
    const known = this.values.known(subject);
    if (known) return this.present(subject, known);
    return this.values.load(subject).then((value) => this.present(subject, value));
  }

  ofAll(subjects: readonly Subject[]): MaybePromise<Score[]> {
    return andThen(this.values.ofAll(subjects), (values) =>
      subjects.map((subject, index) => this.present(subject, values[index] as ScoreValue)),
    );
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
