import { createParameterDecorator } from "type-graphql";
import type { RequestContext } from "../context.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";

const themselves = (loaders: RequestLoaders): RequestLoaders => loaders;

/** Gives a resolver the request's loaders. Only the first use waits, for the snapshot to open. */
export function Loaders(): ReturnType<typeof createParameterDecorator> {
  return createParameterDecorator<RequestContext>(({ context }) => context.session.use(themselves));
}
