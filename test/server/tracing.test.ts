import { Trace } from "@apollo/usage-reporting-protobuf";
import { context, propagation, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { startAssay } from "../support/assay.js";
import { ask, lineageEvent, RECORD, send, startBeside, TOKENS } from "./support.js";

const SCORE = '{ asset(id: "payroll") { score { value } } }';
const runOf = (id) => ({ id, results: [{ asset: "payroll", check: id, passed: 90, failed: 10 }] });
const entities = (count, field) =>
  `{ _entities(representations: [${'{ __typename: "Asset", id: "payroll" }'.repeat(count)}]) {
    ... on Asset { ${field} } } }`;

let assay, server;
beforeAll(async () => {
  assay = await startAssay();
  await assay.record(runOf("first"));
  server = await startBeside(assay, { inlineTrace: true, env: TOKENS });
});
afterAll(async () => {
  await server.stop();
  await assay.stop();
});

describe("a federated trace", () => {
  const asking = { token: "read-secret", headers: { "apollo-federation-include-trace": "ftv1" } };
  const nodesOf = (node) => [node, ...node.child.flatMap(nodesOf)];
  const nodesIn = ({ extensions }) => nodesOf(Trace.decode(Buffer.from(extensions.ftv1, "base64")).root);

  it.each([
    ["", SCORE],
    ["/scores", entities(1, "qualityScore { value }")],
    ["/namespaced", `{ quality ${SCORE} }`],
  ])("times each field of the same answer at /graphql%s", async (view, query) => {
    const traced = await ask(server.url + view, query, asking);
    const value = nodesIn(traced).find(({ responseName }) => responseName === "value");
    expect(value.endTime).toBeGreaterThan(value.startTime);
    const plain = await ask(server.url + view, query, { token: "read-secret" });
    expect(plain.extensions).toBeUndefined();
    expect(traced.data).toEqual(plain.data);
    expect(plain.text).toContain('"value":90');
  });

  it("is not given unless it is switched on", async () => {
    expect((await ask(assay.url, SCORE, asking)).extensions).toBeUndefined();
  });

  it("masks errors", async () => {
    const reply = await ask(server.url, "{ assets(first: -1) { totalCount } }", asking);
    expect(reply.errors[0].extensions.code).toBe("BAD_USER_INPUT");
    expect(nodesIn(reply).flatMap(({ error }) => error)).toMatchObject([{ message: "<masked>" }]);
  });

  it("is left out of a large answer, which is still whole", async () => {
    const aliases = Array.from({ length: 101 }, (_, index) => `id${index}: id`).join(" ");
    const { data, errors, extensions } = await ask(server.url, entities(100, aliases), asking);
    expect([data._entities[99].id100, errors, extensions]).toEqual(["payroll", undefined, undefined]);
  });
});

describe("OpenTelemetry spans", () => {
  const [TRACE, GATEWAY] = ["4bf92f3577b34da6a3ce929d0e0e4700", "00f067aa0ba90200"];
  const headers = { traceparent: `00-${TRACE}-${GATEWAY}-01` };
  const exporter = new InMemorySpanExporter();
  beforeAll(() => new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register());
  beforeEach(() => exporter.reset());
  afterAll(() => [trace, context, propagation].forEach((api) => api.disable()));

  const spanNamed = (name) =>
    vi.waitUntil(() => exporter.getFinishedSpans().find((span) => span.name === name), { interval: 5 });
  const parentOf = (span) => span.parentSpanContext?.spanId;
  const record = (input, options = { headers }) =>
    ask(server.url, RECORD, { variables: { input }, token: "write-secret", ...options });

  it("put a read's loads under its request, and that under the gateway's span", async () => {
    await assay.record(runOf("second"));
    await spanNamed("POST /graphql");
    exporter.reset();
    const query = '{ asset(id: "payroll") { score { value } issues { totalCount } } }';
    expect((await ask(server.url, query, { token: "read-secret", headers })).errors).toBeUndefined();
    const request = await spanNamed("POST /graphql");
    expect([request.spanContext().traceId, parentOf(request), request.kind]).toEqual([
      TRACE,
      GATEWAY,
      SpanKind.SERVER,
    ]);
    expect(request.attributes["http.response.status_code"]).toBe(200);
    for (const name of ["assay.snapshot", "assay.load assetSnapshots", "assay.load countsOfIssues"])
      expect(parentOf(await spanNamed(name))).toBe(request.spanContext().spanId);
  });

  it("keep each queued write in the trace of its own request", async () => {
    await Promise.all([record(runOf("third")), record(runOf("fourth"), {})]);
    const spans = await vi.waitUntil(
      () =>
        exporter.getFinishedSpans().filter(({ name }) => name === "POST /graphql").length === 2 &&
        exporter.getFinishedSpans(),
    );
    const requests = spans.filter(({ name }) => name === "POST /graphql");
    const writes = spans.filter(({ name }) => name === "assay.write recordRun");
    expect(writes.map(parentOf).sort()).toEqual(requests.map((span) => span.spanContext().spanId).sort());
  });

  it("cover OpenLineage events", async () => {
    const body = lineageEvent(crypto.randomUUID());
    await send(new URL("/api/v1/lineage", assay.url), { body, headers });
    const request = await spanNamed("POST /api/v1/lineage");
    expect(parentOf(await spanNamed("assay.write recordRun"))).toBe(request.spanContext().spanId);
  });

  it("mark a failure, and hold nothing that the caller sent", async () => {
    const mutation =
      'mutation Payroll { muteCheck(id: "payroll/unknown", reason: "payroll", until: "2999-01-01T00:00:00Z") { id } }';
    const { errors } = await ask(`${server.url}?payroll`, mutation, { token: "admin-secret", headers });
    expect(errors[0].extensions.code).toBe("BAD_USER_INPUT");
    await spanNamed("POST /graphql");
    expect((await spanNamed("assay.write muteCheck")).status).toEqual({ code: SpanStatusCode.ERROR });
    const recorded = exporter
      .getFinishedSpans()
      .map(({ name, attributes, events }) => [name, attributes, events]);
    expect(JSON.stringify(recorded)).not.toMatch(/payroll|secret|"ana"/i);
  });

  it("are not made for a trace that the gateway did not sample", async () => {
    await record(runOf("fifth"), { headers: { traceparent: `00-${TRACE}-${GATEWAY}-00` } });
    expect(exporter.getFinishedSpans()).toEqual([]);
  });
});
