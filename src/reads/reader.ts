import type { Clock } from "../model/time.js";
import { inSpan } from "../store/spans.js";
import type { Store } from "../store/store.js";
import { RequestBudget, type ReadLimits } from "../loading/request-budget.js";
import { type Caches, createCaches, noLookups } from "../loading/cache.js";
import { ReadSession } from "./read-session.js";
import { DatabaseSnapshot } from "../loading/database-snapshot.js";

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

  /** A tentative session is cheaper, but may fail if a write commits while it is open. The caller must then retry. */
  open(budget = new RequestBudget(), { tentative = false } = {}): ReadSession {
    return new ReadSession(async () => {
      const seconds = budget.limits?.requestTimeout;
      const transaction = await inSpan("assay.snapshot", {}, () =>
        this.store[tentative ? "tentativeSnapshot" : "snapshot"](seconds),
      );
      const caches = this.cachesOf(transaction.catalogIndex.identity);
      return new DatabaseSnapshot(transaction, this.options.clock(), caches, budget);
    }, budget);
  }

  /** Fails as a request would if the database cannot be read. */
  async probe(limits: ReadLimits): Promise<void> {
    const session = this.open(new RequestBudget(limits));
    try {
      await session.use(() => undefined);
    } finally {
      // Not awaited, since it waits for the database too.
      void session.close();
    }
  }

  private cachesOf(identity: string): Caches {
    if (this.shared?.identity !== identity) {
      this.shared = { identity, caches: createCaches(this.options.cacheSize, this.lookups) };
    }
    return this.shared.caches;
  }
}
