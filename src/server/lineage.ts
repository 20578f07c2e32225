import express, { Router, type ErrorRequestHandler, type RequestHandler, type Response } from "express";
import { z } from "zod";
import type { ImportOptions } from "../import/format.js";
import { readEvent, type LineageEvent } from "../import/openlineage/event.js";
import { byJob } from "../import/openlineage/job-batch.js";
import { mergeEvents, stateKeyOf } from "../import/openlineage/live.js";
import type { Locate } from "../import/places.js";
import { InputError } from "../model/errors.js";
import type { Access } from "./access/access.js";
import { callerOf, needs } from "./access/guards.js";
import type { Assay } from "./assay.js";
import { requestSpan } from "./request-span.js";

/** The size limit, after decompression. */
const MAX_EVENTS_MEGABYTES = 64;

const locate: Locate = (path) => z.core.toDotPath(path) || "the event";
const importOptions = (): ImportOptions => ({ now: Date.now(), timeZone: "UTC" });

/** OpenLineage's HTTP API. */
export function lineageRoutes(assay: Assay, access: Access): Router {
  const writer = needs(access, "write");
  const json = express.json({ limit: `${MAX_EVENTS_MEGABYTES}mb` });

  async function record(events: LineageEvent[], response: Response): Promise<void> {
    const by = callerOf(response).name;
    const writes = byJob(events, ({ pipeline }) => pipeline);
    for (const group of writes) {
      const { later } = await assay.writer.recordMerged(
        group.map(stateKeyOf),
        (stored) => mergeEvents(group, stored, importOptions()),
        { by },
      );
      for (const others of later) writes.push(others);
    }
  }

  return Router()
    .post("/api/v1/lineage", requestSpan, writer, json, requireJson, async ({ body }, response) => {
      if (Array.isArray(body)) throw InputError.at("the body", "is a list; send it to /api/v1/lineage/batch");
      await record([readEvent(body, locate, importOptions())], response);
      response.status(200).end();
    })
    .post("/api/v1/lineage/batch", requestSpan, writer, json, requireJson, async ({ body }, response) => {
      if (!Array.isArray(body)) throw InputError.at("the body", "must be a list of events");
      const { events, failures } = readBatch(body);
      await record(events, response);
      const failed = failures.length;
      response.status(failed > 0 && events.length === 0 ? 400 : 200).json({
        status: failed === 0 ? "success" : "partial_success",
        summary: {
          received: body.length,
          successful: events.length,
          failed,
          retriable: 0,
          non_retriable: failed,
        },
        failed_events: failures,
      });
    })
    .use(refusal);
}

interface Failure {
  index: number;
  reason: string;
  retriable: false;
}

/** More events would hold up other writers, and take longer than the sender's timeout. */
const MAX_BATCH_EVENTS = 50_000;

function readBatch(values: unknown[]): { events: LineageEvent[]; failures: Failure[] } {
  if (values.length > MAX_BATCH_EVENTS) {
    throw InputError.at("the body", `must hold at most ${MAX_BATCH_EVENTS} events; send it in parts`);
  }
  const events: LineageEvent[] = [];
  const failures: Failure[] = [];
  values.forEach((value, index) => {
    try {
      events.push(readEvent(value, locate, importOptions()));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push({ index, reason: error.message, retriable: false });
    }
  });
  return { events, failures };
}

/** By its type, since a host's parser may have read a form, which any web page can send. */
const requireJson: RequestHandler = (request, response, next) => {
  if (request.is("application/json")) next();
  else refuse(response, 415, "Send a body with Content-Type: application/json");
};

const refusal: ErrorRequestHandler = (error, _request, response, next) => {
  if (error instanceof InputError) refuse(response, 400, error.message);
  else next(error);
};

function refuse(response: Response, status: number, message: string): void {
  response.status(status).json({ errors: [{ message, extensions: { code: "BAD_REQUEST" } }] });
}
