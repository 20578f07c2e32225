import type { Estate } from "../model/catalog/estate.js";
import type { PipelineRun } from "../model/facts.js";
import type { Asset, Check, Collection, Pipeline, Spot } from "../model/subjects.js";
import type { Instant } from "../model/time.js";
import type { CheckRole, Dimension, ScoreBand } from "../model/vocabulary.js";
import type { ResultScorer, Sheet, Window } from "./sheet.js";
import type { Step } from "./step.js";

// A score is worked out in two passes, so that scoring never waits for a database. The first pass only says
// what it will need of each asset. Once all of that is loaded, in one batch, the second does the arithmetic.

/** A value that can be read once the plan's assets are loaded. */
export type Pending<Value> = () => Value;

/** Something worked out from one asset's sheet alone, which is therefore cached until that asset changes. */
export interface Portion<Value> {
  asset: Asset;
  /** Names all that `from` depends on, other than the sheet, the window and the plan's model and dimension. */
  key: string;
  window?: Window | undefined;
  from: (sheet: Sheet) => Value;
}

export interface Plan {
  estate: Estate;
  model: ScoringModel;
  /** When given, only the checks of this dimension count. */
  dimension: Dimension | null;
  step(portion: Portion<Step>): Pending<Step>;
  value<Value>(portion: Portion<Value>): Pending<Value>;
  /** Oldest first: the SUCCEEDED and FAILED runs that had finished by the plan's time, as far back as signals look. */
  runsOf(pipeline: Pipeline): Pending<readonly PipelineRun[]>;
  /** Says that the clock alone changes the answer at this time. Facts that expire or leave a window need no such call. */
  lapsesAt(at: Instant): void;
}

/** Plans the score of a member of a group; an asset's may come from lineage. */
export type MemberPlanner = (member: Spot) => Pending<Step>;

export interface ScoringModel {
  roles: readonly CheckRole[];
  /** Whether an active check that has no score costs points. */
  countsMissingAsZero?: boolean;
  /** For a model that scores results in a way of its own. */
  scorersFor?: (sheet: Sheet) => (check: Check) => ResultScorer;
  /** For a model with bands of its own. */
  bandOf?: (value: number) => ScoreBand;
  /** An asset, attribute or check, by its own checks. */
  own(plan: Plan, spot: Spot): Pending<Step>;
  collection(plan: Plan, collection: Collection, member: MemberPlanner): Pending<Step>;
}

export type CheckFilter = (check: Check) => boolean;

export function countsIn({ model, dimension }: Plan): CheckFilter {
  return (check) =>
    check.state === "ACTIVE" &&
    model.roles.includes(check.role) &&
    (dimension === null || check.dimension === dimension);
}

export function keyOf({ attribute, check }: Spot): string {
  return check !== undefined ? `@${check}` : attribute !== undefined ? `#${attribute}` : "";
}

export function settle<Value>(pending: readonly Pending<Value>[]): Value[] {
  return pending.map((read) => read());
}
