import express from "express";
import { InputError } from "../model/errors.js";
import { Access } from "./access/access.js";
import { crossOrigin, isLoopback, loopbackNamesOnly } from "./access/guards.js";
import type { Assay } from "./assay.js";
import { errorReply } from "./error-reply.js";
import { type Address, listen } from "./listen.js";
import { messageClassesOf } from "./message-classes.js";
import { createRoutes, type RouterOptions } from "./router.js";

export interface HttpOptions extends Address, Omit<RouterOptions, "access" | "processMetrics"> {
  /** By default there are no tokens. */
  access?: Access;
  allowUnauthenticated?: boolean;
  corsOrigins?: string[];
}

interface HttpServer {
  /** Of the GraphQL endpoint. */
  url: string;
  /** Lets the requests in flight finish. */
  stop(): Promise<void>;
}

/** Whether nothing but the loopback interface keeps strangers out. Throws if not even that would. */
export function reliesOnLoopback({ access, allowUnauthenticated, host }: HttpOptions): boolean {
  if (access?.hasTokens || allowUnauthenticated) return false;
  if (isLoopback(host)) return true;
  throw InputError.at(
    "--host",
    `${host} would open a server that has no tokens to the network. Set ASSAY_ADMIN_TOKENS, or add --allow-unauthenticated.`,
  );
}

/** The routes on a port of their own, with all that only the owner of a whole server may decide. */
export async function startHttp(assay: Assay, options: HttpOptions): Promise<HttpServer> {
  const { access = new Access({}), corsOrigins = [], log } = options;
  const routes = await createRoutes(assay, { ui: true, ...options, access, processMetrics: true });

  const app = express().disable("x-powered-by").disable("etag");
  app.use((request, response, next) => {
    routes.watch(request, response);
    next();
  });
  if (reliesOnLoopback(options)) app.use(loopbackNamesOnly);
  if (corsOrigins.length > 0) app.use(crossOrigin(corsOrigins));
  app
    .use(routes.router)
    .get("/", (_request, response) => response.redirect("graphql"))
    .get("/healthz", (_request, response) => response.json({ status: "ok" }))
    .use((_request, response) => {
      response.status(404).json({ errors: [{ message: "There is nothing here. The API is at /graphql." }] });
    })
    .use(errorReply(log));

  const listener = await listen(app, options, messageClassesOf(app));
  return {
    url: `${listener.origin}/graphql`,
    stop: () => listener.close(routes.limits.requestTimeout * 1000),
  };
}
