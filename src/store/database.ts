import { resolve } from "node:path";
import type { DataSource } from "typeorm";
import { InputError } from "../model/errors.js";
import { connect, type DatabaseLog, type SchemaOptions } from "./data-source.js";
import { startEngine } from "./embedded/engine.js";
import { lockFolder } from "./embedded/lock.js";
import { PostgresAddress } from "../postgres/address.js";
import { requireSchemaName } from "./schema.js";

type PostgresLocation = { url: string } & SchemaOptions;
export type DatabaseLocation = PostgresLocation | { dataDir: string } | { inMemory: true };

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
/** With one connection, every request waits behind a long write. */
const EMBEDDED_CONNECTION_WAIT = 300_000;

/** A command needs no word of an idle connection, and keeps its standard output for its result. */
const COMMAND_LOG: DatabaseLog = {
  fault: () => undefined,
  event: (message) => console.error(message),
  warning: (message) => console.error(`warning: ${message}`),
};

export function openDatabase(location: DatabaseLocation, log: DatabaseLog = COMMAND_LOG): Promise<Database> {
  if ("url" in location) return openPostgres(location, log);
  return openEmbedded("dataDir" in location ? location.dataDir : undefined, log);
}

async function openPostgres(location: PostgresLocation, log: DatabaseLog): Promise<Database> {
  const address = new PostgresAddress(location.url, "--database-url");
  if (location.schema !== undefined) requireSchemaName(location.schema);
  try {
    // The first connection settles whether the pool's are encrypted.
    const { client, config, warning } = await address.connect("assay");
    await client.end();
    if (warning) log.warning(warning);
    const opened = await connect({ ...config, max: POOL_SIZE }, log, location);
    return { ...opened, close: () => opened.dataSource.destroy() };
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const { message, code } = cause as NodeJS.ErrnoException;
    const fix =
      code === DUPLICATE_TABLE ? "; give Assay a database of its own, or a schema with --schema" : "";
    throw new Error(`Cannot use PostgreSQL at ${address.place}: ${message || code}${fix}`, { cause });
  }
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
