import { InputError } from "../model/errors.js";
import type { Check } from "../model/subjects.js";
import type { Score } from "../rollup/score-loader.js";
import { reaches } from "../scoring/bands.js";
import { fixableIn, fixesCovering } from "../scoring/explain/fixes.js";
import { type Leaf, leavesOf } from "../scoring/explain/losses.js";
import { Scenario } from "../scoring/explain/scenario.js";
import { byPoints, type Placed } from "./explanations.js";
import type { RequestLoaders } from "./request-loaders.js";

export interface FixPlan {
  losses: Placed<Leaf>[];
  value: number | null;
  reached: boolean;
}

/** Some checks, and the score if they were fixed. */
interface Trial {
  checks: Check[];
  score: Score;
}

/** How often the losses are ranked. Each time costs a calculation of the whole score. */
const RANKINGS = 4;

/** The fewest checks that, scoring 100, would bring a score to a value. */
export async function fixesToReach(loaders: RequestLoaders, score: Score, value: number): Promise<FixPlan> {
  if (value < 0 || value > 100) throw InputError.at("value", "must be from 0 to 100, as a score is");
  if (score.value === null || isAt(score, value))
    return { losses: [], value: score.value, reached: isAt(score, value) };

  const { checks, score: fixed } = await new FixSearch(loaders, score).toReach(value);
  const leaves = leavesOf(await loaders.explanations.stepOf(score));
  const losses = checks.flatMap(({ uid }) => leaves.get(uid) ?? []);
  const list = byPoints("losses", losses, loaders.catalog.history);
  return {
    losses: await list.page({ after: null, limit: losses.length }),
    value: fixed.value,
    reached: isAt(fixed, value),
  };
}

function isAt({ value }: Score, bound: number): boolean {
  return value !== null && reaches(value, bound);
}

/** Picks checks by their losses, and tries them as a what-if, so a plan's value is never an estimate. */
class FixSearch {
  constructor(
    private readonly loaders: RequestLoaders,
    private readonly real: Score,
  ) {}

  /** A weighted mean takes one round. Elsewhere a fix can gain less than its loss, and the rest is ranked again. */
  async toReach(value: number): Promise<Trial> {
    let last: Trial = { checks: [], score: this.real };
    const trials = [last];
    for (let round = 1; round <= RANKINGS && !isAt(last.score, value); round++) {
      const step = await this.loaders.explanations.stepOf(last.score);
      const picked = round < RANKINGS ? fixesCovering(step, value) : fixableIn(step);
      const checks = new Map(
        [...last.checks, ...picked.map(({ subject }) => subject)].map((check) => [check.uid, check]),
      );
      if (checks.size === last.checks.length) break;
      trials.push((last = await this.tryFixing([...checks.values()])));
    }
    const goal = Math.min(value, Math.max(...trials.map(({ score }) => score.value ?? 0)));
    const first = trials.findIndex(({ score }) => isAt(score, goal));
    const [short, enough = last] = [trials[first - 1], trials[first]];
    return short ? this.shortest(enough, short.checks.length, goal) : enough;
  }

  /** Bisects for the fewest of a trial's first checks that reach the goal, given a count that is too few. */
  private async shortest(enough: Trial, tooFew: number, goal: number): Promise<Trial> {
    // The losses usually gave the right count, which one try shows.
    let count = enough.checks.length - 1;
    while (count > tooFew) {
      const trial = await this.tryFixing(enough.checks.slice(0, count));
      if (isAt(trial.score, goal)) enough = trial;
      else tooFew = count;
      count = Math.floor((tooFew + enough.checks.length) / 2);
    }
    return enough;
  }

  private async tryFixing(checks: Check[]): Promise<Trial> {
    const scenario = (this.real.scenario ?? new Scenario([], [])).alsoFixing(checks);
    return { checks, score: await this.loaders.scores.of(this.real.subject, { ...this.real, scenario }) };
  }
}
