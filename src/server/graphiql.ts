import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { RequestHandler } from "express";
import { lazy } from "../model/collections.js";
import { DAY, formatInstant } from "../model/time.js";
import { packageFile } from "./package-files.js";

/** The build renders the page with this in place of its tabs, which are filled in here. */
export const TABS_PLACEHOLDER = "the tabs of Assay";
export const PAGE_FILE = "dist/graphiql.html";

const template = lazy(() => readFileSync(packageFile(PAGE_FILE), "utf8"));

/** The example operations. The one that looks back does so from today. */
export function exampleTabs(): { query: string; variables?: string }[] {
  const folder = packageFile("schema/examples");
  const since = `${formatInstant(Date.now() - 7 * DAY).slice(0, 10)}T00:00:00Z`;
  return readdirSync(folder)
    .sort()
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .map((query) =>
      query.includes("$since") ? { query, variables: JSON.stringify({ since }, null, 2) } : { query },
    );
}

function page(): string {
  return template().replace(JSON.stringify(TABS_PLACEHOLDER), () =>
    JSON.stringify(exampleTabs()).replaceAll("<", "\\u003c"),
  );
}

/** One self-contained page, for a browser that asks for one. */
export const graphiql: RequestHandler = (request, response, next) => {
  if (request.headers.accept?.includes("text/html")) response.type("html").send(page());
  else next();
};
