import { MapperKind, mapSchema } from "@graphql-tools/utils";
import {
  defaultFieldResolver,
  type GraphQLFieldResolver,
  type GraphQLOutputType,
  type GraphQLSchema,
} from "graphql";
import type { RequestContext } from "./context.js";

export type Resolve<Args = unknown> = GraphQLFieldResolver<unknown, RequestContext, Args>;

interface ObjectField<Args> {
  typeName: string;
  name: string;
  type: GraphQLOutputType;
  resolve: Resolve<Args>;
}

/** A copy of the schema in which each field has the resolver that `wrap` returns for it, or else keeps its own. */
export function wrapResolvers<Args = unknown>(
  schema: GraphQLSchema,
  wrap: (field: ObjectField<Args>) => Resolve<Args> | undefined,
): GraphQLSchema {
  return mapSchema(schema, {
    [MapperKind.OBJECT_FIELD]: (field, name, typeName) => {
      const resolve = wrap({
        typeName,
        name,
        type: field.type,
        resolve: field.resolve ?? defaultFieldResolver,
      });
      return resolve ? { ...field, resolve } : field;
    },
  });
}
