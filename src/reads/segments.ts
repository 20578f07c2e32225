import type { Result } from "../model/facts.js";
import { fold } from "../model/ids.js";
import { andThen, type MaybePromise } from "../model/maybe-promise.js";
import { type Asset, type Attribute, isInForce } from "../model/subjects.js";
import type { Instant } from "../model/time.js";
import { scoreSegments, weighted } from "../scoring/models/weighted.js";
import { type Step, weightedMean } from "../scoring/step.js";
import { type Order, RANK_SHAPE, rankKey } from "./lists/list.js";
import type { RequestLoaders } from "./request-loaders.js";

export interface Segment {
  key: string;
  value: number | null;
  attributes: SegmentAttribute[];
}

export interface SegmentAttribute {
  /** Null for the checks on the asset as a whole. */
  attribute: Attribute | null;
  value: number | null;
  results: readonly Result[];
}

export const WORST_FIRST: Order<Segment> = {
  name: "segments",
  keyShape: RANK_SHAPE,
  keyOf: ({ key, value }) => rankKey(value, key),
};

/** The segments of one grouping, exactly as they enter the asset's WEIGHTED score. */
export function segmentsOf(
  loaders: RequestLoaders,
  asset: Asset,
  groupBy: string,
  asOf?: Instant,
): MaybePromise<Segment[]> {
  return andThen(loaders.assetSnapshots.at(asset.no, asOf ?? loaders.snapshot.now), (assetSnapshot) => {
    const checks = assetSnapshot.layout.checks.filter(
      (check) =>
        check.groupBy !== null &&
        fold(check.groupBy) === fold(groupBy) &&
        isInForce(check) &&
        weighted.roles.includes(check.role),
    );
    return scoreSegments(assetSnapshot, checks).map(segmentOf);
  });
}

function segmentOf({ of, value, inputs }: Step): Segment {
  const assetLevel = inputs.filter(({ step }) => attributeOf(step) === null);
  const columns = inputs.map(({ step }) => step).filter((step) => attributeOf(step) !== null);
  const attributes = [...columns, weightedMean("Asset checks", assetLevel)]
    .map((step) => ({ attribute: attributeOf(step), value: step.value, results: resultsBeneath(step) }))
    .filter(({ results }) => results.length > 0);
  return { key: typeof of === "string" ? of : of.id, value, attributes };
}

function attributeOf({ of }: Step): Attribute | null {
  return typeof of !== "string" && of.subjectKind === "ATTRIBUTE" ? of : null;
}

function resultsBeneath({ results, inputs }: Step): readonly Result[] {
  return results ?? inputs.flatMap(({ step }) => resultsBeneath(step));
}
