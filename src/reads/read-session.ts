import type { MaybePromise } from "../model/maybe-promise.js";
import type { RequestBudget } from "../loading/request-budget.js";
import type { DatabaseSnapshot } from "../loading/database-snapshot.js";
import { RequestLoaders } from "./request-loaders.js";

/** One request's access to the data. Its snapshot opens at the first use, so introspection never opens one. */
export class ReadSession {
  private loaders: RequestLoaders | undefined;
  private opening: Promise<RequestLoaders> | undefined;
  private awaited: Promise<RequestLoaders> | undefined;
  private closed = false;

  constructor(
    private readonly openSnapshot: () => Promise<DatabaseSnapshot>,
    readonly budget: RequestBudget,
  ) {}

  /** Once the snapshot is open, this adds no promise to what `read` gives. */
  use<Value>(read: (loaders: RequestLoaders) => MaybePromise<Value>): MaybePromise<Value> {
    if (this.closed) throw new Error("The request is over, so nothing more is read for it");
    if (this.loaders) return read(this.loaders);
    this.opening ??= this.openSnapshot().then((snapshot) => (this.loaders = new RequestLoaders(snapshot)));
    return (this.awaited ??= this.budget.waitFor(this.opening)).then(read);
  }

  async close(): Promise<void> {
    this.closed = true;
    // A snapshot that failed to open has told the resolvers so, and holds no connection.
    const loaders = await this.opening?.catch(() => undefined);
    await loaders?.snapshot.sql.end("ROLLBACK");
  }
}
