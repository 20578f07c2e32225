import { type Attributes, SpanStatusCode, trace, type Tracer } from "@opentelemetry/api";

/** Looked up each time, since an SDK may be registered after this is loaded. */
export function tracer(): Tracer {
  return trace.getTracer("assay-subgraph");
}

/**
 * Runs `work` in a span, if a trace is being recorded. So the alert loop starts no trace of its own, and without an
 * SDK this is one look-up. Names and attributes must hold nothing that a user sent or stored.
 */
export function inSpan<Value>(
  name: string,
  attributes: Attributes,
  work: () => Promise<Value>,
): Promise<Value> {
  if (!trace.getActiveSpan()?.isRecording()) return work();
  return tracer().startActiveSpan(name, { attributes }, async (span) => {
    try {
      return await work();
    } catch (error) {
      // Only its class, since a message can quote the input.
      span.setAttribute("error.type", error instanceof Error ? error.name : "_OTHER");
      span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.end();
    }
  });
}

/** One batch of a request's loads. */
export function inLoadSpan<Value>(what: string, keys: number, load: () => Promise<Value>): Promise<Value> {
  return inSpan(`assay.load ${what}`.trimEnd(), { "assay.load.keys": keys }, load);
}
