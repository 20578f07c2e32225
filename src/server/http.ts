import { expressMiddleware } from "@as-integrations/express5";
import express, { type ErrorRequestHandler } from "express";
import type { Assay } from "./assay.js";
import { graphiql } from "./graphiql.js";
import { lineageRoutes } from "./lineage.js";
import { type Address, listen } from "./listen.js";

export const MAX_BODY_MEGABYTES = 256;

export interface HttpOptions extends Address {
  log: (error: unknown) => void;
}

export interface HttpServer {
  /** Of the GraphQL endpoint. */
  url: string;
  /** Lets the requests in flight finish. */
  stop(): Promise<void>;
}

export async function startHttp(assay: Assay, { log, ...address }: HttpOptions): Promise<HttpServer> {
  const graphql = await assay.graphql();
  const app = express()
    .disable("x-powered-by")
    .disable("etag")
    .get("/", (_request, response) => response.redirect("graphql"))
    .get("/graphql", graphiql)
    .all(
      "/graphql",
      express.json({ limit: `${MAX_BODY_MEGABYTES}mb` }),
      (request, _response, next) => {
        // Apollo Server takes a missing body for a missing parser.
        request.body ??= {};
        next();
      },
      expressMiddleware(graphql, { context: () => Promise.resolve(assay.contextFor()) }),
    )
    .use(lineageRoutes(assay))
    .use((_request, response) => {
      response.status(404).json({ errors: [{ message: "There is nothing here. The API is at /graphql." }] });
    })
    .use(errorReply(log));

  const listener = await listen(app, address);
  return {
    url: `${listener.origin}/graphql`,
    stop: async () => {
      await listener.close();
      await graphql.stop();
    },
  };
}

function errorReply(log: HttpOptions["log"]): ErrorRequestHandler {
  return (error: Error & { status?: number }, _request, response, _next) => {
    const status = error.status ?? 500;
    if (status >= 500) log(error);
    const message =
      status === 413
        ? `The body is larger than ${MAX_BODY_MEGABYTES} MB; send it in parts`
        : status < 500
          ? `The body could not be read: ${error.message}`
          : "Internal error. The server's log has the details.";
    const code = status < 500 ? "BAD_REQUEST" : "INTERNAL_SERVER_ERROR";
    response.status(status).json({ errors: [{ message, extensions: { code } }] });
  };
}
