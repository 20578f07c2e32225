import { checksBeneath, checksIn, subjectIn } from "../model/catalog/layout.js";
import { distinct, groupBy, isPresent, sum } from "../model/collections.js";
import type { Attribute, Check, Spot, Subject } from "../model/subjects.js";
import type { Instant } from "../model/time.js";
import type { Outcome } from "../model/vocabulary.js";
import { usualScorer } from "./check-score.js";
import { countsIn, keyOf, type Pending, type Plan, settle } from "./plan.js";
import { expiryOf, latestOutcome, type Sheet, standingResults } from "./sheet.js";
import type { SubjectPlanner } from "./subject-planner.js";

const COUNTS = [
  "attributes",
  "checkedAttributes",
  "checks",
  "failingChecks",
  "failingUncounted",
  "erroredChecks",
  "skippedChecks",
  "expiredChecks",
] as const;

type Findings = Record<(typeof COUNTS)[number], number> & {
  oldestResultAt: Instant | null;
  newestResultAt: Instant | null;
};

/** How much a score stands on, and what is wrong beneath it that the number does not show. */
export interface Evidence extends Findings {
  assets: number;
  scoredAssets: number;
}

export function planEvidence(planner: SubjectPlanner, subject: Subject): Pending<Evidence> {
  const { plan } = planner;
  const assets = [...groupBy(planner.scopeOf(subject), (spot) => spot.asset)].map(([asset, spots]) => ({
    scores: spots.map((spot) => planner.member(spot)),
    findings: plan.value({
      asset,
      key: `evidence${spots.map(keyOf).join()}`,
      from: (sheet) => examine(plan, sheet, spots),
    }),
  }));
  return () => ({
    ...total(assets.map(({ findings }) => findings())),
    assets: assets.length,
    scoredAssets: assets.filter(({ scores }) => settle(scores).some(({ value }) => value !== null)).length,
  });
}

function examine(plan: Plan, sheet: Sheet, spots: Spot[]): Findings {
  const counts = countsIn(plan);
  const checks = distinct(spots.flatMap((spot) => checksIn(sheet.layout, spot)));
  const attributes = distinct(spots.flatMap((spot) => attributesIn(sheet, spot)));
  const counted = checks.filter(counts);
  const outcomes = counted.map((check) => latestOutcome(sheet, check));
  const standing = counted
    .map((check) => standingResults(sheet, check, usualScorer(sheet, check))[0])
    .filter(isPresent);
  const uncounted = checks.filter((check) => isWatched(plan, check) && !counts(check));
  const times = standing.map((result) => result.at);
  return {
    attributes: attributes.length,
    checkedAttributes: attributes.filter((attribute) => checksBeneath(attribute).some(counts)).length,
    checks: counted.length,
    failingChecks: outcomes.filter(isFailing).length,
    failingUncounted: uncounted
      .map((check) => latestOutcome(sheet, check))
      .filter((outcome) => isFailing(outcome) || outcome === "ERROR").length,
    erroredChecks: outcomes.filter((outcome) => outcome === "ERROR").length,
    skippedChecks: outcomes.filter((outcome) => outcome === "SKIPPED").length,
    expiredChecks: standing.filter((result) => expiryOf(result, sheet.settings) <= sheet.at).length,
    oldestResultAt: extreme(Math.min, times),
    newestResultAt: extreme(Math.max, times),
  };
}

function isFailing(outcome: Outcome | null): boolean {
  return outcome === "FAIL" || outcome === "WARN";
}

function isWatched({ dimension }: Plan, check: Check): boolean {
  return (
    check.state === "ACTIVE" &&
    check.role !== "INFORMATIONAL" &&
    (dimension === null || check.dimension === dimension)
  );
}

function attributesIn({ layout }: Sheet, spot: Spot): Attribute[] {
  const subject = subjectIn(layout, spot);
  if (subject?.subjectKind === "ASSET") return layout.attributes;
  const attribute = subject?.subjectKind === "CHECK" ? subject.attribute : subject;
  return attribute && !attribute.removed ? [attribute] : [];
}

function total(all: Findings[]): Findings {
  const counts = COUNTS.map((name) => [name, sum(all, (findings) => findings[name])]);
  return {
    ...(Object.fromEntries(counts) as Record<(typeof COUNTS)[number], number>),
    oldestResultAt: extreme(
      Math.min,
      all.map((findings) => findings.oldestResultAt),
    ),
    newestResultAt: extreme(
      Math.max,
      all.map((findings) => findings.newestResultAt),
    ),
  };
}

function extreme(pick: (a: Instant, b: Instant) => Instant, times: (Instant | null)[]): Instant | null {
  const known = times.filter(isPresent);
  return known.length === 0 ? null : known.reduce((a, b) => pick(a, b));
}
