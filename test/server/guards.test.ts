import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { Access } from "../../src/server/access/access.js";
import { reliesOnLoopback } from "../../src/server/http.js";
import { startAssay } from "../support/assay.js";
import { runCli } from "../support/cli.js";
import { ask, lineageEvent, refusal, send, TOKENS, urlBeside } from "./support.js";

let assay;
beforeAll(async () => void (assay = await startAssay()));
afterAll(() => assay.stop());

const READ = "{ __typename }";
const WRITE = `mutation { applyCatalog(input: { assets: [{ id: "forged" }] }) { created } }`;

describe("without tokens", () => {
  it.each(["localhost", "LOCALHOST:4000", "127.0.0.1:80", "[::1]:4000"])("answers to %s", async (host) => {
    expect(await ask(assay.url, READ, { headers: { host } })).toMatchObject({ status: 200 });
  });

  it.each(["site.example", "localhost.site.example", "127.0.0.1.site.example:4000"])(
    "refuses the name %s on every route",
    async (host) => {
      for (const path of [
        "/graphql",
        "/graphql/scores",
        "/graphql/namespaced",
        "/metrics",
        "/healthz",
        "/api/v1/lineage",
      ]) {
        const headers = { host, "x-forwarded-host": "localhost" };
        expect(await send(new URL(path, assay.url), { headers })).toMatchObject(
          refusal(403, "FORBIDDEN", "only to localhost"),
        );
      }
    },
  );

  it("takes no write once ASSAY_ANONYMOUS is set", async () => {
    const url = await urlBeside(assay, { env: { ASSAY_ANONYMOUS: "read" } });
    expect(await ask(url, READ)).toMatchObject({ status: 200 });
    expect(await ask(url, WRITE, { token: "anything" })).toMatchObject({ status: 401 });
  });

  it.each(["0.0.0.0", "::", ""])("will not listen on %j, unless it is told to or has tokens", (host) => {
    expect(() => reliesOnLoopback({ host })).toThrow("--allow-unauthenticated");
    expect(() => reliesOnLoopback({ host, access: new Access({ ASSAY_ANONYMOUS: "read" }) })).toThrow();
    expect(reliesOnLoopback({ host, allowUnauthenticated: true })).toBe(false);
    expect(reliesOnLoopback({ host, access: new Access(TOKENS) })).toBe(false);
  });
});

it.each([{ env: TOKENS }, { allowUnauthenticated: true }])("answers to any name with %j", async (options) => {
  const url = await urlBeside(assay, options);
  const reply = await ask(url, READ, { token: "read-secret", headers: { host: "assay.example" } });
  expect(reply.status).toBe(200);
});

const JWT = { ASSAY_JWT_ISSUER: "issuer", ASSAY_JWT_AUDIENCE: "assay" };

it.each([
  [{ ASSAY_HOST: "0.0.0.0" }, "add --allow-unauthenticated"],
  [{ ASSAY_READ_TOKENS: "a:b,hunter2" }, "ASSAY_READ_TOKENS: entry 2 must be name:secret"],
  [{ ASSAY_READ_TOKENS: "a:hunter2", ASSAY_ADMIN_TOKENS: "b:hunter2" }, '"a" and "b" have one secret'],
  [{ ASSAY_ANONYMOUS: "write" }, 'ASSAY_ANONYMOUS: must be "read"'],
  [JWT, "set all of ASSAY_JWKS_URL"],
  [{ ...JWT, ASSAY_JWKS_URL: "http://me:hunter2@127.0.0.1/keys" }, "with no password"],
  [{ ASSAY_CORS_ORIGINS: "catalog.example" }, '"catalog.example" must look like https://'],
])("refuses to start with %j, before it makes a database", async (env, words) => {
  // No database can be made beneath a file, so a server that got past the check would still not start.
  const folder = "package.json/data";
  const { status, stderr } = await runCli(["serve", "--port", "0", "--data-dir", folder], { env });
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
  expect(stderr).not.toContain("hunter2");
});

describe("another site's page", () => {
  const ALLOWED = "access-control-allow-origin";
  const preflight = (url, origin) => {
    const asked = {
      "access-control-request-method": "POST",
      "access-control-request-headers": "authorization",
    };
    return send(url, { method: "OPTIONS", headers: { origin, ...asked } });
  };

  it("may not call by default", async () => {
    expect((await preflight(assay.url, "https://site.example")).headers).not.toHaveProperty(ALLOWED);
  });

  it("may call from a listed origin, and can read a refusal", async () => {
    const origin = "https://catalog.example";
    const url = await urlBeside(assay, { env: TOKENS, corsOrigins: [origin] });
    expect(await preflight(url, origin)).toMatchObject({
      status: 204,
      headers: { [ALLOWED]: origin, "access-control-allow-headers": "authorization" },
    });
    expect(await ask(url, READ, { headers: { origin } })).toMatchObject({
      status: 401,
      headers: { [ALLOWED]: origin },
    });
    expect((await preflight(url, `${origin}.site.example`)).headers).not.toHaveProperty(ALLOWED);
  });

  it("may call from anywhere with *", async () => {
    const url = await urlBeside(assay, { env: TOKENS, corsOrigins: ["*"] });
    expect((await preflight(url, "https://site.example")).headers[ALLOWED]).toBe("*");
  });

  it.each(["text/plain", "application/x-www-form-urlencoded", "multipart/form-data"])(
    "cannot write with a form of %s",
    async (type) => {
      const headers = { "content-type": type };
      expect(await ask(assay.url, WRITE, { headers })).toMatchObject(refusal(400, "BAD_REQUEST", "CSRF"));
      const lineage = new URL("/api/v1/lineage", assay.url);
      expect(await send(lineage, { body: lineageEvent("forged"), headers })).toMatchObject({ status: 415 });
    },
  );

  it("cannot write with a link", async () => {
    const link = `${assay.url}?query=${encodeURIComponent(WRITE)}`;
    expect(await send(link)).toMatchObject(refusal(400, "BAD_REQUEST", "CSRF"));
    expect(await send(link, { headers: { "apollo-require-preflight": "1" } })).toMatchObject({ status: 405 });
    expect(await assay.query(`{ asset(id: "forged") { id } }`)).toEqual({ asset: null });
  });
});
