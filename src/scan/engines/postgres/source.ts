import pg from "pg";
import { PostgresAddress } from "../../../postgres/address.js";
import type { FileCheck } from "../../checks-schema.js";
import {
  CheckError,
  HIDDEN_ROWS,
  type Row,
  type Session,
  type SnapshotOptions,
  type Source,
  type SourceOptions,
} from "../../source.js";
import type { Table } from "../../tables.js";
import { declaredChecks } from "./constraints.js";
import { findTable, SCHEMAS } from "./tables.js";

const QUERY_CANCELED = "57014";
/** Its error has the code of any missing privilege, and a message that may be translated. */
const ROW_SECURITY_ROUTINE = "check_enable_rls";

/** The scanned database. Nothing that is run through it is ever committed. */
export class PostgresSource implements Source {
  private constructor(
    private readonly client: pg.Client,
    private readonly place: string,
    private readonly timeout: number,
  ) {}

  static async open(
    { from, timeout }: SourceOptions,
    warn?: (message: string) => void,
  ): Promise<PostgresSource> {
    const address = new PostgresAddress(from, "--from");
    const { client, warning } = await address.connect("assay scan").catch(({ message }: Error) => {
      throw new Error(`Cannot scan PostgreSQL at ${address.place}: ${message}`);
    });
    if (warning) warn?.(warning);
    return new PostgresSource(client, address.place, timeout);
  }

  close(): Promise<void> {
    return this.client.end();
  }

  async session(): Promise<Session> {
    const [[database, schema] = []] = await this.rows("SELECT current_database(), current_schema()");
    return { database: database ?? "", schema: schema ?? "public" };
  }

  findTable(written: string): Promise<Table> {
    return findTable(this, written);
  }

  schemas(): Promise<{ schema: string; names: string[] }[]> {
    return this.records(SCHEMAS);
  }

  declaredChecks(table: Table): Promise<FileCheck[]> {
    return declaredChecks(this, table);
  }

  /** All statements of `work` see the same rows. */
  async snapshot<Value>(
    work: () => Promise<Value>,
    { visibleRowsOnly }: SnapshotOptions = {},
  ): Promise<Value> {
    // Compiling a statement of hundreds of counts takes longer than running it.
    // Turning row_security off lifts no policy: a statement that one applies to fails, at any depth of views.
    await this.control(`
      BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY;
      SET LOCAL statement_timeout = ${this.timeout * 1000};
      SET LOCAL jit = off;
      SET LOCAL row_security = ${visibleRowsOnly ? "on" : "off"};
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
      if (error.routine === ROW_SECURITY_ROUTINE) throw new CheckError(`${error.message}; ${HIDDEN_ROWS}`);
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
