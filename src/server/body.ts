import express, { type RequestHandler } from "express";
import { hasRole } from "../model/caller.js";
import { callerOf } from "./access/guards.js";

/** After decompression. The most that a reader has reason to send is a large project's runs, for a diff. */
const MEGABYTES = { reader: 32, writer: 256 };

const parsers = {
  reader: express.json({ limit: `${MEGABYTES.reader}mb` }),
  writer: express.json({ limit: `${MEGABYTES.writer}mb` }),
};

export const jsonBody: RequestHandler = (request, response, next) =>
  parsers[hasRole(callerOf(response), "write") ? "writer" : "reader"](request, response, next);
