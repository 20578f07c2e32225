import { HeaderMap } from "@apollo/server";
import { afterAll, beforeEach, describe, expect, it, vi } from "vitest";
import { RequestContext } from "../../src/graphql/context.js";
import { buildAssaySchema } from "../../src/graphql/schema.js";
import { createGraphqlServer } from "../../src/graphql/server.js";
import type { Writer } from "../../src/ingest/writer.js";
import { OWNER } from "../../src/model/caller.js";
import { Reader } from "../../src/reads/reader.js";
import type { Store } from "../../src/store/store.js";

const outage = new Error('password authentication failed for user "assay"');
const snapshot = vi.fn(() => Promise.reject(outage));
const log = vi.fn();
const server = await createGraphqlServer(buildAssaySchema(), log, "compiled");
beforeEach(() => vi.clearAllMocks());
afterAll(() => server.stop());

function contextWithoutDatabase() {
  const reader = new Reader({ snapshot } as unknown as Store, { clock: Date.now, cacheSize: 0 });
  return new RequestContext({ reader, writer: {} as Writer }, OWNER);
}

async function execute(query: string) {
  const { body } = await server.executeOperation({ query }, { contextValue: contextWithoutDatabase() });
  return body.kind === "single" ? body.singleResult : undefined;
}

describe("the GraphQL server, with its database down", () => {
  it("logs the failure once and tells the caller nothing of it", async () => {
    const result = await execute(
      `{ a: organization { score { value } } b: organization { id score { value } } }`,
    );

    expect(result?.data).toEqual({ a: { score: null }, b: { id: "organization", score: null } });
    expect(result?.errors).toEqual(
      ["a", "b"].map((field) => ({
        message: "Internal error. The server's log has the details.",
        path: [field, "score"],
        locations: expect.any(Array),
        extensions: { code: "INTERNAL_SERVER_ERROR" },
      })),
    );
    expect(log.mock.calls).toEqual([[outage]]);
  });

  it("still answers introspection and composition tools", async () => {
    const result = await execute(`{ __type(name: "Score") { name } _service { sdl } }`);

    expect(result?.data).toEqual({
      __type: { name: "Score" },
      _service: { sdl: expect.stringContaining("@key") },
    });
    expect(snapshot).not.toHaveBeenCalled();
  });

  it("refuses a request that another site's form could have sent", async () => {
    const { status, body } = await server.executeHTTPGraphQLRequest({
      httpGraphQLRequest: {
        method: "GET",
        headers: new HeaderMap(),
        search: "?query={__typename}",
        body: {},
      },
      context: async () => contextWithoutDatabase(),
    });

    expect(status).toBe(400);
    expect(body).toMatchObject({ string: expect.stringContaining("CSRF") });
  });
});
