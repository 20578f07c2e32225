import { createParameterDecorator } from "type-graphql";
import type { RequestContext } from "../context.js";

/** Gives a resolver the request's loaders. Only the first use waits, for the snapshot to open. */
export function Loaders(): ReturnType<typeof createParameterDecorator> {
  return createParameterDecorator<RequestContext>(({ context }) => context.session.use((loaders) => loaders));
}
