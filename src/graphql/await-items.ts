import { memoize1 } from "@graphql-tools/utils";
import { getNullableType, type GraphQLSchema, isCompositeType, isListType, isNonNullType } from "graphql";
import { andThen, type MaybePromise } from "../model/maybe-promise.js";
import { wrapResolvers } from "./wrap-resolvers.js";

/**
 * For a schema that graphql-js runs. When an item of a list fails synchronously, it abandons the promises of the items
 * before it. If one of those rejects later, Node ends the process, so one query with two bad arguments could stop a
 * server. An item that is a promise cannot fail synchronously.
 */
export const awaitItems = memoize1((schema: GraphQLSchema) =>
  wrapResolvers(schema, ({ type, resolve }) => {
    const list = getNullableType(type);
    if (!isListType(list) || !isNonNullType(list.ofType) || !isCompositeType(list.ofType.ofType)) return;
    return (source, args, context, info) =>
      andThen(resolve(source, args, context, info) as MaybePromise<unknown[] | null>, (items) =>
        items && items.length > 1 ? items.map((item) => Promise.resolve(item)) : items,
      );
  }),
);
