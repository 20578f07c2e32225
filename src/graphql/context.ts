import type { Channels } from "../alerts/delivery/channels.js";
import type { Writer } from "../ingest/writer.js";
import type { Caller } from "../model/caller.js";
import { Allowance, type ReadLimits } from "../rollup/allowance.js";
import type { Reader } from "../rollup/reader.js";
import type { Reading } from "../rollup/reading.js";

interface Services {
  reader: Reader;
  writer: Writer;
  channels: Channels;
}

/** What the resolvers of one request share. Apollo Server copies it for each operation, so it has no #private fields. */
export class RequestContext {
  private current: Reading | undefined;

  constructor(
    private readonly services: Services,
    readonly caller: Caller,
    private readonly limits?: ReadLimits,
  ) {}

  /** One state of the data, for the whole of a query or of one mutation's answer. */
  get reading(): Reading {
    return (this.current ??= this.services.reader.open(new Allowance(this.limits)));
  }

  get channels(): Channels {
    return this.services.channels;
  }

  /** Runs a query on a tentative reading. If it gives no answer, the query can run again on a sure one. */
  async tentatively<Answer>(attempt: () => Promise<Answer | undefined>): Promise<Answer | undefined> {
    const allowance = new Allowance(this.limits);
    this.current = this.services.reader.open(allowance, { tentative: true });
    const answer = await attempt();
    if (answer === undefined && allowance.startAgain()) {
      await this.close();
      this.current = this.services.reader.open(allowance);
    }
    return answer;
  }

  /** Closes the reading first: its snapshot would miss the write, and may hold the only connection. */
  async write<Answer>(work: (writer: Writer) => Promise<Answer>): Promise<Answer> {
    // The answer of an earlier mutation was cut short, and a new reading would forget that.
    if (this.reading.allowance.breach) throw this.reading.allowance.breach;
    await this.close();
    try {
      return await work(this.services.writer);
    } finally {
      this.current = undefined;
    }
  }

  /** The closed reading stays in place, so a resolver that outlives its request cannot open another. */
  async close(): Promise<void> {
    await this.reading.close();
  }
}
