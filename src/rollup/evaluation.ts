import type { Estate } from "../model/catalog/estate.js";
import { distinct, remember, required } from "../model/collections.js";
import { all, type MaybePromise, andThen } from "../model/maybe-promise.js";
import type { PipelineRun } from "../model/facts.js";
import type { Pipeline } from "../model/subjects.js";
import type { Instant } from "../model/time.js";
import type { Dimension } from "../model/vocabulary.js";
import { MODELS } from "../scoring/models/index.js";
import type { Pending, Plan, Portion, ScoringModel } from "../scoring/plan.js";
import { brief, type Step } from "../scoring/step.js";
import { SubjectPlanner } from "../scoring/subject-planner.js";
import type { Held } from "./cache.js";
import type { Lens } from "./lens.js";
import type { Job } from "./sheets.js";
import { Shelf } from "./shelf.js";
import type { Snapshot } from "./snapshot.js";
import { nameOfWindow } from "./windows.js";

/** Carries out one plan: takes each portion from the cache, and loads the assets of the rest together. */
export class Evaluation implements Plan {
  readonly estate: Estate;
  readonly model: ScoringModel;
  readonly dimension: Dimension | null;
  private readonly keyPrefix: string;
  /** By the portion's name, then the asset's number. */
  private readonly planned = new Map<string, { shelf: Shelf; pending: Map<number, Pending<unknown>> }>();
  private readonly jobs: Job[] = [];
  private readonly loading: MaybePromise<unknown>[] = [];
  private until = Infinity;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly lens: Lens,
    /** Steps keep their workings, for an explanation. They are then too large to cache. */
    private readonly options: { keepsSteps?: boolean } = {},
  ) {
    this.estate = snapshot.estateAt(lens.asOf);
    this.model = MODELS[lens.model];
    this.dimension = lens.dimension;
    this.keyPrefix = `${lens.model} ${lens.dimension} ${this.estate.settingsRevision} ${snapshot.nameOfTime(lens.asOf)}`;
  }

  run<Value>(plan: (planner: SubjectPlanner) => Pending<Value>): MaybePromise<Held<Value>> {
    const pending = plan(new SubjectPlanner(this));
    this.snapshot.allowance.spend(this.jobs.length);
    return andThen(all([this.snapshot.sheets.run(this.jobs), ...this.loading]), () => ({
      value: pending(),
      from: this.estate.at,
      until: this.until,
    }));
  }

  /** The numbers of the assets that a plan reads. It loads nothing. */
  assetsReadBy(plan: (planner: SubjectPlanner) => unknown): number[] {
    plan(new SubjectPlanner(this));
    return distinct([...this.planned.values()].flatMap(({ pending }) => [...pending.keys()]));
  }

  step(portion: Portion<Step>): Pending<Step> {
    if (this.options.keepsSteps) return this.value(portion);
    const { asset, key, window, from } = portion;
    return this.value({ asset, key, window, from: (sheet) => brief(from(sheet)) });
  }

  value<Value>(portion: Portion<Value>): Pending<Value> {
    const name = portion.window ? `${portion.key} ${nameOfWindow(portion.window)}` : portion.key;
    const { shelf, pending } = remember(this.planned, name, () => {
      const { caches, directory } = this.snapshot;
      const shelf = new Shelf(caches.portions, `${this.keyPrefix} ${name}`, directory.revisions);
      return { shelf, pending: new Map() };
    });
    return remember(pending, portion.asset.no, (): Pending<unknown> =>
      this.fetch(shelf, portion),
    ) as Pending<Value>;
  }

  runsOf(pipeline: Pipeline): Pending<readonly PipelineRun[]> {
    let runs: PipelineRun[] | undefined;
    this.loading.push(
      andThen(this.snapshot.pipelines.recentRuns(pipeline, this.estate.at), (found) => (runs = found)),
    );
    return () => required(runs, "the runs of a pipeline");
  }

  lapsesAt(at: Instant): void {
    if (at > this.estate.at) this.until = Math.min(this.until, at);
  }

  private fetch<Value>(shelf: Shelf, portion: Portion<Value>): Pending<Value> {
    const scenario = this.lens.scenario?.touches(portion.asset) ? this.lens.scenario : undefined;
    const isCached = !scenario && !this.options.keepsSteps;
    const { at } = this.estate;
    let held = isCached ? shelf.get<Value>(portion.asset.no, at) : undefined;
    if (!held) {
      this.jobs.push({
        assetNo: portion.asset.no,
        at,
        window: portion.window,
        isCached,
        use: ({ value: sheet, until }) => {
          held = { value: portion.from(scenario?.apply(sheet, this.model) ?? sheet), from: at, until };
          if (isCached) shelf.set(portion.asset.no, held);
        },
      });
    }
    return () => {
      const { value, until } = required(held, "a portion of a score");
      this.until = Math.min(this.until, until);
      return value;
    };
  }
}
