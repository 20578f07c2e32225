import { ApolloServer, type ApolloServerPlugin } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { memoize1 } from "@graphql-tools/utils";
import type { GraphQLSchema } from "graphql";
import { awaitItems } from "./await-items.js";
import type { Gateway } from "./compiled/gateway.js";
import type { RequestContext } from "./context.js";
import { createErrorFormatter } from "./errors.js";
import { countNodes } from "./limits/nodes.js";
import { outcomePlugin } from "./outcome.js";

/** `compiled` is several times faster on large answers. `stock` is graphql-js alone. */
export type Executor = "compiled" | "stock";

/** Each copy of a schema has to be validated again. */
const withNodeLimit = memoize1(countNodes);

async function compiledExecution(schema: GraphQLSchema): Promise<Gateway> {
  return (await import("./compiled/gateway.js")).compiledGateway(schema);
}

/** A started server. `log` receives each error that is hidden from the caller. */
export async function createGraphqlServer(
  schema: GraphQLSchema,
  log: (error: unknown) => void,
  executor: Executor,
  plugins: ApolloServerPlugin[] = [],
): Promise<ApolloServer<RequestContext>> {
  const limited = withNodeLimit(schema);
  const server = new ApolloServer<RequestContext>({
    ...(executor === "stock"
      ? { schema: awaitItems(limited) }
      : { gateway: await compiledExecution(limited) }),
    introspection: true,
    csrfPrevention: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    formatError: createErrorFormatter(log),
    plugins: [
      outcomePlugin(log),
      ...plugins,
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
