import { createParameterDecorator } from "type-graphql";
import type { RequestContext } from "../context.js";

/** Gives a resolver the request's view of the data. Only the first use waits, for the snapshot to open. */
export function CurrentView(): ReturnType<typeof createParameterDecorator> {
  return createParameterDecorator<RequestContext>(({ context }) => context.reading.use((view) => view));
}
