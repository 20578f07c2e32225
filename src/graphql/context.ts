import type { Channels } from "../alerts/delivery/channels.js";
import type { AlertHolds } from "../alerts/holds.js";
import type { Differ } from "../diff/differ.js";
import type { QualityDiff } from "../diff/quality-diff.js";
import type { Writer } from "../ingest/writer.js";
import type { Caller } from "../model/caller.js";
import type { ScoreModel } from "../model/vocabulary.js";
import { RequestBudget, type ReadLimits } from "../loading/request-budget.js";
import type { Reader } from "../reads/reader.js";
import type { ReadSession } from "../reads/read-session.js";

interface Services {
  reader: Reader;
  writer: Writer;
  differ: Differ;
  channels: Channels;
  alerting: { holds: AlertHolds };
}

/** What the resolvers of one request share. Apollo Server copies it for each operation, so it has no #private fields. */
export class RequestContext {
  private current: ReadSession | undefined;
  private diffed: Promise<QualityDiff> | undefined;
  private ended = false;

  constructor(
    private readonly services: Services,
    readonly caller: Caller,
    private readonly limits?: ReadLimits,
  ) {}

  /** One state of the data, for the whole of a query or of one mutation's answer. */
  get session(): ReadSession {
    return (this.current ??= this.services.reader.open(new RequestBudget(this.limits)));
  }

  get channels(): Channels {
    return this.services.channels;
  }

  get alertHolds(): AlertHolds {
    return this.services.alerting.holds;
  }

  /**
   * Runs a query on a tentative session (see `Reader.open`). If that gives no answer, it can run again on a
   * normal one.
   */
  async tentatively<Answer>(attempt: () => Promise<Answer | undefined>): Promise<Answer | undefined> {
    const budget = new RequestBudget(this.limits);
    this.current = this.services.reader.open(budget, { tentative: true });
    const answer = await attempt();
    if (answer === undefined && budget.startAgain()) {
      await this.close();
      this.current = this.services.reader.open(budget);
    }
    return answer;
  }

  /** Closes the session first: its snapshot would miss the write, and may hold the only connection. */
  async write<Answer>(work: (writer: Writer) => Promise<Answer>): Promise<Answer> {
    // An earlier mutation's answer exceeded a request limit, which a new session would forget.
    if (this.session.budget.breach) throw this.session.budget.breach;
    if (this.ended) throw new Error("The request is over, so nothing more is written for it");
    await this.close();
    try {
      return await work(this.services.writer);
    } finally {
      if (!this.ended) this.current = undefined;
    }
  }

  /** A request has one diff, which is not worked out again when a tentative query is. */
  diff(runs: readonly unknown[], model: ScoreModel | null): Promise<QualityDiff> {
    return (this.diffed ??= this.services.differ.diff(runs, model, this.session.budget));
  }

  /** The closed session stays in place, so a resolver that outlives its request cannot open another. */
  async close(): Promise<void> {
    await this.session.close();
  }

  /** Closes it for good, even in the middle of a write, whose answer would otherwise open a new session. */
  async end(): Promise<void> {
    this.ended = true;
    await this.close();
  }
}
