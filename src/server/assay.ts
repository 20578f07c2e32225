import type { ApolloServer } from "@apollo/server";
import { RequestContext } from "../graphql/context.js";
import { createGraphqlServer } from "../graphql/server.js";
import { Writer } from "../ingest/writer.js";
import { lazy } from "../model/collections.js";
import type { Clock } from "../model/time.js";
import { Reader } from "../rollup/reader.js";
import type { Database } from "../store/database.js";
import { Store } from "../store/store.js";

export const DEFAULT_CACHE_SIZE = 256;

export interface AssayOptions {
  clock?: Clock;
  /** In megabytes; 0 switches the cache off. */
  cacheSize?: number;
  /** Receives each error that is hidden from the caller. */
  log: (error: unknown) => void;
}

/** The one place where the parts are wired together. */
export class Assay {
  readonly writer: Writer;
  readonly reader: Reader;
  /** Built when first used, which a command that only writes never does. */
  readonly graphql: () => Promise<ApolloServer<RequestContext>>;

  constructor(database: Database, { clock = Date.now, cacheSize = DEFAULT_CACHE_SIZE, log }: AssayOptions) {
    const store = new Store(database.dataSource);
    this.writer = new Writer(store, clock);
    this.reader = new Reader(store, { clock, cacheSize });
    this.graphql = lazy(() => createGraphqlServer({ log }));
  }

  contextFor(caller?: string): RequestContext {
    return new RequestContext(this, caller);
  }
}
