import type { Clock } from "../model/time.js";
import type { Store } from "../store/store.js";
import { type Caches, createCaches } from "./cache.js";
import { Reading } from "./reading.js";
import { Snapshot } from "./snapshot.js";

export interface ReaderOptions {
  clock: Clock;
  /** In megabytes; 0 switches the cache off. */
  cacheSize: number;
}

/** The one read path. It holds what requests share. */
export class Reader {
  private shared: { identity: string; caches: Caches } | undefined;

  constructor(
    private readonly store: Store,
    private readonly options: ReaderOptions,
  ) {}

  open(): Reading {
    return new Reading(async () => {
      const transaction = await this.store.snapshot();
      return new Snapshot(transaction, this.options.clock(), this.cachesOf(transaction.directory.identity));
    });
  }

  private cachesOf(identity: string): Caches {
    if (this.shared?.identity !== identity) {
      this.shared = { identity, caches: createCaches(this.options.cacheSize) };
    }
    return this.shared.caches;
  }
}
