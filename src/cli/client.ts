import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import type { CatalogInput } from "../model/input/catalog.js";
import type { RunInput } from "../model/input/run.js";
import type { Receipt } from "../model/receipt.js";
import { type ConnectionOptions, databaseLocation } from "./options.js";

/** How a command reaches Assay, in this process or over HTTP. Bad input throws `InputError` either way. */
export interface Client {
  request<Result, Variables>(
    document: TypedDocumentNode<Result, Variables>,
    variables: Variables,
  ): Promise<Result>;
  recordRun(run: RunInput, options: { dryRun?: boolean }): Promise<Receipt>;
  applyCatalog(catalog: CatalogInput, options: { effectiveAt?: string; dryRun?: boolean }): Promise<Receipt>;
}

export async function withClient<T>(
  options: ConnectionOptions,
  work: (client: Client) => Promise<T>,
): Promise<T> {
  const url = options.url || (await serverHoldingDatabase(options));
  if (url) {
    const { httpClient } = await import("./http-client.js");
    return work(httpClient(url, options.token));
  }
  const { withLocalClient } = await import("./local-client.js");
  return withLocalClient(databaseLocation(options), work);
}

async function serverHoldingDatabase(options: ConnectionOptions): Promise<string | undefined> {
  const location = databaseLocation(options);
  if ("url" in location) return undefined;
  const { awaitTurn } = await import("../store/embedded/lock.js");
  return (await awaitTurn(location.dataDir))?.url;
}
