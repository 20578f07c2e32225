import { setImmediate } from "node:timers/promises";
import type { DataSource } from "typeorm";
import { required } from "../model/collections.js";
import { type CatalogIndex, loadCatalogIndex, SELECT_STATE, type State } from "./catalog-index.js";
import { enterSchema } from "./schema.js";
import { poolOf, rowsAlone, Sql } from "./sql.js";

export interface Transaction {
  sql: Sql;
  /** The database as the transaction found it. */
  catalogIndex: CatalogIndex;
}

// PostgreSQL overrates Assay's many small index probes, and would spend longer compiling them than running them.
const NO_JIT = "SET LOCAL jit = off";

/** Opens transactions. Whoever opens one ends it, through `sql.end`. */
export class Store {
  private newest: CatalogIndex | undefined;
  private nextState: Promise<State | undefined> | undefined;

  constructor(private readonly dataSource: DataSource) {}

  /** Sees one state of the data for as long as it is open, whatever is written meanwhile. */
  snapshot(secondsPerStatement = 0): Promise<Transaction> {
    return this.begin("REPEATABLE READ READ ONLY", [timeoutOf(secondsPerStatement), SELECT_STATE]);
  }

  /**
   * Like `snapshot`, but if nothing was written since the last one, the transaction begins only at its first
   * statement, which a read from the cache never sends. That statement fails if a write has come in between.
   */
  async tentativeSnapshot(secondsPerStatement = 0): Promise<Transaction> {
    const state = await this.currentState();
    const catalogIndex = this.newest;
    if (!catalogIndex || !isAt(catalogIndex, state)) return this.snapshot(secondsPerStatement);
    const sql = Sql.deferred(async () => {
      const opened = await this.snapshot(secondsPerStatement);
      if (isAt(opened.catalogIndex, catalogIndex)) return opened.sql;
      await opened.sql.end("ROLLBACK");
      throw new Error("A write overtook this read, which must start again");
    });
    return { sql, catalogIndex };
  }

  /** Waits for earlier writes, on any replica, and holds later ones back. */
  exclusive(): Promise<Transaction> {
    return this.begin("READ COMMITTED", [`${SELECT_STATE} FOR UPDATE`]);
  }

  /**
   * Like `exclusive`, for work that is always rolled back. Rehearsals first take turns at a lock of their own, so
   * whatever waits for a rehearsal's rows is a real write.
   */
  rehearsal(secondsPerStatement = 0): Promise<Transaction> {
    const turn = "SELECT pg_advisory_xact_lock('state'::regclass::oid::bigint)";
    return this.begin("READ COMMITTED", [timeoutOf(secondsPerStatement), turn, `${SELECT_STATE} FOR UPDATE`]);
  }

  /** A transaction for what no score depends on. It takes no revision, and neither waits for writes nor holds them back. */
  async aside<Value>(work: (sql: Sql) => Promise<Value>): Promise<Value> {
    const sql = await Sql.connect(this.dataSource);
    try {
      await sql.script(this.opening("READ COMMITTED"));
      const value = await work(sql);
      await sql.end("COMMIT");
      return value;
    } finally {
      await sql.end("ROLLBACK");
    }
  }

  get connections(): Record<"busy" | "idle" | "waiting", number> {
    const { totalCount, idleCount, waitingCount } = poolOf(this.dataSource);
    return { busy: totalCount - idleCount, idle: idleCount, waiting: waitingCount };
  }

  /** Requests that arrive together share one statement. None joins it once it is sent, so none misses a write. */
  private currentState(): Promise<State | undefined> {
    return (this.nextState ??= setImmediate().then(async () => {
      this.nextState = undefined;
      return (await rowsAlone<State>(this.dataSource, SELECT_STATE))[0];
    }));
  }

  private opening(isolation: string): string[] {
    return [`BEGIN ISOLATION LEVEL ${isolation}`, NO_JIT, ...enterSchema(this.dataSource)];
  }

  /** The last of the statements selects the state. */
  private async begin(isolation: string, statements: string[]): Promise<Transaction> {
    const sql = await Sql.connect(this.dataSource);
    try {
      const [state] = await sql.script<State>([...this.opening(isolation), ...statements]);
      return { sql, catalogIndex: await this.indexAt(sql, required(state, "the row of the state table")) };
    } catch (error) {
      await sql.end("ROLLBACK");
      throw error;
    }
  }

  private async indexAt(sql: Sql, state: State): Promise<CatalogIndex> {
    const known = this.newest;
    if (known && isAt(known, state)) return known;
    const catalogIndex = await loadCatalogIndex(sql, state, known);
    if (this.newest?.identity !== state.identity || this.newest.revision < state.revision) {
      this.newest = catalogIndex;
    }
    return catalogIndex;
  }
}

function timeoutOf(seconds: number): string {
  return `SET LOCAL statement_timeout = ${Math.ceil(seconds * 1000)}`;
}

function isAt({ identity, revision }: State, state: State | undefined): boolean {
  return identity === state?.identity && revision === state.revision;
}
