import type { Estate } from "../../model/catalog/estate.js";
import { subjectIn } from "../../model/catalog/layout.js";
import { remember, required, sum } from "../../model/collections.js";
import { lastPeriods, type Period } from "../../model/periods.js";
import { type Check, isWholeAsset, type Spot } from "../../model/subjects.js";
import { bandOf, roundScore } from "../bands.js";
import { type Pending, type Plan, type ScoringModel, settle } from "../plan.js";
import { latestResults, type Sheet } from "../sheet.js";
import { clamp, type Input, leaf, shared, type Step, unscored, whyUnscored } from "../step.js";
import { testPortions, type TestRecord, testScopeOf } from "./test-scope.js";

export const WEEKS = 4;
const BANDS = { greenFrom: 100, amberFrom: 90 };

type Tally = NonNullable<Step["tally"]>;

/** TEST_HEALTH, after Coalesce Quality: the share of tests without an issue, week by week over four weeks. */
export const testHealth: ScoringModel = {
  roles: ["SCORED", "MONITORED", "OPERATIONAL"],
  bandOf: (value) => bandOf(roundScore(value), BANDS),
  own: (plan, spot) => (isWholeAsset(spot) ? planPool(plan, spot.asset, [spot]) : planWithin(plan, spot)),
  collection: (plan, collection) => planPool(plan, collection, testScopeOf(plan.estate, collection)),
};

export function healthOf(tests: number, testsWithIssues: number): number | null {
  return tests === 0 ? null : clamp((100 * (tests - testsWithIssues)) / tests);
}

const weeksByEstate = new WeakMap<Estate, Period[]>();

/** The four weeks that a score looks at, the current one last. */
export function planWeeks(plan: Plan): Period[] {
  const { estate } = plan;
  const weeks = remember(weeksByEstate, estate, () =>
    lastPeriods(WEEKS, estate.at, "WEEK", estate.settings.timeZone),
  );
  plan.lapsesAt(required(weeks.at(-1), "the current week").end);
  return weeks;
}

/** Pools the checks of several assets. Their steps have no label, so the checks are the subject's direct inputs. */
function planPool(plan: Plan, of: Step["of"], scope: readonly Spot[]): Pending<Step> {
  const pending = testPortions(plan, scope, planWeeks(plan), { name: "pool", from: scoreShare }).map(
    (portion) => plan.step(portion),
  );
  return () => pool(of, settle(pending));
}

/** An attribute or a check, whose tests all lie in one asset. */
function planWithin(plan: Plan, spot: Spot): Pending<Step> {
  const from = (records: TestRecord[], sheet: Sheet): Step => {
    const subject = subjectIn(sheet.layout, spot);
    if (!subject) return unscored("", "NO_CHECKS");
    const steps = records.map((record) => scoreTest(record, sheet));
    if (subject.subjectKind !== "CHECK") return pool(subject, steps);
    const [step] = steps;
    if (!step) return unscored(subject, "NOT_SCORABLE");
    return step.tally?.total ? step : untested(sheet, subject);
  };
  const [portion] = testPortions(plan, [spot], planWeeks(plan), { name: "own", from });
  return plan.step(required(portion, "the portion of an attribute or check"));
}

/** One asset's share of a pool. Its issues weigh on the pool even when none of its own checks ran. */
function scoreShare(records: TestRecord[], sheet: Sheet): Step {
  const step = pool(
    "",
    records.map((record) => scoreTest(record, sheet)),
  );
  return step.value === null && step.tally?.flagged ? { ...step, value: 0 } : step;
}

/** A check counts once for each week in which it ran, and once against for each in which it had an issue. */
function scoreTest({ check, ran, hadIssue }: TestRecord, sheet: Sheet): Step {
  const tally = { total: sum(ran, Number), flagged: sum(hadIssue, Number) };
  if (tally.total + tally.flagged === 0) return untested(sheet, check);
  const step = leaf(check, healthOf(tally.total, tally.flagged) ?? 0, latestResults(sheet, check));
  // An issue of a check that did not run needs a value to carry blame, yet cannot give a pool a score.
  if (tally.total === 0) step.status = untested(sheet, check).status;
  step.tally = tally;
  return step;
}

function untested(sheet: Sheet, check: Check): Step {
  const ranBefore = sheet.results[check.no]?.some(({ outcome }) => outcome !== "SKIPPED");
  return unscored(check, ranBefore ? "EXPIRED" : "NO_RESULTS");
}

/** Adds up both counts before dividing, and lays the loss on the weeks with issues. */
function pool(of: Step["of"], steps: Step[]): Step {
  const tally: Tally = {
    total: sum(steps, (step) => step.tally?.total ?? 0),
    flagged: sum(steps, (step) => step.tally?.flagged ?? 0),
  };
  const inputs = steps.map((step): Input => ({ step, weight: 1, blame: step.tally?.flagged ?? 0 }));
  const value = healthOf(tally.total, tally.flagged);
  const step = shared(of, value ?? 0, inputs);
  return value === null ? { ...step, value, status: whyUnscored(inputs), tally } : { ...step, tally };
}
