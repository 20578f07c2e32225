import type { ApolloServer } from "@apollo/server";
import { RequestContext } from "../graphql/context.js";
import { buildAssaySchema } from "../graphql/schema.js";
import { createGraphqlServer } from "../graphql/server.js";
import { Writer } from "../ingest/writer.js";
import type { Caller } from "../model/caller.js";
import { lazy } from "../model/collections.js";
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
  /** Receives each error that is hidden from the caller. */
  log: (error: unknown) => void;
}

/** The one place where the parts are wired together. */
export class Assay {
  readonly store: Store;
  readonly writer: Writer;
  readonly reader: Reader;
  /** Built when first used, which a command that only writes never does. */
  readonly graphql: () => Promise<ApolloServer<RequestContext>>;

  constructor(database: Database, { clock = Date.now, cacheSize = DEFAULT_CACHE_SIZE, log }: AssayOptions) {
    this.store = new Store(database.dataSource);
    this.writer = new Writer(this.store, clock);
    this.reader = new Reader(this.store, { clock, cacheSize });
    this.graphql = lazy(() => createGraphqlServer(buildAssaySchema(), log));
  }

  contextFor(caller: Caller, limits?: ReadLimits): RequestContext {
    return new RequestContext(this, caller, limits);
  }
}
