import { Assay, type AssayOptions } from "../server/assay.js";
import { startHttp } from "../server/http.js";
import { errorLog } from "../server/log.js";
import { type DatabaseLocation, openDatabase } from "../store/database.js";
import type { ListenOptions } from "./options.js";
import type { Terminal } from "./terminal.js";

export interface ServeOptions extends ListenOptions, Omit<AssayOptions, "log"> {
  location: DatabaseLocation;
  /** Runs before the first request is taken. */
  prepare?: (assay: Assay) => Promise<void>;
}

/** Serves until the process is asked to stop. */
export async function serve(terminal: Terminal, options: ServeOptions): Promise<void> {
  const interrupted = terminal.interrupted();
  const log = errorLog(terminal.err);
  const database = await openDatabase(options.location, log);
  try {
    const assay = new Assay(database, { ...options, log });
    await options.prepare?.(assay);
    const server = await startHttp(assay, { ...options, log });
    database.announce?.(server.url);
    terminal.out(`Assay is ready at ${server.url}`);
    await interrupted;
    await server.stop();
  } finally {
    await database.close();
  }
}
