import type { CatalogAsOf } from "../model/catalog/catalog-as-of.js";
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
import { compareKeys, type List, listOf, type Order } from "./lists/list.js";
import type { RequestLoaders } from "./request-loaders.js";

export type PlacedGap = Placed<WeighedGap> & { criticality: number };

const LARGEST_FIRST: Order<PlacedGap> = {
  name: "gaps",
  keyShape: ["float", "float", "string", "string"],
  keyOf: ({ points, criticality, subjectId, kind }) => [
    largestFirst(points),
    largestFirst(criticality),
    subjectId,
    kind,
  ],
};

/** Largest first, and among equals the more critical asset's. */
export function listGaps(
  loaders: RequestLoaders,
  score: Score,
  kinds?: readonly GapKind[] | null,
): MaybePromise<List<PlacedGap>> {
  const catalog = loaders.catalogAt(score.asOf);
  return andThen(loaders.confidences.gapsOf(score), (gaps) =>
    listOf(
      placed(
        catalog,
        gaps.filter(({ kind }) => kinds?.includes(kind) ?? true),
      ),
      LARGEST_FIRST,
    ),
  );
}

/** The one that `listGaps` would put first. */
export function largestGap(catalog: CatalogAsOf, gaps: WeighedGap[]): PlacedGap | undefined {
  const { keyOf } = LARGEST_FIRST;
  return placed(catalog, gaps).reduce<PlacedGap | undefined>(
    (first, gap) => (first && compareKeys(keyOf(first), keyOf(gap)) < 0 ? first : gap),
    undefined,
  );
}

function placed(catalog: CatalogAsOf, gaps: WeighedGap[]): PlacedGap[] {
  const criticalities = new Map<Asset, number>();
  return gaps.map((gap) => {
    const { subject } = gap;
    const { asset } = subjectPathOf(subject);
    return {
      ...gap,
      label: labelOfLeaf({ subject, aspect: null }, catalog.history),
      subjectId: subject.id,
      asset,
      criticality: remember(criticalities, asset, () => criticalityOf(catalog, asset)),
    };
  });
}
