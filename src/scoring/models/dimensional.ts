import type { CatalogAsOf } from "../../model/catalog/catalog-as-of.js";
import { checksBeneath, subjectIn } from "../../model/catalog/layout.js";
import { DEFAULT_WEIGHT, type Dimensional } from "../../model/catalog/settings.js";
import { sum } from "../../model/collections.js";
import {
  type Asset,
  type Attribute,
  type Check,
  type Group,
  type SubjectPath,
  isInForce,
} from "../../model/subjects.js";
import {
  type CheckRole,
  type Dimension,
  WEIGHED_DIMENSIONS,
  type WeighedDimension,
} from "../../model/vocabulary.js";
import { keyOf, type MemberPlanner, type Pending, type Plan, type ScoringModel } from "../plan.js";
import type { AssetSnapshot } from "../asset-snapshot.js";
import { type Input, shared, type Step, unscored, weightedMean, whyUnscored } from "../step.js";
import { decayOf, examineCheck, type DecayedCheck } from "./decay.js";
import {
  type Column,
  dimensionFedBy,
  isAssetDimension,
  isScored,
  scoreColumn,
  scoreTrouble,
  whyNoneOf,
} from "./dimensions.js";
import { planMeanOfMembers } from "./shared.js";

/** The share of the total that a dimension of weight 1 takes away when it scores 0. */
const FULL_IMPACT = 0.46;

const ROLES: readonly CheckRole[] = ["SCORED", "MONITORED"];

/** DIMENSIONAL, after Qualytics: eight dimensions over a decay window, multiplied into a total. */
export const dimensional: ScoringModel = {
  roles: ROLES,
  own: planOwn,
  collection: (plan, collection, member) =>
    collection.subjectKind === "DATASTORE"
      ? planDatastore(plan, collection, member)
      : planMeanOfMembers(plan, collection, member),
};

/** One asset's snapshot under its inherited settings, and the dimension asked for, if any. */
interface Scope extends Dimensional {
  snapshot: AssetSnapshot;
  dimension: WeighedDimension | null;
}

type DimensionScorer = (of: Step["of"], dimension: WeighedDimension) => Step;

function planOwn(plan: Plan, path: SubjectPath): Pending<Step> {
  const { dimension } = plan;
  const { decayDays, weights } = plan.catalog.dimensionalOf(path.asset);
  return plan.step({
    asset: path.asset,
    key: `${keyOf(path)} ${WEIGHED_DIMENSIONS.map((name) => weights[name]).join()}`,
    window: { kind: "decay", days: decayDays },
    from: (snapshot) => {
      const subject = subjectIn(snapshot.layout, path);
      if (!subject) return unscored("", "NO_CHECKS");
      if (dimension !== null && !isWeighed(dimension)) return unscored(subject, "NOT_SCORABLE");
      const scope = { snapshot, decayDays, weights, dimension };
      if (subject.subjectKind === "ASSET") return scoreAsset(scope, subject);
      return subject.subjectKind === "ATTRIBUTE"
        ? scoreAttribute(scope, subject)
        : scoreCheck(scope, subject);
    },
  });
}

function scoreCheck({ snapshot, decayDays, dimension }: Scope, check: Check): Step {
  return counts(check) && (dimension === null || dimension === dimensionFedBy(check))
    ? examineCheck(snapshot, decayDays, check).step
    : unscored(check, "NOT_SCORABLE");
}

function scoreAttribute(scope: Scope, attribute: Attribute): Step {
  const decayed = examine(scope, checksBeneath(attribute));
  if (!decayed.some(isScored)) return unscored(attribute, whyNoneOf(decayed));
  const column = columnOf(scope, attribute, decayed);
  return total(scope, attribute, (of, dimension) =>
    isAssetDimension(dimension)
      ? unscored(of, "NOT_SCORABLE")
      : scoreColumn(of, column, dimension, scope.weights),
  );
}

function scoreAsset(scope: Scope, asset: Asset): Step {
  const { attributes, checks } = scope.snapshot.layout;
  const own = examine(
    scope,
    checks.filter(({ attribute }) => attribute === null),
  );
  const beneath = attributes.map((attribute) => ({
    attribute,
    decayed: examine(scope, checksBeneath(attribute)),
  }));
  const all = own.concat(beneath.flatMap(({ decayed }) => decayed));
  if (!all.some(isScored)) return unscored(asset, whyNoneOf(all));

  const columns = beneath.map(({ attribute, decayed }) => ({
    of: attribute as Step["of"],
    column: columnOf(scope, attribute, decayed),
    weight: attribute.weight,
  }));
  const column = columnOf(scope, asset, own);
  if (column.decayed.length > 0) columns.push({ of: "Asset checks", column, weight: DEFAULT_WEIGHT });

  return total(scope, asset, (label, dimension) => {
    if (isAssetDimension(dimension)) {
      return scoreTrouble(
        label,
        all.filter(({ check }) => check.dimension === dimension),
      );
    }
    const inputs = columns.map(({ of, column, weight }) => ({
      step: scoreColumn(of, column, dimension, scope.weights),
      weight,
    }));
    return weightedMean(label, inputs);
  });
}

/** 100 × Π (1 − 0.46 × weight × (1 − score/100)), unless one dimension is asked for or is the only one weighed. */
function total({ weights, dimension }: Scope, subject: Asset | Attribute, score: DimensionScorer): Step {
  if (dimension) return score(subject, dimension);
  const weighed = WEIGHED_DIMENSIONS.filter((name) => weights[name] > 0);
  const inputs = weighed
    .filter((name) => subject.subjectKind === "ASSET" || !isAssetDimension(name))
    .map((name): Input => ({ step: score(name, name), weight: weights[name] }));
  if (weighed.length === 1) {
    const value = inputs[0]?.step.value ?? null;
    return value === null ? unscored(subject, whyUnscored(inputs)) : shared(subject, value, inputs);
  }
  const product = inputs.reduce(
    (kept, { step, weight }) => kept * (1 - FULL_IMPACT * weight * (1 - (step.value ?? 100) / 100)),
    100,
  );
  return shared(subject, product, inputs);
}

/** The mean of the assets with a score of their own, each weighing S + |least S| + 1 for its tags' modifiers S. */
function planDatastore({ catalog }: Plan, datastore: Group, member: MemberPlanner): Pending<Step> {
  const planned = catalog.assetsOf(datastore).map((asset) => ({ asset, read: member({ asset }) }));
  return () => {
    const members = planned
      .map(({ asset, read }) => ({ step: read(), modifier: modifierOf(catalog, asset) }))
      .filter(({ step }) => step.status !== "PROPAGATED");
    const least = members.reduce(
      (found, { step, modifier }) => (step.value === null ? found : Math.min(found, modifier)),
      Infinity,
    );
    const inputs = members.map(({ step, modifier }) => ({
      step,
      weight: step.value === null ? 1 : modifier + Math.abs(least) + 1,
    }));
    return weightedMean(datastore, inputs);
  };
}

function modifierOf(catalog: CatalogAsOf, asset: Asset): number {
  return sum(catalog.groupsOf(asset), (group) => (group.subjectKind === "TAG" ? group.weightModifier : 0));
}

function columnOf({ snapshot }: Scope, subject: Column["subject"], decayed: DecayedCheck[]): Column {
  return {
    subject,
    decayed: decayed.filter(({ check }) => !isAssetDimension(check.dimension)),
    profile: subject.subjectKind === "ATTRIBUTE" ? decayOf(snapshot).profiles[subject.no] : undefined,
  };
}

function examine({ snapshot, decayDays }: Scope, checks: Check[]): DecayedCheck[] {
  return checks.filter(counts).map((check) => examineCheck(snapshot, decayDays, check));
}

/** Asking for one dimension narrows no checks here, since a check feeds several. */
function counts(check: Check): boolean {
  return isInForce(check) && ROLES.includes(check.role);
}

function isWeighed(dimension: Dimension): dimension is WeighedDimension {
  return (WEIGHED_DIMENSIONS as readonly Dimension[]).includes(dimension);
}
