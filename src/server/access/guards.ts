import cors from "cors";
import type { RequestHandler, Response } from "express";
import { type Caller, requireRole, type Role } from "../../model/caller.js";
import { Refusal } from "../../model/errors.js";
import { andThen } from "../../model/maybe-promise.js";
import type { Access } from "./access.js";

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i;
const PREFLIGHT_SECONDS = 600;

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

/** A web page can point its own name at 127.0.0.1, and would then reach a server that asks for no token. */
export const loopbackNamesOnly: RequestHandler = ({ hostname = "" }, _response, next) => {
  if (isLoopback(hostname)) return next();
  throw new Refusal(
    "FORBIDDEN",
    "A server without tokens answers only to localhost. Set tokens, or start it with --allow-unauthenticated.",
  );
};

/** Comes before the body is read, so a stranger cannot make the server parse one. */
export function needs(access: Access, role: Role): RequestHandler {
  return (request, response, next) =>
    andThen(access.identify(request), (caller) => {
      response.locals.assayCaller = caller;
      requireRole(caller, role, "This route");
      next();
    });
}

/** For a route behind `needs`. */
export function callerOf(response: Response): Caller {
  return response.locals.assayCaller as Caller;
}

export function crossOrigin(origins: string[]): RequestHandler {
  return cors({ origin: origins.includes("*") ? "*" : origins, maxAge: PREFLIGHT_SECONDS });
}
