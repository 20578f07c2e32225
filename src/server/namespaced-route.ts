import { type RequestHandler, Router } from "express";
import { NamespacedView } from "../graphql/federation/namespaced-view.js";
import type { ViewOptions } from "../graphql/federation/view-options.js";
import { createGraphqlServer, type Executor } from "../graphql/server.js";
import type { ReadLimits } from "../loading/request-budget.js";
import { lazy } from "../model/collections.js";
import { InputError, Refusal } from "../model/errors.js";
import type { Assay } from "./assay.js";
import { graphqlRoute } from "./graphql-route.js";

interface RouteOptions {
  view: ViewOptions | undefined;
  limits: ReadLimits;
  executor: Executor;
  log: (error: unknown) => void;
}

/** Options that suit the scores-only view can still clash here. That fails this route, and never the server's start. */
function viewOf(options: ViewOptions): NamespacedView {
  try {
    return new NamespacedView(options);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new Refusal("UNAVAILABLE", `This server cannot serve the namespaced view. ${error.message}`);
  }
}

/** The first request builds the view, since most servers are never asked for it. It holds nothing to stop. */
export function namespacedRoute(
  assay: Assay,
  { view = {}, limits, executor, log }: RouteOptions,
): RequestHandler {
  const route = lazy(async () => {
    const server = await createGraphqlServer(viewOf(view).schema(), log, executor);
    return Router().use(graphqlRoute(server, assay, limits));
  });
  return async (request, response, next) => (await route())(request, response, next);
}
