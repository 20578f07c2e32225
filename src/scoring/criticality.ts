import type { CatalogAsOf } from "../model/catalog/catalog-as-of.js";
import { remember } from "../model/collections.js";
import type { Asset } from "../model/subjects.js";

const LEAST = 10;

/** By this many assets the formula gives exactly 100, so a long chain need not be walked to its end. */
const SATURATED = 200;

/** Many walks pass through the same asset, which may have thousands directly below it. */
const knownDownstream = new WeakMap<CatalogAsOf, Map<number, Asset[]>>();

/** How much an asset matters, from 0 to 100: as declared, or by how many assets are built from it and how often it is read. */
export function criticalityOf(catalog: CatalogAsOf, asset: Asset): number {
  if (asset.declaredCriticality !== null) return asset.declaredCriticality;
  const reach = countDownstream(catalog, asset) + 2 * Math.log10(1 + (asset.usage ?? 0));
  return Math.max(LEAST, 100 * (1 - 0.8 ** reach));
}

/** The higher it is, the more a fix would be worth. */
export function attentionOf(catalog: CatalogAsOf, asset: Asset, score: number): number {
  return criticalityOf(catalog, asset) * (100 - score);
}

function countDownstream(catalog: CatalogAsOf, asset: Asset): number {
  const known = remember(knownDownstream, catalog, () => new Map<number, Asset[]>());
  const found = new Map([[asset.no, asset]]);
  for (const reached of found.values()) {
    for (const next of remember(known, reached.no, () => catalog.downstreamOf(reached))) {
      found.set(next.no, next);
      if (found.size > SATURATED) return SATURATED;
    }
  }
  return found.size - 1;
}
