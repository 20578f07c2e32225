import { composeServices as composeWithApollo } from "@apollo/composition";
import { ApolloGateway, RemoteGraphQLDataSource } from "@apollo/gateway";
import { ApolloServer } from "@apollo/server";
import { ApolloServerPluginInlineTraceDisabled } from "@apollo/server/plugin/disabled";
import { startStandaloneServer } from "@apollo/server/standalone";
import { buildSubgraphSchema } from "@apollo/subgraph";
import { createGatewayRuntime } from "@graphql-hive/gateway-runtime";
import * as http from "@graphql-mesh/transport-http";
import { composeServices as composeWithGuild } from "@theguild/federation-composition";
import { parse } from "graphql";
import { onTestFinished } from "vitest";
import { clientFor } from "../support/assay.js";

/** Each `serve` gives a function that runs a query. Its gateway sends `authorization` to every subgraph. */
export const VENDORS = [
  {
    vendor: "Apollo",
    compose: composeWithApollo,
    serve(supergraphSdl, authorization = "") {
      const willSendRequest = ({ request }) => request.http.headers.set("authorization", authorization);
      const buildService = ({ url }) =>
        new RemoteGraphQLDataSource({ url, ...(authorization && { willSendRequest }) });
      const gateway = new ApolloServer({ gateway: new ApolloGateway({ supergraphSdl, buildService }) });
      onTestFinished(() => gateway.stop());
      return async (query) => (await gateway.executeOperation({ query })).body.singleResult;
    },
  },
  {
    vendor: "the Guild",
    compose: composeWithGuild,
    serve(supergraph, authorization = "") {
      const gateway = createGatewayRuntime({
        supergraph,
        transports: { http },
        transportEntries: { "*": { headers: authorization ? [["authorization", authorization]] : [] } },
        logging: false,
      });
      onTestFinished(() => gateway.dispose());
      return async (query) => {
        const headers = { "content-type": "application/json" };
        const init = { method: "POST", headers, body: JSON.stringify({ query }) };
        return (await gateway.fetch("http://localhost/graphql", init)).json();
      };
    },
  },
];

/** Serves another team's subgraph until the test ends. */
export async function startSubgraph(name, sdl, resolvers) {
  const typeDefs = parse(sdl);
  const server = new ApolloServer({
    schema: buildSubgraphSchema({ typeDefs, resolvers }),
    plugins: [ApolloServerPluginInlineTraceDisabled()],
  });
  const { url } = await startStandaloneServer(server, { listen: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => server.stop());
  return { name, url, typeDefs };
}

/** Assay as a composer finds it at `url`. */
export async function introspect(url, token = undefined) {
  const { _service } = await clientFor(url, token).query("{ _service { sdl } }");
  return { name: "assay", url, typeDefs: parse(_service.sdl) };
}
