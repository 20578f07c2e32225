import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { startAssay } from "../support/assay.js";
import { runCli } from "../support/cli.js";

const STATE = `{
  pipelines(first: 100) { nodes { id inputs { nodes { id } } outputs { nodes { id } }
    runs { nodes { key status startedAt finishedAt rowsAffected } } } }
  assets(first: 100) { nodes { id kind aliases upstream { nodes { id } } attributes(first: 100) { nodes { name dataType } } } }
  checks(first: 100) { nodes { id type results { nodes { at outcome value } } } }
}`;

/** Without the `nodes` wrappers, and with lists in an order that does not depend on arrival. */
function plain(value) {
  if (Array.isArray(value))
    return value.map(plain).sort((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));
  if (typeof value !== "object" || value === null) return value;
  return value.nodes
    ? plain(value.nodes)
    : Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plain(inner)]));
}

export function useLineageServer() {
  let assay;
  beforeAll(async () => void (assay = await startAssay()));
  beforeEach(() => assay.reset());
  afterAll(() => assay.stop());

  const post = (path, body, headers = {}) =>
    fetch(new URL(`/api/v1/${path}`, assay.url), {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: headers["content-encoding"] ? gzipSync(JSON.stringify(body)) : JSON.stringify(body),
    });
  return {
    post,
    reset: () => assay.reset(),
    query: (source) => assay.query(source),
    state: async () => plain(await assay.query(STATE)),
    postEach: async (events) => {
      for (const event of events) expect((await post("lineage", event)).status).toBe(200);
    },
    importFrom: async (path, stdin = "") => {
      const { status, stderr } = await runCli(["import", path, "--url", assay.url], { stdin });
      expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    },
  };
}
