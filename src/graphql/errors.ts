import { ApolloServerErrorCode, unwrapResolverError } from "@apollo/server/errors";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { InputError, type Problem } from "../model/errors.js";

const { BAD_USER_INPUT, INTERNAL_SERVER_ERROR } = ApolloServerErrorCode;

type ErrorFormatter = (formatted: GraphQLFormattedError, error: unknown) => GraphQLFormattedError;

// graphql-js gives the place of a bad variable only inside its message.
const PLACE_IN_VARIABLE = / at "\w+\.?([\w.[\]]*)"; /;

function variableProblem({ message, originalError }: GraphQLError): Problem {
  return { path: PLACE_IN_VARIABLE.exec(message)?.[1] ?? "", message: originalError?.message ?? message };
}

function badInput(formatted: GraphQLFormattedError, problems: readonly Problem[]): GraphQLFormattedError {
  return { ...formatted, extensions: { code: BAD_USER_INPUT, problems } };
}

/** Faults in the request reach the caller in full. Anything else is logged, and the caller learns nothing of it. */
export function createErrorFormatter(log: (error: unknown) => void): ErrorFormatter {
  // One failed load fails every field that waited for it.
  const logged = new WeakSet<object>();

  return (formatted, error) => {
    const cause = unwrapResolverError(error);
    if (cause instanceof InputError) return badInput(formatted, cause.problems);

    const code = formatted.extensions?.code;
    if (cause instanceof GraphQLError) {
      if (code !== BAD_USER_INPUT && code !== INTERNAL_SERVER_ERROR) return formatted;
      // Without a path it arose before any field ran, from the variables.
      if (!formatted.path) return badInput(formatted, [variableProblem(cause)]);
    }

    if (!(cause instanceof Error && logged.has(cause))) log(cause);
    if (cause instanceof Error) logged.add(cause);
    return {
      ...formatted,
      message: "Internal error. The server's log has the details.",
      extensions: { code: INTERNAL_SERVER_ERROR },
    };
  };
}
