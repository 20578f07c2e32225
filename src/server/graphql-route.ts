import type { ApolloServer } from "@apollo/server";
import { expressMiddleware } from "@as-integrations/express5";
import type { RequestHandler } from "express";
import type { RequestContext } from "../graphql/context.js";
import { checkDocument, checkVariables } from "../graphql/limits/document.js";
import type { ReadLimits } from "../loading/request-budget.js";
import { callerOf } from "./access/guards.js";
import type { Assay } from "./assay.js";
import { jsonBody } from "./body.js";

const withinDocumentLimits: RequestHandler = (request, _response, next) => {
  // Apollo Server takes a missing body for a missing parser.
  const body = (request.body ??= {}) as { query?: unknown; variables?: unknown };
  const query =
    request.method === "GET"
      ? new URL(request.url, "http://localhost").searchParams.get("query")
      : body.query;
  if (typeof query === "string") checkDocument(query);
  checkVariables(body.variables);
  next();
};

export function graphqlRoute(
  server: ApolloServer<RequestContext>,
  assay: Assay,
  limits: ReadLimits,
): RequestHandler[] {
  return [
    jsonBody,
    withinDocumentLimits,
    expressMiddleware(server, {
      context: ({ res }) => Promise.resolve(assay.contextFor(callerOf(res), limits)),
    }),
  ];
}
