/**
 * A listener for `unhandledRejection`. When an item of a list fails at once, graphql-js stops waiting for those
 * before it. They may fail later, which by default would end the process. The caller already has the first error.
 */
export function exceptAbandonedItems(onFault: (error: unknown) => void): (error: unknown) => void {
  // By name, so that a command that only writes need not load graphql-js.
  return (error) => (error instanceof Error && error.name === "GraphQLError" ? undefined : onFault(error));
}
