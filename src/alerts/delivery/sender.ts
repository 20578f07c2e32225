import { setMaxListeners } from "node:events";
import { type Clock, DAY, MINUTE } from "../../model/time.js";
import {
  channelsDue,
  leaseNext,
  type LeasedMessage,
  markDelivered,
  markFailed,
  markRefused,
} from "../../store/queries/outbox.js";
import type { Store } from "../../store/store.js";
import type { AlertPayload } from "../payload.js";
import type { Channels } from "./channels.js";
import { type Failure, TIMEOUT_MS } from "./post.js";

export interface AlertLog {
  fault(error: unknown): void;
  event(message: string, details?: object): void;
}

interface Parts {
  store: Store;
  channels: Channels;
  clock: Clock;
  log: AlertLog;
  attempts: Record<"delivered" | "failed", number>;
}

/** How long a message is reserved for one sender: longer than an attempt. If that sender dies, it is then retried. */
const LEASE_MS = TIMEOUT_MS + 5000;
const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 5 * MINUTE;
const JITTER = 0.2;
/** After a failure a channel is left alone this long, so that a dead one costs little however much waits for it. */
const REST_MS = 1000;
/** How long shutdown waits for the attempts under way. A message that is cut off may arrive twice. */
const GRACE_MS = 2000;

/** Empties the outbox, each channel on its own. It holds no connection to the database while it sends. */
export class AlertSender {
  private readonly rounds = new Map<string, Promise<void>>();
  private readonly restsUntil = new Map<string, number>();
  private readonly cutOff = new AbortController();
  private isStopping = false;

  constructor(private readonly parts: Parts) {
    // Each channel's attempt adds a listener to this signal.
    setMaxListeners(0, this.cutOff.signal);
  }

  /** Starts on each channel that has a message due, and does not wait for any. */
  async dispatch(): Promise<void> {
    const { store, clock, log } = this.parts;
    for (const channel of await store.aside((sql) => channelsDue(sql, clock()))) {
      if (this.rounds.has(channel) || clock() < (this.restsUntil.get(channel) ?? 0)) continue;
      const round = this.serve(channel)
        .catch((error: unknown) => log.fault(error))
        .finally(() => this.rounds.delete(channel));
      this.rounds.set(channel, round);
    }
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    const timer = setTimeout(() => this.cutOff.abort(), GRACE_MS);
    await Promise.all(this.rounds.values());
    clearTimeout(timer);
  }

  private async serve(channel: string): Promise<void> {
    const { store, channels, clock, attempts } = this.parts;
    while (!this.isStopping) {
      const leased = await store.aside((sql) =>
        leaseNext(sql, channel, { now: clock(), leaseEnd: clock() + LEASE_MS }),
      );
      if (!leased) return;
      const failure = await channels.send(channel, leased.notice as AlertPayload, this.cutOff.signal);
      attempts[failure ? "failed" : "delivered"]++;
      if (!failure) await store.aside((sql) => markDelivered(sql, leased, clock()));
      else if (failure.isFinal) await this.giveUp(channel, leased, failure);
      else return this.postpone(channel, leased, failure);
    }
  }

  private async giveUp(channel: string, leased: LeasedMessage, { error }: Failure): Promise<void> {
    const { store, log } = this.parts;
    log.event("Delivery refused", { channel, attempt: leased.attempts, error });
    await store.aside((sql) => markRefused(sql, leased, error));
  }

  private async postpone(
    channel: string,
    leased: LeasedMessage,
    { error, retryAfter }: Failure,
  ): Promise<void> {
    const { store, clock, log } = this.parts;
    const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** (leased.attempts - 1), LONGEST_BACKOFF_MS);
    const wait = Math.min(retryAfter ?? backoff * (1 - JITTER * Math.random()), DAY);
    const retry = { error, dueAt: Math.ceil(clock() + wait), holdsChannel: retryAfter !== undefined };
    this.restsUntil.set(channel, clock() + REST_MS);
    log.event("Delivery failed", { channel, attempt: leased.attempts, error });
    await store.aside((sql) => markFailed(sql, leased, retry));
  }
}
