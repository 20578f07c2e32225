import { RequestContext } from "../graphql/context.js";
import { Writer } from "../ingest/writer.js";
import type { Caller } from "../model/caller.js";
import type { Clock } from "../model/time.js";
import type { ReadLimits } from "../rollup/allowance.js";
import { Reader } from "../rollup/reader.js";
import type { Database } from "../store/database.js";
import { Store } from "../store/store.js";

export const DEFAULT_CACHE_SIZE = 256;

export interface AssayOptions {
  clock?: Clock;
  /** In megabytes; 0 switches the cache off. */
  cacheSize?: number;
}

/** The one place where the parts are wired together. */
export class Assay {
  readonly store: Store;
  readonly writer: Writer;
  readonly reader: Reader;

  constructor(database: Database, { clock = Date.now, cacheSize = DEFAULT_CACHE_SIZE }: AssayOptions = {}) {
    this.store = new Store(database.dataSource);
    this.writer = new Writer(this.store, clock);
    this.reader = new Reader(this.store, { clock, cacheSize });
  }

  contextFor(caller: Caller, limits?: ReadLimits): RequestContext {
    return new RequestContext(this, caller, limits);
  }
}
