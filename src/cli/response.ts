import type { FormattedExecutionResult, GraphQLFormattedError } from "graphql";
import { InputError, type Problem, Refusal } from "../model/errors.js";

/** The data of a GraphQL response, or its errors thrown as a command would throw them. */
export function dataOf<Result>({ data, errors = [] }: FormattedExecutionResult<unknown>): Result {
  if (errors.length === 0) return data as Result;
  const fault = errors.find((error) => error.extensions?.code !== "BAD_USER_INPUT");
  if (fault?.extensions?.code === "LIMIT_EXCEEDED") throw new Refusal("LIMIT_EXCEEDED", fault.message);
  throw fault ? new Error(fault.message) : new InputError(errors.flatMap(problemsIn));
}

function problemsIn({ message, extensions }: GraphQLFormattedError): Problem[] {
  return (extensions?.problems as Problem[] | undefined) ?? [{ path: "", message }];
}
