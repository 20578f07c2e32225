import { resolve } from "node:path";
import type { DataSource } from "typeorm";
import { placeOf } from "../model/postgres-url.js";
import { connect, type DatabaseLog } from "./data-source.js";
import { startEngine } from "./embedded/engine.js";
import { lockFolder } from "./embedded/lock.js";

export type DatabaseLocation = { url: string } | { dataDir: string } | { inMemory: true };

export interface Database {
  dataSource: DataSource;
  /** The migrations that opening it ran. */
  migrated: string[];
  /** Lets other commands find the server that holds an embedded database. */
  announce?(url: string): void;
  close(): Promise<void>;
}

const DUPLICATE_TABLE = "42P07";
const POOL_SIZE = 10;
const CONNECTION_WAIT = 10_000;
/** With one connection, every request waits behind a long write. */
const EMBEDDED_CONNECTION_WAIT = 300_000;

/** A command needs no word of an idle connection, and keeps its standard output for its result. */
const COMMAND_LOG: DatabaseLog = { fault: () => undefined, event: (message) => console.error(message) };

export function openDatabase(location: DatabaseLocation, log: DatabaseLog = COMMAND_LOG): Promise<Database> {
  if ("url" in location) return openPostgres(location.url, log);
  return openEmbedded("dataDir" in location ? location.dataDir : undefined, log);
}

async function openPostgres(connectionString: string, log: DatabaseLog): Promise<Database> {
  const place = placeOf(connectionString, "--database-url");
  const pool = {
    connectionString,
    max: POOL_SIZE,
    connectionTimeoutMillis: CONNECTION_WAIT,
    keepAlive: true,
  };
  const opened = await connect(pool, log).catch((cause: NodeJS.ErrnoException) => {
    const fix = cause.code === DUPLICATE_TABLE ? "; give Assay a database or a schema of its own" : "";
    throw new Error(`Cannot use PostgreSQL at ${place}: ${cause.message || cause.code}${fix}`, { cause });
  });
  return { ...opened, close: () => opened.dataSource.destroy() };
}

/** With no folder it lives in memory, and leaves nothing behind however the process ends. */
async function openEmbedded(dataDir: string | undefined, log: DatabaseLog): Promise<Database> {
  const closers: (() => unknown)[] = [];
  const close = async (): Promise<void> => {
    try {
      await closers.pop()?.();
    } finally {
      if (closers.length > 0) await close();
    }
  };
  try {
    const lock = dataDir === undefined ? undefined : await lockFolder(dataDir);
    if (lock) closers.push(lock.release);
    const engine = await startEngine(dataDir === undefined ? undefined : resolve(dataDir, "postgres"));
    closers.push(engine.stop);
    const opened = await connect(
      {
        stream: engine.socket,
        user: "postgres",
        database: "postgres",
        ssl: false,
        max: 1,
        idleTimeoutMillis: 0,
        connectionTimeoutMillis: EMBEDDED_CONNECTION_WAIT,
      },
      log,
    );
    closers.push(() => opened.dataSource.destroy());
    return { ...opened, announce: lock?.announce, close };
  } catch (error) {
    await close();
    throw error;
  }
}
