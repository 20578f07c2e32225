import type { Dimensional } from "../../model/catalog/settings.js";
import { sum } from "../../model/collections.js";
import type { Asset, Attribute, Check } from "../../model/subjects.js";
import type { WeighedDimension } from "../../model/vocabulary.js";
import type { ProfileSummary } from "../asset-snapshot.js";
import { equally, leaf, shared, type Step, type Unscored, unscored, whyUnscored } from "../step.js";
import { driftBetween, type DecayedCheck } from "./decay.js";

/** Each check leaves this share of the missing coverage still missing. */
const UNCOVERED_SHARE = 0.4;

/** Each troubled check leaves this share of TIMELINESS or VOLUMETRICS. */
const UNTROUBLED_SHARE = 0.6;

/** The two that only an asset has. */
type AssetDimension = "TIMELINESS" | "VOLUMETRICS";
type ColumnDimension = Exclude<WeighedDimension, AssetDimension>;

/** An attribute, or the asset's own checks taken together as one. */
export interface Column {
  subject: Attribute | Asset;
  /** Of its checks, without those of the asset's two dimensions. */
  decayed: readonly DecayedCheck[];
  profile?: ProfileSummary;
}

export function isAssetDimension(dimension: string): dimension is AssetDimension {
  return dimension === "TIMELINESS" || dimension === "VOLUMETRICS";
}

/** The dimension that a check feeds first. Those of an attribute's six all feed ACCURACY as well. */
export function dimensionFedBy({ dimension }: Check): WeighedDimension {
  switch (dimension) {
    case "VALIDITY":
      return "CONFORMITY";
    case "UNIQUENESS":
    case "COVERAGE":
    case "UNCATEGORIZED":
      return "ACCURACY";
    default:
      return dimension;
  }
}

export function scoreColumn(
  of: Step["of"],
  column: Column,
  dimension: ColumnDimension,
  weights: Dimensional["weights"],
): Step {
  const feeding = (feeds = (fed: WeighedDimension): boolean => fed === dimension): Step[] =>
    column.decayed.filter(({ check }) => feeds(dimensionFedBy(check))).map(({ step }) => step);
  switch (dimension) {
    case "COMPLETENESS":
      return lessLosses(of, nullsOf(column) ?? feeding());
    case "COVERAGE":
      return lessLosses(of, [coverageOf(column)]);
    case "CONFORMITY":
    case "PRECISION":
      return lessLosses(of, feeding());
    case "ACCURACY":
      return lessLosses(
        of,
        feeding((fed) => fed === "ACCURACY" || weights[fed] > 0),
      );
    case "CONSISTENCY":
      return lessLosses(of, [...feeding(), ...driftOf(column)]);
  }
}

/** 100 × 0.6ᵃ for a troubled checks, which share the loss equally whatever they scored. */
export function scoreTrouble(of: Step["of"], decayed: readonly DecayedCheck[]): Step {
  if (!decayed.some(isScored)) return unscored(of, whyNoneOf(decayed));
  const steps = decayed.map((entry) =>
    entry.troubled || isScored(entry)
      ? leaf(entry.check, entry.troubled ? 0 : 100, entry.step.results)
      : entry.step,
  );
  const troubled = decayed.filter((entry) => entry.troubled).length;
  return shared(of, 100 * UNTROUBLED_SHARE ** troubled, equally(steps));
}

export function isScored({ step }: DecayedCheck): boolean {
  return step.value !== null;
}

export function whyNoneOf(decayed: readonly DecayedCheck[]): Unscored {
  return whyUnscored(equally(decayed.map(({ step }) => step)));
}

function lessLosses(of: Step["of"], steps: readonly Step[]): Step {
  if (steps.every(({ value }) => value === null)) return unscored(of, whyUnscored(equally(steps)));
  return shared(of, 100 - sum(steps, ({ value }) => 100 - (value ?? 100)), equally(steps));
}

function nullsOf({ subject, profile }: Column): Step[] | undefined {
  const nonNull = profile?.nonNull ?? null;
  return nonNull === null ? undefined : [leafAbout(subject, "Null values", nonNull)];
}

function coverageOf({ subject, decayed }: Column): Step {
  const checks = sum(decayed, ({ presence }) => presence);
  return leafAbout(subject, "Missing coverage", 100 * (1 - UNCOVERED_SHARE ** checks));
}

function driftOf({ subject, profile }: Column): Step[] {
  const [before, after] = profile?.last ?? [];
  return before && after ? [leafAbout(subject, "Drift", 100 - driftBetween(before, after))] : [];
}

function leafAbout(subject: Column["subject"], label: string, value: number): Step {
  const step = leaf(label, value);
  step.about = subject;
  return step;
}
