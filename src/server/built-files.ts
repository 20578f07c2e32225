import { readdirSync } from "node:fs";
import { extname } from "node:path";
import type { Request, RequestHandler, Response } from "express";
import { lazy } from "../model/collections.js";
import { packageFile } from "./package-files.js";

export const WEB_FOLDER = "dist/web";
/** Under `/graphql`, so that GraphiQL works behind a proxy that forwards nothing else. */
export const ASSETS_PATH = "graphql/assets";

const POLICY = {
  "default-src": "'none'",
  "script-src": "'self'",
  "style-src": "'self'",
  "img-src": "'self'",
  "connect-src": "'self'",
  "form-action": "'self'",
  "base-uri": "'none'",
  "frame-ancestors": "'none'",
};

const SUFFIXES: Record<string, string> = { br: ".br", gzip: ".gz" };

const assetNames = lazy(() => {
  const names = readdirSync(packageFile(`${WEB_FOLDER}/${ASSETS_PATH}`));
  return new Set(names.filter((name) => !Object.values(SUFFIXES).includes(extname(name))));
});

/** The pages' scripts and styles. Each name holds a hash of the file's content. */
export const builtAsset: RequestHandler<{ name: string }> = (request, response, next) => {
  const { name } = request.params;
  if (assetNames().has(name))
    sendBuilt(request, response, `${ASSETS_PATH}/${name}`, "public, max-age=31536000, immutable");
  else next();
};

/** `changes` replaces or adds directives of the content security policy. */
export function sendPage(
  request: Request,
  response: Response,
  file: string,
  changes: Record<string, string> = {},
): void {
  const policy = Object.entries({ ...POLICY, ...changes }).map((directive) => directive.join(" "));
  response.set({ "content-security-policy": policy.join("; "), "referrer-policy": "no-referrer" });
  sendBuilt(request, response, file, "no-cache");
}

function sendBuilt(request: Request, response: Response, file: string, caching: string): void {
  const encoding = Object.keys(SUFFIXES).find((name) => request.acceptsEncodings(name));
  response
    .type(extname(file))
    .vary("accept-encoding")
    .set({ "cache-control": caching, "x-content-type-options": "nosniff" });
  if (encoding) response.set("content-encoding", encoding);
  response.sendFile(file + (SUFFIXES[encoding ?? ""] ?? ""), {
    root: packageFile(WEB_FOLDER),
    cacheControl: false,
    acceptRanges: false,
  });
}
