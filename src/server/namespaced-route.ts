import { type RequestHandler, Router } from "express";
import { NamespacedView } from "../graphql/federation/namespaced-view.js";
import type { ViewOptions } from "../graphql/federation/view-options.js";
import { lazy } from "../model/collections.js";
import { InputError, Refusal } from "../model/errors.js";
import type { Assay } from "./assay.js";
import { type GraphqlOptions, graphqlRoute } from "./graphql-route.js";

/** Options that suit the scores-only view can still clash here. That fails this route, and never the server's start. */
function viewOf(options: ViewOptions): NamespacedView {
  try {
    return new NamespacedView(options);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new Refusal("UNAVAILABLE", `This server cannot serve the namespaced view. ${error.message}`);
  }
}

/** The first request builds the view, since most servers are never asked for it. */
export function namespacedRoute(view: ViewOptions, assay: Assay, options: GraphqlOptions): RequestHandler {
  const route = lazy(async () => Router().use(await graphqlRoute(viewOf(view).schema(), assay, options)));
  return async (request, response, next) => (await route())(request, response, next);
}
