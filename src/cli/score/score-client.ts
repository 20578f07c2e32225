import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { required } from "../../model/collections.js";
import type { ScoreModel } from "../../model/vocabulary.js";
import type { Client } from "../client.js";
import { ScoreDefaultsDocument } from "../generated/operations.js";

export interface PinnedOptions {
  model: ScoreModel;
  asOf: string;
}

/** Sends every request with one model and one moment, so that the figures of a command agree. */
export interface ScoreClient {
  pinned: PinnedOptions;
  read<Result, Variables>(
    document: TypedDocumentNode<Result, Variables>,
    variables: Variables,
  ): Promise<Result>;
}

/** Asks the server for the options that were not given: its default model, and its clock rather than ours. */
export async function pinOptions(
  client: Client,
  { model, asOf }: Partial<PinnedOptions>,
): Promise<PinnedOptions> {
  const { organization } = await client.request(ScoreDefaultsDocument, { model, asOf });
  return required(organization.score, "the organization's score");
}

export function scoreClientOf(client: Client, pinned: PinnedOptions): ScoreClient {
  return { pinned, read: (document, variables) => client.request(document, { ...variables, ...pinned }) };
}
