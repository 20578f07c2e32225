import type pg from "pg";
import type { DataSource } from "typeorm";
import { required } from "../model/collections.js";
import { type Directory, loadDirectory, SELECT_STATE, type State } from "./directory.js";
import { Sql } from "./sql.js";

export interface Transaction {
  sql: Sql;
  /** The database as the transaction found it. */
  directory: Directory;
}

// PostgreSQL overrates Assay's many small index probes, and would spend longer compiling them than running them.
const NO_JIT = "SET LOCAL jit = off";

/** Opens transactions. Whoever opens one ends it, through `sql.end`. */
export class Store {
  private newest: Directory | undefined;

  constructor(private readonly dataSource: DataSource) {}

  /** Sees one state of the data for as long as it is open, whatever is written meanwhile. */
  snapshot(secondsPerStatement = 0): Promise<Transaction> {
    const timeout = `SET LOCAL statement_timeout = ${Math.ceil(secondsPerStatement * 1000)}`;
    return this.begin(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${timeout}`, SELECT_STATE);
  }

  /** Waits for earlier writes, on any replica, and holds later ones back. */
  exclusive(): Promise<Transaction> {
    return this.begin("BEGIN ISOLATION LEVEL READ COMMITTED", `${SELECT_STATE} FOR UPDATE`);
  }

  get connections(): Record<"busy" | "idle" | "waiting", number> {
    const { totalCount, idleCount, waitingCount } = (this.dataSource.driver as unknown as { master: pg.Pool })
      .master;
    return { busy: totalCount - idleCount, idle: idleCount, waiting: waitingCount };
  }

  private async begin(begin: string, selectState: string): Promise<Transaction> {
    const sql = await Sql.connect(this.dataSource);
    try {
      const [state] = await sql.script<State>([begin, NO_JIT, selectState]);
      return { sql, directory: await this.directoryAt(sql, required(state, "the row of the state table")) };
    } catch (error) {
      await sql.end("ROLLBACK");
      throw error;
    }
  }

  private async directoryAt(sql: Sql, state: State): Promise<Directory> {
    const known = this.newest;
    if (known?.identity === state.identity && known.revision === state.revision) return known;
    const directory = await loadDirectory(sql, state, known);
    if (this.newest?.identity !== state.identity || this.newest.revision < state.revision) {
      this.newest = directory;
    }
    return directory;
  }
}
