import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { expressMiddleware } from "@as-integrations/express5";
import express, { type ErrorRequestHandler } from "express";
import { InputError } from "../model/errors.js";
import type { Assay } from "./assay.js";
import { graphiql } from "./graphiql.js";

export const MAX_BODY_MEGABYTES = 256;

export interface HttpOptions {
  host: string;
  port: number;
  log: (error: unknown) => void;
}

export interface HttpServer {
  /** Of the GraphQL endpoint. */
  url: string;
  /** Lets the requests in flight finish. */
  stop(): Promise<void>;
}

export async function startHttp(assay: Assay, { host, port, log }: HttpOptions): Promise<HttpServer> {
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
    .use(errorReply(log));

  const server = app.listen(port, host);
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EADDRINUSE" ? InputError.at("--port", `${port} is taken; choose another`) : error;
  });
  const shownHost = host.includes(":") ? `[${host}]` : host;
  return {
    url: `http://${shownHost}:${(server.address() as AddressInfo).port}/graphql`,
    stop: async () => {
      await once(server.close(), "close");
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
