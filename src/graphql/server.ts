import { ApolloServer, type ApolloServerPlugin } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import type { RequestContext } from "./context.js";
import { createErrorFormatter } from "./errors.js";
import { buildAssaySchema } from "./schema.js";

interface GraphqlServerOptions {
  /** Receives each error that is hidden from the caller. */
  log: (error: unknown) => void;
}

function closeReadingAfterExecution({ log }: GraphqlServerOptions): ApolloServerPlugin<RequestContext> {
  return {
    requestDidStart: () =>
      Promise.resolve({
        executionDidStart: ({ contextValue }) =>
          Promise.resolve({ executionDidEnd: () => contextValue.close().catch(log) }),
      }),
  };
}

/** A started server. Whoever creates it stops it. */
export async function createGraphqlServer(
  options: GraphqlServerOptions,
): Promise<ApolloServer<RequestContext>> {
  const server = new ApolloServer<RequestContext>({
    schema: buildAssaySchema(),
    introspection: true,
    csrfPrevention: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    formatError: createErrorFormatter(options.log),
    plugins: [
      closeReadingAfterExecution(options),
      // These two hook every field of every response, which doubles the time of a large one.
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      // Nothing leaves the machine, whatever APOLLO_* variables are set.
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginLandingPageDisabled(),
    ],
  });
  await server.start();
  return server;
}
