import { Assay } from "../server/assay.js";
import { type DatabaseLocation, openDatabase } from "../store/database.js";
import { dataOf } from "./answer.js";
import type { Client } from "./client.js";

export async function withLocalClient<T>(
  location: DatabaseLocation,
  work: (client: Client) => Promise<T>,
): Promise<T> {
  const database = await openDatabase(location);
  try {
    return await work(localClient((log) => new Assay(database, { log })));
  } finally {
    await database.close();
  }
}

function localClient(create: (log: (error: unknown) => void) => Assay): Client {
  // Whoever holds the database may see the errors that a remote caller may not.
  let hidden: unknown;
  const assay = create((error) => (hidden ??= error));
  return {
    request: async (query, variables) => {
      const server = await assay.graphql();
      const { body } = await server.executeOperation(
        { query, variables: variables as Record<string, unknown> },
        { contextValue: assay.contextFor() },
      );
      if (hidden) throw hidden;
      return dataOf(body.kind === "single" ? body.singleResult : body.initialResult);
    },
    recordRun: (run, options) => assay.writer.recordRun(run, options),
    applyCatalog: (catalog, { effectiveAt, dryRun }) =>
      assay.writer.applyCatalog(catalog, {
        dryRun,
        effectiveAt: effectiveAt ? Date.parse(effectiveAt) : null,
      }),
  };
}
