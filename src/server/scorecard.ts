import { readdirSync } from "node:fs";
import { extname } from "node:path";
import { type Request, type Response, Router } from "express";
import { lazy } from "../model/collections.js";
import { packageFile } from "./package-files.js";

export const SCORECARD_FOLDER = "dist/web";

const POLICY = [
  "default-src 'none'",
  ...["script-src", "style-src", "img-src", "connect-src", "form-action"].map((kind) => `${kind} 'self'`),
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

const SUFFIXES: Record<string, string> = { br: ".br", gzip: ".gz" };

const builtFiles = lazy(() => {
  const names = readdirSync(packageFile(`${SCORECARD_FOLDER}/scorecard`));
  return new Set(names.filter((name) => !Object.values(SUFFIXES).includes(extname(name))));
});

/** The page holds no data, so it needs no token. It asks for one when the API does. */
export function scorecardRoutes(): Router {
  return Router()
    .get("/", (request, response) => {
      // Under a mount path, the page's relative addresses need the slash.
      const [path = "", query] = request.originalUrl.split(/(?=\?)/, 2);
      if (!path.endsWith("/")) return response.redirect(`./${path.split("/").at(-1)}/${query ?? ""}`);
      response.set({ "content-security-policy": POLICY, "referrer-policy": "no-referrer" });
      sendBuilt(request, response, "index.html", "no-cache");
    })
    .get("/scorecard/:name", (request, response, next) => {
      const { name } = request.params;
      // Each name holds a hash of the file's content.
      if (builtFiles().has(name))
        sendBuilt(request, response, `scorecard/${name}`, "public, max-age=31536000, immutable");
      else next();
    });
}

function sendBuilt(request: Request, response: Response, file: string, caching: string): void {
  const encoding = Object.keys(SUFFIXES).find((name) => request.acceptsEncodings(name));
  response
    .type(extname(file))
    .vary("accept-encoding")
    .set({ "cache-control": caching, "x-content-type-options": "nosniff" });
  if (encoding) response.set("content-encoding", encoding);
  response.sendFile(file + (SUFFIXES[encoding ?? ""] ?? ""), {
    root: packageFile(SCORECARD_FOLDER),
    cacheControl: false,
    acceptRanges: false,
  });
}
