import express, { type RequestHandler } from "express";
import { hasRole } from "../model/caller.js";
import { callerOf } from "./access/guards.js";

/** After decompression. Only a caller who may write has reason to send much. */
const MEGABYTES = { reader: 8, writer: 256 };

const parsers = {
  reader: express.json({ limit: `${MEGABYTES.reader}mb` }),
  writer: express.json({ limit: `${MEGABYTES.writer}mb` }),
};

export const jsonBody: RequestHandler = (request, response, next) =>
  parsers[hasRole(callerOf(response), "write") ? "writer" : "reader"](request, response, next);
