import type { MaybePromise } from "../model/maybe-promise.js";
import type { Allowance } from "./allowance.js";
import type { Snapshot } from "./snapshot.js";
import { View } from "./view.js";

/** One request's access to the data. Its snapshot opens at the first use, so introspection never opens one. */
export class Reading {
  private view: View | undefined;
  private opening: Promise<View> | undefined;
  private awaited: Promise<View> | undefined;
  private closed = false;

  constructor(
    private readonly openSnapshot: () => Promise<Snapshot>,
    readonly allowance: Allowance,
  ) {}

  /** Once the snapshot is open, this adds no promise to what `read` gives. */
  use<Value>(read: (view: View) => MaybePromise<Value>): MaybePromise<Value> {
    if (this.closed) throw new Error("The request is over, so nothing more is read for it");
    if (this.view) return read(this.view);
    this.opening ??= this.openSnapshot().then((snapshot) => (this.view = new View(snapshot)));
    return (this.awaited ??= this.allowance.waitFor(this.opening)).then(read);
  }

  async close(): Promise<void> {
    this.closed = true;
    // A snapshot that failed to open has told the resolvers so, and holds no connection.
    const view = await this.opening?.catch(() => undefined);
    await view?.snapshot.sql.end("ROLLBACK");
  }
}
