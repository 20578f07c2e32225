import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { type FormattedExecutionResult, print } from "graphql";
import { InputError } from "../model/errors.js";
import type { Receipt } from "../model/receipt.js";
import { dataOf } from "./response.js";
import type { Client } from "./client.js";
import { ApplyCatalogDocument, type ReceiptFragment, RecordRunDocument } from "./generated/operations.js";

/** `address` is the server's, with or without `/graphql`. */
export function httpClient(address: string, token: string | undefined): Client {
  if (!/^https?:\/\//.test(address) || !URL.canParse(address)) {
    throw InputError.at("--url", "must look like http://127.0.0.1:4000");
  }
  const url = new URL(address.replace(/(\/graphql)?\/*$/, "/graphql"));

  async function request<Result, Variables>(
    document: TypedDocumentNode<Result, Variables>,
    variables: unknown,
  ): Promise<Result> {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify({ query: print(document), variables }),
    }).catch((error: Error) => {
      throw new Error(`Cannot reach ${url.origin}: ${((error.cause ?? error) as Error).message}`);
    });
    if (!response.headers.get("content-type")?.includes("json")) {
      throw new Error(`${url.origin} answered ${response.status} and not in JSON; is it an Assay server?`);
    }
    return dataOf((await response.json()) as FormattedExecutionResult);
  }

  return {
    request,
    recordRun: async (input, { dryRun }) => ({
      ...receiptOf((await request(RecordRunDocument, { input, dryRun })).recordRun),
      runId: input.id,
    }),
    applyCatalog: async (input, options) =>
      receiptOf((await request(ApplyCatalogDocument, { input, ...options })).applyCatalog),
  };
}

function receiptOf(receipt: ReceiptFragment): Receipt {
  return { ...receipt, runId: null };
}
