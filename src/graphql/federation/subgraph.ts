import { buildSubgraphSchema } from "@apollo/subgraph";
import {
  assertObjectType,
  assertUnionType,
  defaultFieldResolver,
  type GraphQLField,
  type GraphQLSchema,
  parse,
} from "graphql";
import { InputError } from "../../model/errors.js";
import type { RequestContext } from "../context.js";
import type { Reference } from "./entities.js";

type Resolvers = Extract<Parameters<typeof buildSubgraphSchema>[0], { typeDefs: unknown }>["resolvers"];
type EntitiesField = GraphQLField<unknown, RequestContext, { representations: Reference[] }>;

/**
 * Apollo's `_entities` throws at a type that it does not know. That would be masked as an internal error, and
 * would leave nobody waiting for the references before it, whose failure would then end the process.
 */
function refuseForeignTypes(schema: GraphQLSchema): GraphQLSchema {
  const types = assertUnionType(schema.getType("_Entity")).getTypes();
  const names = new Set<unknown>(types.map(({ name }) => name));
  const field = assertObjectType(schema.getQueryType()).getFields()._entities as EntitiesField;
  const { resolve = defaultFieldResolver } = field;
  field.resolve = (source, args, context, info) => {
    const index = args.representations.findIndex(({ __typename }) => !names.has(__typename));
    // Waiting for the snapshot here spares each reference a wait of its own.
    if (index < 0) return context.session.use(() => resolve(source, args, context, info));
    throw InputError.at(`representations[${index}].__typename`, `must be one of ${types.join(", ")}`);
  };
  return schema;
}

export function buildSubgraph(sdl: string, resolvers: Resolvers): GraphQLSchema {
  return refuseForeignTypes(buildSubgraphSchema({ typeDefs: parse(sdl), resolvers }));
}
