import { Router } from "express";
import type { Assay } from "./assay.js";

/** OpenLineage's HTTP API. */
export function lineageRoutes(_assay: Assay): Router {
  return Router();
}
