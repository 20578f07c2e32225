import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { RequestHandler } from "express";
import { lazy } from "../model/collections.js";
import { packageFile } from "./package-files.js";

/** The build renders the page with this in place of its tabs, which are filled in here. */
export const TABS_PLACEHOLDER = "the tabs of Assay";
export const PAGE_FILE = "dist/graphiql.html";

const page = lazy(() => {
  const folder = packageFile("schema/examples");
  const tabs = readdirSync(folder)
    .sort()
    .map((name) => ({ query: readFileSync(join(folder, name), "utf8") }));
  return readFileSync(packageFile(PAGE_FILE), "utf8").replace(JSON.stringify(TABS_PLACEHOLDER), () =>
    JSON.stringify(tabs).replaceAll("<", "\\u003c"),
  );
});

/** One self-contained page, for a browser that asks for one. */
export const graphiql: RequestHandler = (request, response, next) => {
  if (request.headers.accept?.includes("text/html")) response.type("html").send(page());
  else next();
};
