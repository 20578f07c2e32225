import {
  context,
  isSpanContextValid,
  propagation,
  SpanKind,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
import type { RequestHandler } from "express";
import { tracer } from "../store/spans.js";

/** The first handler of a route that is traced. It records the route's pattern, and never the address that was sent. */
export const requestSpan: RequestHandler = (request, response, next) => {
  // Instrumentation of the HTTP server has already joined the caller's trace.
  const isNested = trace.getActiveSpan() !== undefined;
  const parent = isNested ? context.active() : propagation.extract(context.active(), request.headers);
  const { path } = request.route as { path: string };
  const kind = isNested ? SpanKind.INTERNAL : SpanKind.SERVER;
  const attributes = { "http.request.method": request.method, "http.route": path };
  const span = tracer().startSpan(`${request.method} ${path}`, { kind, attributes }, parent);
  // So it is when no SDK is registered.
  if (!isSpanContextValid(span.spanContext())) return next();

  response.once("close", () => {
    const { headersSent, statusCode } = response;
    if (headersSent) span.setAttribute("http.response.status_code", statusCode);
    if (statusCode >= 500)
      span.setAttribute("error.type", String(statusCode)).setStatus({ code: SpanStatusCode.ERROR });
    span.end();
  });
  context.with(trace.setSpan(parent, span), next);
};
