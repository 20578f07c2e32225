import pg from "pg";
import { PostgresAddress } from "../postgres/address.js";

const QUERY_CANCELED = "57014";

/** What makes one check an ERROR and leaves the others be. */
export class CheckError extends Error {
  override readonly name = "CheckError";

  constructor(
    message: string,
    readonly timedOut = false,
  ) {
    super(message);
  }
}

/** Gives a `CheckError` as a value. */
export async function attempt<Value>(work: () => Value | Promise<Value>): Promise<Value | CheckError> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof CheckError) return error;
    throw error;
  }
}

export interface SourceOptions {
  from: string;
  /** In seconds, for each statement. */
  timeout: number;
}

export type Row = (string | null)[];

/** The scanned database. Nothing that is run through it is ever committed. */
export class Source {
  private constructor(
    private readonly client: pg.Client,
    private readonly place: string,
    private readonly timeout: number,
  ) {}

  static async use<Value>(
    { from, timeout }: SourceOptions,
    work: (source: Source) => Promise<Value>,
    warn?: (message: string) => void,
  ): Promise<Value> {
    const address = new PostgresAddress(from, "--from");
    const { client, warning } = await address.connect("assay scan").catch(({ message }: Error) => {
      throw new Error(`Cannot scan PostgreSQL at ${address.place}: ${message}`);
    });
    if (warning) warn?.(warning);
    try {
      return await work(new Source(client, address.place, timeout));
    } finally {
      await client.end();
    }
  }

  /** All statements of `work` see the same rows. */
  async snapshot<Value>(work: () => Promise<Value>): Promise<Value> {
    // Compiling a statement of hundreds of counts takes longer than running it.
    await this.control(`
      BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY;
      SET LOCAL statement_timeout = ${this.timeout * 1000};
      SET LOCAL jit = off;
      SET LOCAL DateStyle = ISO;
      SAVEPOINT untouched`);
    const value = await work();
    await this.control("ROLLBACK");
    return value;
  }

  rows(text: string): Promise<Row[]> {
    return this.read({ text, rowMode: "array" });
  }

  records<Shape>(text: string, values: unknown[] = []): Promise<Shape[]> {
    return this.read({ text, values });
  }

  private async read<Shape>(query: pg.QueryConfig | pg.QueryArrayConfig): Promise<Shape[]> {
    // The extended protocol refuses a text of several statements.
    const single = { ...query, queryMode: "extended" };
    try {
      return (await this.client.query(single)).rows as Shape[];
    } catch (error) {
      if (!(error instanceof pg.DatabaseError)) throw this.lost(error);
      const timedOut = error.code === QUERY_CANCELED;
      throw new CheckError(
        error.message + (timedOut ? `; --timeout is ${this.timeout} seconds` : ""),
        timedOut,
      );
    } finally {
      // Also after success, so that no statement leaves a setting to the next.
      await this.control("ROLLBACK TO untouched");
    }
  }

  private async control(statements: string): Promise<void> {
    await this.client.query(statements).catch((error: unknown) => {
      throw this.lost(error);
    });
  }

  private lost(cause: unknown): Error {
    return new Error(`Lost the connection to PostgreSQL at ${this.place}; nothing was stored`, { cause });
  }
}
