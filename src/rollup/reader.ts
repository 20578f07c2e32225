import type { Clock } from "../model/time.js";
import type { Store } from "../store/store.js";
import { Allowance, type ReadLimits } from "./allowance.js";
import { type Caches, createCaches, noLookups } from "./cache.js";
import { Reading } from "./reading.js";
import { Snapshot } from "./snapshot.js";

interface ReaderOptions {
  clock: Clock;
  /** In megabytes; 0 switches the cache off. */
  cacheSize: number;
}

/** The one read path. It holds what requests share. */
export class Reader {
  readonly lookups = noLookups();
  private shared: { identity: string; caches: Caches } | undefined;

  constructor(
    private readonly store: Store,
    private readonly options: ReaderOptions,
  ) {}

  /** A tentative reading is cheaper, but may fail for no better reason than a write that came during it. */
  open(allowance = new Allowance(), { tentative = false } = {}): Reading {
    return new Reading(async () => {
      const seconds = allowance.limits?.requestTimeout;
      const transaction = await this.store[tentative ? "tentativeSnapshot" : "snapshot"](seconds);
      const caches = this.cachesOf(transaction.directory.identity);
      return new Snapshot(transaction, this.options.clock(), caches, allowance);
    }, allowance);
  }

  /** Fails as a request would if the database cannot be read. */
  async probe(limits: ReadLimits): Promise<void> {
    const reading = this.open(new Allowance(limits));
    try {
      await reading.use(() => undefined);
    } finally {
      // Not awaited, since it waits for the database too.
      void reading.close();
    }
  }

  private cachesOf(identity: string): Caches {
    if (this.shared?.identity !== identity) {
      this.shared = { identity, caches: createCaches(this.options.cacheSize, this.lookups) };
    }
    return this.shared.caches;
  }
}
