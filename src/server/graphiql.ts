import type { RequestHandler } from "express";
import { sendPage } from "./built-files.js";

const POLICY_CHANGES = {
  // GraphiQL's dialogs add a style element, and its editor marks errors with inline images.
  "style-src": "'self' 'unsafe-inline'",
  "img-src": "'self' data:",
  "frame-ancestors": "'self'",
};

/** The page, for a browser that asks for one. */
export const graphiql: RequestHandler = (request, response, next) => {
  if (!request.headers.accept?.includes("text/html")) return next();
  // After a slash, the page's relative addresses would lead one folder too deep.
  if (request.path.endsWith("/")) return response.redirect(request.url.replace(/^[^?]*/, "../graphql"));
  sendPage(request, response.vary("accept"), "graphiql.html", POLICY_CHANGES);
};
