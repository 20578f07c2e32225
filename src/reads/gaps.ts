import { remember } from "../model/collections.js";
import { andThen, type MaybePromise } from "../model/maybe-promise.js";
import { type Asset, subjectPathOf } from "../model/subjects.js";
import type { Score } from "../rollup/score-loader.js";
import type { WeighedGap } from "../scoring/confidence/confidence.js";
import type { GapKind } from "../scoring/confidence/gaps.js";
import { criticalityOf } from "../scoring/criticality.js";
import { labelOfLeaf } from "../scoring/explain/labels.js";
import { largestFirst } from "../scoring/explain/parts.js";
import type { Placed } from "./explanations.js";
import { type List, listOf } from "./lists/list.js";
import type { RequestLoaders } from "./request-loaders.js";

export type PlacedGap = Placed<WeighedGap> & { criticality: number };

/** Largest first, and among equals the more critical asset's. */
export function listGaps(
  loaders: RequestLoaders,
  score: Score,
  kinds?: readonly GapKind[] | null,
): MaybePromise<List<PlacedGap>> {
  const catalog = loaders.catalogAt(score.asOf);
  const criticalities = new Map<Asset, number>();
  const place = (gap: WeighedGap): PlacedGap => {
    const { subject } = gap;
    const { asset } = subjectPathOf(subject);
    return {
      ...gap,
      label: labelOfLeaf({ subject, aspect: null }, catalog.history),
      subjectId: subject.id,
      asset,
      criticality: remember(criticalities, asset, () => criticalityOf(catalog, asset)),
    };
  };
  return andThen(loaders.confidences.gapsOf(score), (gaps) =>
    listOf(gaps.filter(({ kind }) => kinds?.includes(kind) ?? true).map(place), {
      name: "gaps",
      keyShape: ["float", "float", "string", "string"],
      keyOf: ({ points, criticality, subjectId, kind }) => [
        largestFirst(points),
        largestFirst(criticality),
        subjectId,
        kind,
      ],
    }),
  );
}
