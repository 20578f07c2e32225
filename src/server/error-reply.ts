import type { ErrorRequestHandler } from "express";
import { INTERNAL_ERROR } from "../graphql/errors.js";
import { STATUS_OF } from "../graphql/outcome.js";
import { Refusal } from "../model/errors.js";

/** What body-parser adds to its errors. */
type HttpError = Error & { status?: number; limit?: number };

function replyTo(error: HttpError): [status: number, code: string, message: string] {
  if (error instanceof Refusal) return [STATUS_OF[error.code], error.code, error.message];
  const { status = 500, limit = 0 } = error;
  if (status === 413)
    return [413, "LIMIT_EXCEEDED", `The body is larger than ${limit / 2 ** 20} MB; send it in parts`];
  if (error instanceof URIError && status < 500)
    return [status, "BAD_REQUEST", "The address has a broken escape; write a percent sign as %25"];
  if (status < 500) return [status, "BAD_REQUEST", `The body could not be read: ${error.message}`];
  return [500, "INTERNAL_SERVER_ERROR", INTERNAL_ERROR];
}

/** Every route fails in the shape of a GraphQL response. */
export function errorReply(log: (error: unknown) => void): ErrorRequestHandler {
  return (error: HttpError, _request, response, _next) => {
    const [status, code, message] = replyTo(error);
    if (status >= 500) log(error.cause ?? error);
    if (status === 401) response.set("www-authenticate", "Bearer");
    response.status(status).json({ errors: [{ message, extensions: { code } }] });
  };
}
