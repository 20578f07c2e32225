import type { ApolloServer, ApolloServerPlugin } from "@apollo/server";
import { ApolloServerPluginInlineTrace } from "@apollo/server/plugin/inlineTrace";
import { mapSchema } from "@graphql-tools/utils";
import type { GraphQLSchema } from "graphql";
import type { RequestContext } from "./context.js";
import { createGraphqlServer } from "./server.js";

/** Any caller can ask for a trace, which is several times the size of its answer. */
const MAX_TRACED_FIELDS = 10_000;

/** Apollo's plugin, which gives up on a large answer. Part of a trace would give wrong statistics for its fields. */
function boundedTrace(): ApolloServerPlugin {
  const plugin = ApolloServerPluginInlineTrace();
  return {
    async requestDidStart(request) {
      const trace = await plugin.requestDidStart?.(request);
      if (!trace) return;
      let fields = 0;
      const fits = (): boolean => fields <= MAX_TRACED_FIELDS;
      return {
        async executionDidStart(context) {
          const execution = await trace.executionDidStart?.(context);
          return {
            willResolveField(field) {
              fields++;
              return fits() ? execution?.willResolveField?.(field) : undefined;
            },
          };
        },
        didEncounterErrors: async (context) => (fits() ? trace.didEncounterErrors?.(context) : undefined),
        willSendResponse: async (context) => (fits() ? trace.willSendResponse?.(context) : undefined),
      };
    },
  };
}

/**
 * A server for the requests that ask for a trace. Compiled code cannot time its fields, so it uses graphql-js. Apollo
 * hooks a schema's resolvers in place, so it gets a copy, and other requests stay as fast as they were.
 */
export function createTracingServer(
  schema: GraphQLSchema,
  log: (error: unknown) => void,
): Promise<ApolloServer<RequestContext>> {
  return createGraphqlServer(mapSchema(schema), log, "stock", [boundedTrace()]);
}
