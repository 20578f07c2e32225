/**
 * A listener for `unhandledRejection`. When one item of a list fails synchronously, graphql-js abandons the promises
 * of the items before it. If one of those rejects later, Node ends the process, so a single query with two bad
 * arguments could stop the server. Such an error is safe to drop, because the caller already has the first.
 */
export function exceptAbandonedItems(onFault: (error: unknown) => void): (error: unknown) => void {
  // By name, so that a command that only writes need not load graphql-js.
  return (error) => (error instanceof Error && error.name === "GraphQLError" ? undefined : onFault(error));
}
