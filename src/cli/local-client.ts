import { OWNER } from "../model/caller.js";
import { Assay } from "../server/assay.js";
import type { Database } from "../store/database.js";
import { dataOf } from "./response.js";
import type { Client } from "./client.js";

export function localClient(database: Database): Client {
  // Whoever holds the database may see the errors that a remote caller may not.
  let hidden: unknown;
  const assay = new Assay(database, { log: (error) => (hidden ??= error) });
  return {
    request: async (query, variables) => {
      const server = await assay.graphql();
      const { body } = await server.executeOperation(
        { query, variables: variables as Record<string, unknown> },
        { contextValue: assay.contextFor(OWNER) },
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
