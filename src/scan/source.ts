import type { FileCheck } from "./checks-schema.js";
import type { Table } from "./tables.js";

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

/** Ends the message of a statement that row security would have kept from some rows. */
export const HIDDEN_ROWS =
  "scan as a role with BYPASSRLS (a view reads as its owner), or set visibleRowsOnly: true on the asset to judge only the visible rows";

export interface SourceOptions {
  from: string;
  /** In seconds, for each statement. */
  timeout: number;
  /** Takes over Ctrl-C while the source is open, for an engine whose queries would outlive the process. */
  interruption?: () => AbortSignal;
}

export type Row = (string | null)[];

export interface Session {
  /** Begins each asset's id, and names the datastore. */
  database: string;
  /** For a table that is named without one. Empty where there are no schemas. */
  schema: string;
}

export interface SnapshotOptions {
  /** Without it, a statement from which PostgreSQL's row security could hide rows fails. */
  visibleRowsOnly?: boolean;
}

/** A connection to what is scanned. Nothing that is run through it changes the data. */
export interface Source {
  /** Every other method is called inside one. Where the engine can, all its statements see the same rows. */
  snapshot<Value>(work: () => Promise<Value>, options?: SnapshotOptions): Promise<Value>;
  /** A `CheckError` is the statement's fault. Any other error, such as a lost connection, ends the scan. */
  rows(statement: string): Promise<Row[]>;
  session(): Promise<Session>;
  /** Throws a `CheckError` if there is none, or if it cannot be scanned. */
  findTable(written: string): Promise<Table>;
  /** The tables that checks can be suggested for. */
  schemas(): Promise<{ schema: string; names: string[] }[]>;
  /** The checks that the table's own definition states. */
  declaredChecks(table: Table): Promise<FileCheck[]>;
  /** The statement as someone could run it outside this connection, where that differs. */
  standalone?(statement: string): string;
  close(): Promise<void>;
}
