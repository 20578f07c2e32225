import { DEFAULT_WEIGHT } from "../../model/catalog/settings.js";
import { compare, groupBy, isPresent } from "../../model/collections.js";
import type { Result } from "../../model/facts.js";
import { fold } from "../../model/ids.js";
import type { Attribute, Check } from "../../model/subjects.js";
import { scoreCheck, usualScorer } from "../check-score.js";
import type { CheckFilter, ScoringModel } from "../plan.js";
import type { AssetSnapshot } from "../asset-snapshot.js";
import { type Input, leaf, mean, type Step, weightedMean } from "../step.js";
import { type AssetRules, planMeanOfMembers, planWithinAsset } from "./shared.js";

/** WEIGHTED, after DQLabs Prizm: weighted means within an asset, and plain means above it. */
export const weighted: ScoringModel = {
  roles: ["SCORED"],
  own: (plan, path) => planWithinAsset(plan, path, rulesFor),
  collection: planMeanOfMembers,
};

/** A check's step at one level, or nothing where it does not count. */
type CheckSteps = (check: Check) => Step | undefined;

function rulesFor(snapshot: AssetSnapshot, counts: CheckFilter): AssetRules {
  const ungrouped: CheckSteps = (check) =>
    counts(check) && check.groupBy === null ? scoreCheck(snapshot, check) : undefined;
  return {
    check: (check) => scoreCheck(snapshot, check),
    attribute: (attribute) => scoreAttribute(attribute, ungrouped),
    asset: () =>
      weightedMean(snapshot.layout.asset, [
        ...assetInputs(snapshot, ungrouped),
        ...groupingInputs(snapshot, counts),
      ]),
  };
}

/** The weighted mean of its checks. With keys, the plain mean of that layer and the layer of its keys. */
function scoreAttribute(attribute: Attribute, stepOf: CheckSteps): Step {
  const checks = checkInputs(attribute.checks, stepOf);
  if (attribute.keys.length === 0) return weightedMean(attribute, checks);
  return mean(attribute, [
    weightedMean("Keys", attributeInputs(attribute.keys, stepOf)),
    weightedMean("Column checks", checks),
  ]);
}

function assetInputs({ layout }: AssetSnapshot, stepOf: CheckSteps): Input[] {
  const assetLevel = layout.checks.filter((check) => check.attribute === null);
  return [...attributeInputs(layout.attributes, stepOf), ...checkInputs(assetLevel, stepOf)];
}

function attributeInputs(attributes: Attribute[], stepOf: CheckSteps): Input[] {
  return attributes.map((attribute) => ({
    step: scoreAttribute(attribute, stepOf),
    weight: attribute.weight,
  }));
}

function checkInputs(checks: Check[], stepOf: CheckSteps): Input[] {
  const inputs: Input[] = [];
  for (const check of checks) {
    const step = stepOf(check);
    if (step) inputs.push({ step, weight: check.weight });
  }
  return inputs;
}

/** Each grouping is one input of the asset: the plain mean of its segments. */
function groupingInputs(snapshot: AssetSnapshot, counts: CheckFilter): Input[] {
  const grouped = snapshot.layout.checks.filter((check) => check.groupBy !== null && counts(check));
  return [...groupBy(grouped, (check) => fold(check.groupBy ?? "")).values()].map((checks) => {
    const label = `By ${checks[0]?.groupBy}`;
    const segments = scoreSegments(snapshot, checks);
    // With no segment to show, the checks themselves say why there is no score.
    const steps = segments.length > 0 ? segments : checks.map((check) => scoreCheck(snapshot, check));
    return { step: mean(label, steps), weight: DEFAULT_WEIGHT };
  });
}

/** A segment is scored as an asset is, from the results that the checks have in it. Its label is its key. */
export function scoreSegments(snapshot: AssetSnapshot, checks: Check[]): Step[] {
  const results = checks.flatMap((check) => scoreCheck(snapshot, check).results ?? []);
  return [...groupBy(results, (result) => result.segment ?? "")]
    .sort(([a], [b]) => compare(a, b))
    .map(([segment, inSegment]) => {
      const byCheck = new Map<number, Result>(inSegment.map((result) => [result.checkNo, result]));
      const stepOf: CheckSteps = (check) => {
        const result = byCheck.get(check.no);
        const value = result && usualScorer(snapshot, check)(result);
        return result && isPresent(value) ? leaf(check, value, [result]) : undefined;
      };
      return weightedMean(segment, assetInputs(snapshot, stepOf));
    });
}
