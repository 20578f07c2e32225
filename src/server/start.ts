import { type DatabaseLocation, openDatabase } from "../store/database.js";
import { createAssay, createServices, type Services } from "./assay.js";
import { createApp, GRAPHQL_PATH } from "./http.js";
import { type Address, listen } from "./listen.js";

export interface ServerOptions extends Address {
  database: DatabaseLocation;
  /** In megabytes. 0 switches the cache off. */
  cacheSize?: number;
  /** Hears of faults that a client is told nothing about. */
  log(error: unknown): void;
  /** Runs once the database is migrated, before the first request is taken. */
  prepare?(services: Services): Promise<void>;
}

export interface RunningServer {
  /** The GraphQL address, with the port that was really bound. */
  readonly url: string;
  /** Where the data is, in words that are safe to print. */
  readonly database: string;
  stop(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { log } = options;
  const cleanUps: (() => Promise<void>)[] = [];
  const stop = async (): Promise<void> => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp().catch(log);
  };
  try {
    const database = await openDatabase(options.database, log);
    cleanUps.push(database.close);
    const assay = await createAssay(createServices(database.dataSource, options), log);
    cleanUps.push(() => assay.graphql.stop());
    await options.prepare?.(assay.services);
    const listener = await listen(createApp(assay, log), options);
    cleanUps.push(listener.close);
    const url = listener.origin + GRAPHQL_PATH;
    database.announce(url);
    return { url, database: database.description, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
