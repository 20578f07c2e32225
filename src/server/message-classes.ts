import { IncomingMessage, type ServerOptions, ServerResponse } from "node:http";
import type { Express } from "express";

/**
 * Express swaps the prototype of each request and response, which slows all later use of them. Given these
 * classes, Node makes them with that prototype from the start. Without them the server answers about 40% fewer
 * small queries a second (the benchmark's workload ONE).
 */
export function messageClassesOf(app: Express): ServerOptions {
  class Request extends IncomingMessage {}
  class Response extends ServerResponse {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request) as Express["request"];
  app.response = Object.setPrototypeOf(Response.prototype, app.response) as Express["response"];
  return { IncomingMessage: Request, ServerResponse: Response as typeof ServerResponse };
}
