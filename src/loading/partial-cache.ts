import type { Instant } from "../model/time.js";
import { type Cache, type TimeBound, holdsAt } from "./cache.js";

type Items = Map<number, TimeBound<unknown> & { revision: number }>;

const BYTES_OF_AN_ITEM = 300;

/**
 * One partial of every asset, such as each one's WEIGHTED score now. It is one entry of the cache, so a roll-up
 * over thousands of assets makes one key. An item counts only for the revision of the asset that it was made from.
 */
export class PartialCache {
  private readonly items: Items;

  constructor(
    private readonly cache: Cache,
    private readonly key: string,
    private readonly revisions: readonly number[],
  ) {
    this.items = cache.container(key, (): Items => new Map());
  }

  /** The caller knows from the key what type the value has. */
  get<Value>(assetNo: number, at: Instant): TimeBound<Value> | undefined {
    const item = this.items.get(assetNo);
    const holds = item !== undefined && item.revision === this.revisions[assetNo] && holdsAt(item, at);
    return this.cache.counted(holds ? (item as TimeBound<Value>) : undefined);
  }

  set(assetNo: number, { value, from, until }: TimeBound<unknown>): void {
    this.items.set(assetNo, { value, from, until, revision: this.revisions[assetNo] ?? 0 });
    // Only a list varies much in size, and those of one cache are alike.
    const bytes = BYTES_OF_AN_ITEM + (Array.isArray(value) ? 2 * JSON.stringify(value).length : 0);
    this.cache.resize(this.key, this.items, this.items.size * bytes);
  }
}
