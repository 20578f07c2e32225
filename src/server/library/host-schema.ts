import { GraphQLError, type GraphQLSchema } from "graphql";
import { awaitItems } from "../../graphql/await-items.js";
import type { RequestContext } from "../../graphql/context.js";
import { createErrorFormatter } from "../../graphql/errors.js";
import { countNodes } from "../../graphql/limits/nodes.js";
import { assaySchema } from "../../graphql/schema.js";
import { wrapResolvers } from "../../graphql/wrap-resolvers.js";

const NO_SESSION =
  "The context needs an open session: { assay: assay.session({ role }) }, with a new one for each operation";

/**
 * The schema for a server that has none of Assay's plugins, so each field does their work: it gives errors their
 * codes, hides internal ones, and fails once a limit is passed, where a list would otherwise just look empty.
 */
export function hostSchema(
  contextOf: (session: unknown) => RequestContext | undefined,
  log: (error: unknown) => void,
): GraphQLSchema {
  const format = createErrorFormatter(log);
  const fail = (error: unknown): never => {
    const { message, extensions } = format({ message: (error as Error).message, path: [] }, error);
    throw new GraphQLError(message, { extensions });
  };

  function checked(value: unknown, context: RequestContext): unknown {
    if (value instanceof Promise) return value.then((settled) => checked(settled, context), fail);
    const { breach } = context.session.budget;
    // `_entities` gives a promise for each item, and every one needs a handler.
    const items = Array.isArray(value) && value.some((item) => item instanceof Promise) ? value : undefined;
    if (items) return items.map((item) => (item instanceof Promise ? checked(item, context) : item));
    return breach ? fail(breach) : value;
  }

  const schema = wrapResolvers(countNodes(assaySchema()), ({ typeName, name, resolve }) => {
    // Composition asks for the SDL, which holds no data.
    if (typeName === "_Service" || name === "_service") return undefined;
    return (source, args, hostContext: unknown, info) => {
      const context = contextOf((hostContext as { assay?: unknown } | undefined)?.assay);
      if (!context) throw new GraphQLError(NO_SESSION);
      let value: unknown;
      try {
        value = resolve(source, args, context, info);
      } catch (error) {
        fail(error);
      }
      return checked(value, context);
    };
  });
  return awaitItems(schema);
}
