import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { required } from "../../model/collections.js";
import type { ScoreModel } from "../../model/vocabulary.js";
import type { Client } from "../client.js";
import { ScoreLensDocument } from "../generated/operations.js";

export interface Lens {
  model: ScoreModel;
  asOf: string;
}

/** Sends every request with one model and one moment, so that the figures of a command agree. */
export interface Reader {
  lens: Lens;
  read<Result, Variables>(
    document: TypedDocumentNode<Result, Variables>,
    variables: Variables,
  ): Promise<Result>;
}

/** What is left open is settled by the server: its default model, and its clock rather than ours. */
export async function pinLens(client: Client, { model, asOf }: Partial<Lens>): Promise<Lens> {
  const { organization } = await client.request(ScoreLensDocument, { model, asOf });
  return required(organization.score, "the organization's score");
}

export function readerOf(client: Client, lens: Lens): Reader {
  return { lens, read: (document, variables) => client.request(document, { ...variables, ...lens }) };
}
