import { isAlive } from "../model/catalog/catalog-history.js";
import type { Clock, Instant } from "../model/time.js";
import type { Reader } from "../reads/reader.js";
import type { RequestLoaders } from "../reads/request-loaders.js";
import { type Cursor, readCursor, saveAlerts, takeTurn } from "../store/queries/alert-writes.js";
import { forgetArrivals } from "../store/queries/arrivals.js";
import { enqueue } from "../store/queries/outbox.js";
import type { Store } from "../store/store.js";
import { decide } from "./decide.js";
import { AlertHolds } from "./holds.js";
import { type Outcome, outcomeOf } from "./outcome.js";

interface Verdict {
  outcome: Outcome;
  /** Left out when there is nothing to store. */
  cursor?: Cursor;
  nextSweepAt: Instant;
}

const LEAST_SWEEP_GAP_MS = 10_000;
/** A sweep evaluates the rules though nothing was written. Sweeps take at most this share of the time. */
const SWEEP_SHARE = 1 / 50;

/** Evaluates the rules, and stores the alerts, their messages and the cursor: the revision and time last evaluated. */
export class Evaluator {
  readonly holds: AlertHolds;
  readonly events = { raised: 0, resolved: 0 };
  /** These two are as of the last evaluation. */
  hasRules = false;
  everHadRules = false;
  private nextSweepAt = -Infinity;

  constructor(
    private readonly store: Store,
    private readonly reader: Reader,
    private readonly clock: Clock,
  ) {
    this.holds = new AlertHolds(store, clock);
  }

  async catchUp(): Promise<void> {
    // If no rule was ever defined, an evaluation costs only this one statement.
    if (!this.everHadRules && !(await this.read((loaders) => this.noteRules(loaders), { tentative: true })))
      return;
    await this.advance().catch((error: unknown) => this.advanceEachRule(error));
  }

  /**
   * Rules share their loads, so one that fails takes the rest with it. Each is then judged on its own. The cursor
   * keeps its revision meanwhile, so that the failing rule misses nothing once it works again.
   */
  private async advanceEachRule(cause: unknown): Promise<never> {
    const failing: string[] = [];
    for (const { no, id } of await this.read(({ catalog }) => catalog.history.alertRules())) {
      await this.advance(no).catch(() => failing.push(id));
    }
    if (failing.length === 0) throw cause;
    throw new Error(`These alert rules cannot be evaluated: ${failing.join(", ")}`, { cause });
  }

  private async advance(onlyRule?: number): Promise<void> {
    for (;;) {
      const verdict = await this.read((loaders) => this.assess(loaders, onlyRule));
      if (!verdict) return;
      // If another replica saved first, it may have seen older data, so evaluate again.
      if (verdict.cursor && !(await this.save(verdict.outcome, verdict.cursor))) continue;
      this.nextSweepAt = verdict.nextSweepAt;
      return;
    }
  }

  /** The session is closed before anything is written, since it may hold the only connection. */
  private async read<Value>(
    work: (loaders: RequestLoaders) => Value | Promise<Value>,
    mode = {},
  ): Promise<Value> {
    const session = this.reader.open(undefined, mode);
    try {
      return await session.use(work);
    } finally {
      await session.close();
    }
  }

  private noteRules({ catalog }: RequestLoaders): boolean {
    const rules = catalog.history.alertRules();
    this.hasRules = rules.some(isAlive);
    return (this.everHadRules = rules.length > 0);
  }

  private async assess(loaders: RequestLoaders, onlyRule: number | undefined): Promise<Verdict | undefined> {
    if (!this.noteRules(loaders)) return undefined;
    const { sql, now, catalogIndex } = loaders.snapshot;
    // One rule is judged alone only to finish an evaluation that was already let through.
    if (onlyRule === undefined && (await this.holds.mustWait(sql))) return undefined;
    const cursor = await readCursor(sql);
    // Skipped if this replica's clock is behind the last evaluation, since it would undo that one's alerts.
    if (catalogIndex.revision === cursor.revision && now < cursor.at) return undefined;

    const isSweep = now >= this.nextSweepAt;
    const start = performance.now();
    const decisions = await decide(loaders, cursor, { isSweep, onlyRule });
    const gap = Math.max(LEAST_SWEEP_GAP_MS, (performance.now() - start) / SWEEP_SHARE);
    const isWhole = onlyRule === undefined;
    const revision = isWhole ? catalogIndex.revision : cursor.revision;
    const isNews = revision > cursor.revision || decisions.length > 0;
    return {
      outcome: outcomeOf(decisions, now),
      cursor: isNews ? { turn: cursor.turn + 1, revision, at: now } : undefined,
      nextSweepAt: isWhole && isSweep ? now + gap : this.nextSweepAt,
    };
  }

  private async save(outcome: Outcome, cursor: Cursor): Promise<boolean> {
    const isSaved = await this.store.aside(async (sql) => {
      if (!(await takeTurn(sql, cursor))) return false;
      await saveAlerts(sql, outcome, cursor.at);
      await enqueue(sql, outcome.deliveries, this.clock());
      await forgetArrivals(sql, cursor.revision);
      return true;
    });
    if (isSaved) {
      this.events.raised += outcome.added.filter(({ muted }) => !muted).length;
      this.events.resolved += outcome.ended.filter(({ muted }) => !muted).length;
    }
    return isSaved;
  }
}
