import { buildSubgraphSchema } from "@apollo/subgraph";
import { assertUnionType, type GraphQLSchema, parse } from "graphql";
import { InputError } from "../../model/errors.js";
import { wrapResolvers } from "../wrap-resolvers.js";
import type { Reference } from "./entities.js";

export type Resolvers = Extract<
  Parameters<typeof buildSubgraphSchema>[0],
  { typeDefs: unknown }
>["resolvers"];

/**
 * Apollo's `_entities` throws at a type that it does not know. That would be masked as an internal error, and
 * would leave nobody waiting for the references before it, whose failure would then end the process.
 */
function refuseForeignTypes(schema: GraphQLSchema): GraphQLSchema {
  const types = assertUnionType(schema.getType("_Entity")).getTypes();
  const names = new Set<unknown>(types.map(({ name }) => name));
  return wrapResolvers<{ representations: Reference[] }>(schema, ({ typeName, name, resolve }) => {
    if (typeName !== "Query" || name !== "_entities") return undefined;
    return (source, args, context, info) => {
      const index = args.representations.findIndex(({ __typename }) => !names.has(__typename));
      // Waiting for the snapshot here spares each reference a wait of its own.
      if (index < 0) return context.session.use(() => resolve(source, args, context, info));
      throw InputError.at(`representations[${index}].__typename`, `must be one of ${types.join(", ")}`);
    };
  });
}

export function buildSubgraph(sdl: string, resolvers: Resolvers): GraphQLSchema {
  return refuseForeignTypes(buildSubgraphSchema({ typeDefs: parse(sdl), resolvers }));
}
