import { createHash } from "node:crypto";
import type { CatalogAsOf } from "../../model/catalog/catalog-as-of.js";
import { checksIn, subjectIn } from "../../model/catalog/layout.js";
import { type Measure, measureOf } from "../../model/catalog/measure.js";
import { distinct, groupBy, reachable, remember, sum } from "../../model/collections.js";
import {
  type Asset,
  type Check,
  type Collection,
  isWholeAsset,
  type SubjectPath,
} from "../../model/subjects.js";
import { BEGINNING } from "../../model/time.js";
import type { SubjectKind } from "../../model/vocabulary.js";
import { scoreCheck, usualScorer } from "../check-score.js";
import { countsIn, keyOf, type Pending, type Plan, type ScoringModel, readAll } from "../plan.js";
import { type AssetSnapshot, effectiveResults } from "../asset-snapshot.js";
import { leaf, maximum, mean, minimum, type Step, unscored, weightedMean } from "../step.js";
import { type AttributeTags, attributeTagsFor, passesAll, tagsOfAsset, type Tested } from "./field-tests.js";

/** MEASURES, after Precisely Data360: a weighted mean of measures, each reducing some of the checks beneath. */
export const measures: ScoringModel = {
  roles: ["SCORED", "MONITORED"],
  countsMissingAsZero: true,
  own: (plan, path) =>
    isWholeAsset(path) ? planWhole(plan, path.asset, [path]) : planInsideAsset(plan, path),
  collection: (plan, collection) => planWhole(plan, collection, plan.catalog.membersOf(collection)),
};

const WITHOUT_DEFINITION = [measureOf({ name: "All checks" })];
const OPERATIONS = { AVERAGE: mean, MINIMUM: minimum, MAXIMUM: maximum };

/** For each measure in effect, its weight for one subject, or null where the conditions skip it. */
type Weights = (number | null)[];

function planWhole(plan: Plan, subject: Asset | Collection, scope: readonly SubjectPath[]): Pending<Step> {
  const inEffect = measuresInEffect(plan, subject.subjectKind);
  const tags = (): string[] => (subject.subjectKind === "ASSET" ? tagsOfAsset(plan.catalog, subject) : []);
  const weights = inEffect.map((measure) => weightFor(measure, subject, tags));
  const steps = inEffect.map((measure, index) =>
    planMeasure(plan, measure, weights[index] === null ? [] : scope),
  );
  return () => combine(subject, readAll(steps), weights);
}

/** An attribute or check is known only from its snapshot, so its conditions are tested there. */
function planInsideAsset(plan: Plan, path: SubjectPath): Pending<Step> {
  const { asset } = path;
  const inEffect = measuresInEffect(plan, path.check === undefined ? "ATTRIBUTE" : "CHECK");
  const tests = inEffect.flatMap(({ conditions }) => conditions.flatMap(({ all }) => all));
  const tags = attributeTagsFor(tests, plan.catalog, asset);
  const bare = plan.step({
    asset,
    key: `subject${keyOf(path)}`,
    from: ({ layout }) => {
      const subject = subjectIn(layout, path);
      const leftOut = subject?.subjectKind === "CHECK" && !countsIn(plan)(subject);
      return unscored(subject ?? "", leftOut ? "NOT_SCORABLE" : "NO_CHECKS");
    },
  });
  const weights = plan.value({
    asset,
    key: `weights${keyOf(path)} ${inEffect.map(keyOfMeasure).join()} ${keyOfTags(tags)}`,
    from: ({ layout }): Weights => {
      const subject = subjectIn(layout, path);
      return inEffect.map((measure) =>
        subject ? weightFor(measure, subject, () => tags.get(subject.no) ?? []) : null,
      );
    },
  });
  const steps = inEffect.map((measure) => planMeasure(plan, measure, [path]));
  return () => (bare().status === "NOT_SCORABLE" ? bare() : combine(bare().of, readAll(steps), weights()));
}

function measuresInEffect(plan: Plan, kind: SubjectKind): Measure[] {
  const defined = plan.catalog.measuresOf(kind);
  if (defined.length === 0) return WITHOUT_DEFINITION;
  return defined.filter(({ effectiveFrom }) => {
    const isFuture = effectiveFrom !== null && effectiveFrom > plan.catalog.at;
    if (isFuture) plan.expiresAt(effectiveFrom);
    return !isFuture;
  });
}

function weightFor(measure: Measure, subject: Tested, tags: () => string[]): number | null {
  const matching = measure.conditions.find(({ all }) => passesAll(all, subject, tags));
  return !matching && measure.onlyMatching ? null : (matching?.weight ?? measure.weight);
}

/** The weighted mean of the measures that apply, provided that one of them has seen a result. */
function combine(of: Step["of"], steps: Step[], weights: Weights): Step {
  const applying = steps.flatMap((step, index) => {
    const weight = weights[index] ?? null;
    return weight === null || checksOf(step) === 0 ? [] : [{ step, weight }];
  });
  if (applying.length === 0) return unscored(of, "NO_CHECKS");
  return applying.some(({ step }) => checksWithResultOf(step) > 0)
    ? weightedMean(of, applying)
    : unscored(of, "NO_RESULTS");
}

/** Each asset reduces its own checks, which is cached, and the measure then reduces the assets. */
function planMeasure(plan: Plan, measure: Measure, scope: readonly SubjectPath[]): Pending<Step> {
  const { catalog } = plan;
  const onAsset = filtersOn(measure, "ASSET");
  const pending = [...reachOf(catalog, measure, scope)]
    .filter(([asset]) => passesAll(onAsset, asset, () => tagsOfAsset(catalog, asset)))
    .map(([asset, paths]) => planShare(plan, measure, asset, paths));
  return () => {
    const shares = readAll(pending).filter((share) => checksOf(share) > 0);
    const step =
      measure.operation === "AVERAGE"
        ? weightedMean(
            measure.name,
            shares.map((share) => ({ step: share, weight: checksOf(share) })),
          )
        : OPERATIONS[measure.operation](measure.name, shares);
    return { ...step, tally: { total: sum(shares, checksOf), flagged: sum(shares, checksWithResultOf) } };
  };
}

function reachOf(
  catalog: CatalogAsOf,
  measure: Measure,
  scope: readonly SubjectPath[],
): Map<Asset, SubjectPath[]> {
  const reach = groupBy(scope, (path) => path.asset);
  if (!measure.includeUpstream) return reach;
  const upstreamOf = (asset: Asset): Asset[] => catalog.upstreamOf(asset);
  const own = [...reach.keys()];
  for (const asset of reachable(own.flatMap(upstreamOf), upstreamOf)) {
    // A cycle does not make a column's own table upstream of it.
    if (own.length > 1 || asset !== own[0]) reach.set(asset, [{ asset }]);
  }
  return reach;
}

/** One asset's share of a measure. Its tally counts the checks, and flags those with a result that it sees. */
function planShare(plan: Plan, measure: Measure, asset: Asset, paths: SubjectPath[]): Pending<Step> {
  const onCheck = filtersOn(measure, "CHECK");
  const onAttribute = filtersOn(measure, "ATTRIBUTE");
  const tags = attributeTagsFor(onAttribute, plan.catalog, asset);
  const matches = (check: Check): boolean => {
    const { attribute } = check;
    return (
      passesAll(onCheck, check, () => []) &&
      (attribute
        ? passesAll(onAttribute, attribute, () => tags.get(attribute.no) ?? [])
        : onAttribute.length === 0)
    );
  };
  return plan.step({
    asset,
    key: `measure${paths.map(keyOf).join()} ${keyOfMeasure(measure)} ${keyOfTags(tags)}`,
    from: (snapshot) => {
      const leaves = distinct(paths.flatMap((path) => checksIn(snapshot.layout, path)))
        .filter(countsIn(plan))
        .filter(matches)
        .map((check) => scoreOrZero(snapshot, check, measure));
      const tally = { total: leaves.length, flagged: leaves.filter(({ results }) => results).length };
      return { ...OPERATIONS[measure.operation]("", leaves), tally };
    },
  });
}

/** A check counts as 0 while the measure sees no result of it, and once that result has expired. */
function scoreOrZero(snapshot: AssetSnapshot, check: Check, { effectiveFrom }: Measure): Step {
  const step = scoreCheck(snapshot, check);
  const results = step.results ?? effectiveResults(snapshot, check, usualScorer(snapshot, check));
  const isSeen = results.some(({ at }) => at >= (effectiveFrom ?? BEGINNING));
  return isSeen ? leaf(check, step.value ?? 0, results) : leaf(check, 0);
}

function filtersOn({ filters }: Measure, kind: SubjectKind): Measure["filters"] {
  return filters.filter(({ on }) => on === kind);
}

function checksOf({ tally }: Step): number {
  return tally?.total ?? 0;
}

function checksWithResultOf({ tally }: Step): number {
  return tally?.flagged ?? 0;
}

const keysOfMeasures = new WeakMap<Measure, string>();

function keyOfMeasure(measure: Measure): string {
  return remember(keysOfMeasures, measure, () => digest(measure));
}

function keyOfTags(tags: AttributeTags): string {
  return tags.size === 0 ? "" : digest([...tags]);
}

function digest(value: object): string {
  return createHash("shake128", { outputLength: 12 }).update(JSON.stringify(value)).digest("base64url");
}
