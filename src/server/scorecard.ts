import type { RequestHandler } from "express";
import { sendPage } from "./built-files.js";

/** The page holds no data, so it needs no token. It asks for one when the API does. */
export const scorecard: RequestHandler = (request, response) => {
  // Under a mount path, the page's relative addresses need the slash.
  const [path = "", query] = request.originalUrl.split(/(?=\?)/, 2);
  if (!path.endsWith("/")) return response.redirect(`./${path.split("/").at(-1)}/${query ?? ""}`);
  sendPage(request, response, "index.html");
};
