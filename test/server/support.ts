import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { Access } from "../../src/server/access/access.js";
import { Assay } from "../../src/server/assay.js";
import { startHttp } from "../../src/server/http.js";

export const TOKENS = {
  ASSAY_READ_TOKENS: "catalog:read-secret",
  ASSAY_TRIAGE_TOKENS: "steward:triage-secret",
  ASSAY_WRITE_TOKENS: "airflow:write-secret, dbt:second-write-secret",
  ASSAY_ADMIN_TOKENS: "ana:admin-secret",
};

export const bearer = (token) => (token ? { authorization: `Bearer ${token}` } : {});

/** Another server on the database of a `startAssay`. `env` holds the variables of access. */
export function startBeside({ dataSource }, { env = {}, ...options } = {}) {
  const settings = { log: console.error, host: "127.0.0.1", port: 0, access: new Access(env), ...options };
  return startHttp(new Assay({ dataSource }, settings), settings);
}

/** The same, for the length of one test. */
export async function urlBeside(assay, options) {
  const server = await startBeside(assay, options);
  onTestFinished(server.stop);
  return server.url;
}

/** A GET, or with a body a POST of JSON. Unlike fetch, it lets a test choose the Host header. */
export function send(url, { body = undefined, headers = {}, method = body ? "POST" : "GET" } = {}) {
  const options = { method, headers: { ...(body && { "content-type": "application/json" }), ...headers } };
  return new Promise((resolve, reject) => {
    request(url, options, (reply) => resolve(replyOf(reply)))
      .on("error", reject)
      .end(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
}

export async function replyOf(reply) {
  const content = await text(reply);
  const json = content && reply.headers["content-type"]?.includes("json") ? JSON.parse(content) : {};
  return { ...json, status: reply.statusCode, headers: reply.headers, text: content };
}

export function ask(url, query, { variables = {}, token = undefined, headers = {} } = {}) {
  return send(url, { body: { query, variables }, headers: { ...bearer(token), ...headers } });
}

export function refusal(status, code, words) {
  return { status, errors: [{ message: expect.stringContaining(words), extensions: { code } }] };
}

export const RECORD = `mutation ($input: RunInput!) { recordRun(input: $input) { created } }`;

export function lineageEvent(runId) {
  const job = { namespace: "etl", name: "load" };
  return { eventType: "COMPLETE", eventTime: "2026-03-04T10:00:00Z", run: { runId }, job };
}
