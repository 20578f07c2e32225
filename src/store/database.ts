import { join, resolve } from "node:path";
import type { DataSource } from "typeorm";
import { InputError } from "../model/errors.js";
import { connect } from "./data-source.js";
import { startEngine } from "./embedded/engine.js";
import { takeLock } from "./embedded/lock.js";
import { startUpkeep } from "./embedded/upkeep.js";

export type DatabaseLocation = { url: string } | { dataDir: string };

export interface Database {
  dataSource: DataSource;
  /** The migrations that opening it ran. */
  migrated: string[];
  /** Lets other commands find the server that holds an embedded database. */
  announce?(url: string): void;
  close(): Promise<void>;
}

const POOL_SIZE = 10;
const CONNECTION_WAIT = 10_000;
/** With one connection, every request waits behind a long write. */
const EMBEDDED_CONNECTION_WAIT = 300_000;

export function openDatabase(location: DatabaseLocation): Promise<Database> {
  return "url" in location ? openPostgres(location.url) : openEmbedded(location.dataDir);
}

async function openPostgres(connectionString: string): Promise<Database> {
  if (!/^postgres(ql)?:\/\//.test(connectionString)) {
    throw InputError.at("--database-url", "must look like postgres://user:password@host:5432/database");
  }
  const opened = await connect({
    connectionString,
    max: POOL_SIZE,
    connectionTimeoutMillis: CONNECTION_WAIT,
  });
  return { ...opened, close: () => opened.dataSource.destroy() };
}

async function openEmbedded(dataDir: string): Promise<Database> {
  const closers: (() => unknown)[] = [];
  const close = async (): Promise<void> => {
    try {
      await closers.pop()?.();
    } finally {
      if (closers.length > 0) await close();
    }
  };
  try {
    const lock = await takeLock(dataDir);
    closers.push(lock.release);
    const engine = await startEngine(resolve(join(dataDir, "pgdata")));
    closers.push(engine.stop);
    const opened = await connect({
      stream: engine.socket,
      user: "postgres",
      database: "postgres",
      ssl: false,
      max: 1,
      idleTimeoutMillis: 0,
      connectionTimeoutMillis: EMBEDDED_CONNECTION_WAIT,
    });
    closers.push(() => opened.dataSource.destroy());
    closers.push((await startUpkeep(opened.dataSource)).stop);
    return { ...opened, announce: lock.announce, close };
  } catch (error) {
    await close();
    throw error;
  }
}
