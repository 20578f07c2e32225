import { existsSync } from "node:fs";
import { InputError } from "../model/errors.js";
import type { Database } from "../store/database.js";
import { databaseLocation, type DatabaseOptions } from "./options.js";

/** For work that no server does on a command's behalf. It is refused while one holds the embedded database. */
export async function withDatabase<Value>(
  options: DatabaseOptions,
  work: (database: Database) => Promise<Value>,
): Promise<Value> {
  const { openDatabase } = await import("../store/database.js");
  const database = await openDatabase(databaseLocation(options));
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

/** A job that starts in the wrong folder must fail, and not succeed on a database that it has just created. */
export function requireExistingDatabase({ databaseUrl, dataDir }: DatabaseOptions): void {
  if (databaseUrl || existsSync(dataDir)) return;
  throw InputError.at(dataDir, "there is no database here; name one with --data-dir or --database-url");
}
