import { z } from "zod";
import { InputError } from "../model/errors.js";
import { name, wholeBetween } from "../model/input/fields.js";
import { problemsOf } from "../model/input/problems.js";
import { type Clock, type Instant, MINUTE } from "../model/time.js";
import { deleteHold, isAnyHoldLive, saveHold } from "../store/queries/alert-holds.js";
import type { Sql } from "../store/sql.js";
import type { Store } from "../store/store.js";

export const LONGEST_HOLD_SECONDS = 60;
/** Holds that are renewed or overlap must not silence alerts for good. */
const LONGEST_WAIT_MS = 5 * MINUTE;

const hold = z.object({ id: name, seconds: wholeBetween(0, LONGEST_HOLD_SECONDS) });

/** Lets the sender of several runs put off evaluation on every replica, so that only the end state alerts. */
export class AlertHolds {
  private waitingSince: Instant | undefined;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {}

  /** Starts or renews a hold. 0 seconds ends it. */
  async set(id: string, seconds: number): Promise<void> {
    const { error } = hold.safeParse({ id, seconds });
    if (error) throw new InputError(problemsOf(error));
    await this.store.aside((sql) => (seconds > 0 ? saveHold(sql, id, seconds * 1000) : deleteHold(sql, id)));
  }

  /** `sql` is the snapshot to be evaluated: one that has some of a sender's runs has its hold too. */
  async mustWait(sql: Sql): Promise<boolean> {
    const now = this.clock();
    const waits = (await isAnyHoldLive(sql)) && now - (this.waitingSince ??= now) < LONGEST_WAIT_MS;
    if (!waits) this.waitingSince = undefined;
    return waits;
  }
}
