import { print } from "graphql";
import { dataOf } from "../../src/cli/response.js";
import { httpClient } from "../../src/cli/http-client.js";
import { lazy } from "../../src/model/collections.js";
import { Assay } from "../../src/server/assay.js";
import { startHttp } from "../../src/server/http.js";
import { borrowDatabase, deleteEverything } from "./borrowed-database.js";

export { tablesOf } from "./borrowed-database.js";

/** A client for the server at `url`. `query`, `record` and `apply` throw on any error. */
export function clientFor(url, token = undefined) {
  const client = httpClient(url, token);
  const tryQuery = async (document, variables = {}) => {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify({ query: typeof document === "string" ? document : print(document), variables }),
    });
    return response.json();
  };
  return {
    url,
    tryQuery,
    query: async (document, variables = {}) => dataOf(await tryQuery(document, variables)),
    record: (run) => client.recordRun(run, {}),
    apply: (catalog, effectiveAt = undefined) => client.applyCatalog(catalog, { effectiveAt }),
  };
}

/** A real server on a real database of its own. `options` are those of `Assay` and `startHttp`. */
export async function startAssay(options = {}) {
  const { database, flags, giveBack } = await borrowDatabase();
  const settings = { log: console.error, host: "127.0.0.1", port: 0, ...options };
  const assay = new Assay(database, settings);
  const server = await startHttp(assay, settings);
  const { dataSource } = database;
  return {
    ...clientFor(server.url),
    assay,
    database,
    dataSource,
    flags,
    /** Empties the database. Its new identity makes the server forget all that it cached. */
    reset: () => deleteEverything(dataSource),
    // Once only: by a second call, the database may be another server's.
    stop: lazy(async () => {
      await server.stop();
      await giveBack();
    }),
  };
}

export type TestAssay = Awaited<ReturnType<typeof startAssay>>;
