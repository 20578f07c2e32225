import DataLoader from "dataloader";
import { type MaybePromise, andThen } from "../model/maybe-promise.js";
import type { Subject } from "../model/subjects.js";
import type { ScoreBand, ScoreStatus } from "../model/vocabulary.js";
import { bandOf, roundScore } from "../scoring/bands.js";
import { MODELS } from "../scoring/models/index.js";
import { settle } from "../scoring/plan.js";
import type { Step } from "../scoring/step.js";
import { type Cache, type Held, holdsAt } from "./cache.js";
import { Evaluation } from "./evaluation.js";
import type { Lens } from "./lens.js";
import type { Snapshot } from "./snapshot.js";

interface Verdict {
  value: number | null;
  status: ScoreStatus;
}

export interface Score extends Lens, Verdict {
  subject: Subject;
  rounded: number | null;
  band: ScoreBand | null;
}

type Verdicts = Map<string, Held<Verdict>>;

const BYTES_OF_A_VERDICT = 220;

/** The scores of all subjects through one lens. Requests share them until the next write. */
export class Scoreboard {
  private readonly key: string;
  private readonly cache: Cache | undefined;
  private readonly verdicts: Verdicts;
  private loader: DataLoader<Subject, Score, string> | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly lens: Lens,
  ) {
    const { model, dimension, asOf } = lens;
    this.key = `${snapshot.directory.revision} ${model} ${dimension} ${snapshot.nameOfTime(asOf)}`;
    this.cache = lens.scenario ? undefined : snapshot.caches.boards;
    this.verdicts = this.cache?.container(this.key, (): Verdicts => new Map()) ?? new Map();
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

  private known(subject: Subject): Verdict | undefined {
    const held = this.verdicts.get(subject.uid);
    const found = held && holdsAt(held, this.lens.asOf) ? held.value : undefined;
    return this.cache ? this.cache.counted(found) : found;
  }

  private workOut(subjects: Subject[]): MaybePromise<Step[]> {
    const steps = new Evaluation(this.snapshot, this.lens).run((planner) => {
      const pending = subjects.map((subject) => planner.subject(subject));
      return () => settle(pending);
    });
    return andThen(steps, (held) => {
      subjects.forEach(({ uid }, index) => {
        const { value, status } = held.value[index] as Step;
        this.verdicts.set(uid, { ...held, value: { value, status } });
      });
      this.cache?.resize(this.key, this.verdicts, this.verdicts.size * BYTES_OF_A_VERDICT);
      return held.value;
    });
  }

  private bandOf({ subjectKind }: Subject, value: number): ScoreBand {
    const own = subjectKind === "PIPELINE" ? undefined : MODELS[this.lens.model].bandOf;
    return own?.(value) ?? bandOf(value, this.snapshot.estateAt(this.lens.asOf).settings);
  }

  private present(subject: Subject, { value, status }: Verdict): Score {
    const { model, dimension, asOf, scenario } = this.lens;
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
