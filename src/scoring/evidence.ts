import { checksBeneath, checksIn, subjectIn } from "../model/catalog/layout.js";
import { distinct, groupBy, isPresent, sum } from "../model/collections.js";
import { type Attribute, type Check, type SubjectPath, type Subject, isInForce } from "../model/subjects.js";
import type { Instant } from "../model/time.js";
import type { Outcome } from "../model/vocabulary.js";
import { usualScorer } from "./check-score.js";
import { countsIn, keyOf, type Pending, type Plan, readAll } from "./plan.js";
import { expiryOf, latestOutcome, type AssetSnapshot, effectiveResults } from "./asset-snapshot.js";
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

type EvidenceCounts = Record<(typeof COUNTS)[number], number> & {
  oldestResultAt: Instant | null;
  newestResultAt: Instant | null;
};

/** How much data a score is based on, and the problems beneath it that the number does not show. */
export interface Evidence extends EvidenceCounts {
  assets: number;
  scoredAssets: number;
}

export function planEvidence(planner: SubjectPlanner, subject: Subject): Pending<Evidence> {
  const { plan } = planner;
  const assets = [...groupBy(planner.scopeOf(subject), (path) => path.asset)].map(([asset, paths]) => ({
    scores: paths.map((path) => planner.member(path)),
    counts: plan.value({
      asset,
      key: `evidence${paths.map(keyOf).join()}`,
      from: (snapshot) => examine(plan, snapshot, paths),
    }),
  }));
  return () => ({
    ...total(assets.map(({ counts }) => counts())),
    assets: assets.length,
    scoredAssets: assets.filter(({ scores }) => readAll(scores).some(({ value }) => value !== null)).length,
  });
}

function examine(plan: Plan, snapshot: AssetSnapshot, paths: SubjectPath[]): EvidenceCounts {
  const counts = countsIn(plan);
  const checks = distinct(paths.flatMap((path) => checksIn(snapshot.layout, path)));
  const attributes = distinct(paths.flatMap((path) => attributesIn(snapshot, path)));
  const counted = checks.filter(counts);
  const outcomes = counted.map((check) => latestOutcome(snapshot, check));
  const effective = counted
    .map((check) => effectiveResults(snapshot, check, usualScorer(snapshot, check))[0])
    .filter(isPresent);
  const uncounted = checks.filter((check) => isWatched(plan, check) && !counts(check));
  const times = effective.map((result) => result.at);
  return {
    attributes: attributes.length,
    checkedAttributes: attributes.filter((attribute) => checksBeneath(attribute).some(counts)).length,
    checks: counted.length,
    failingChecks: outcomes.filter(isFailing).length,
    failingUncounted: uncounted
      .map((check) => latestOutcome(snapshot, check))
      .filter((outcome) => isFailing(outcome) || outcome === "ERROR").length,
    erroredChecks: outcomes.filter((outcome) => outcome === "ERROR").length,
    skippedChecks: outcomes.filter((outcome) => outcome === "SKIPPED").length,
    expiredChecks: effective.filter((result) => expiryOf(result, snapshot.settings) <= snapshot.at).length,
    oldestResultAt: extreme(Math.min, times),
    newestResultAt: extreme(Math.max, times),
  };
}

function isFailing(outcome: Outcome | null): boolean {
  return outcome === "FAIL" || outcome === "WARN";
}

function isWatched({ dimension }: Plan, check: Check): boolean {
  return (
    isInForce(check) &&
    check.role !== "INFORMATIONAL" &&
    (dimension === null || check.dimension === dimension)
  );
}

function attributesIn({ layout }: AssetSnapshot, path: SubjectPath): Attribute[] {
  const subject = subjectIn(layout, path);
  if (subject?.subjectKind === "ASSET") return layout.attributes;
  const attribute = subject?.subjectKind === "CHECK" ? subject.attribute : subject;
  return attribute && !attribute.removed ? [attribute] : [];
}

function total(all: EvidenceCounts[]): EvidenceCounts {
  const counts = COUNTS.map((name) => [name, sum(all, (counts) => counts[name])]);
  return {
    ...(Object.fromEntries(counts) as Record<(typeof COUNTS)[number], number>),
    oldestResultAt: extreme(
      Math.min,
      all.map((counts) => counts.oldestResultAt),
    ),
    newestResultAt: extreme(
      Math.max,
      all.map((counts) => counts.newestResultAt),
    ),
  };
}

function extreme(pick: (a: Instant, b: Instant) => Instant, times: (Instant | null)[]): Instant | null {
  const known = times.filter(isPresent);
  return known.length === 0 ? null : known.reduce((a, b) => pick(a, b));
}
