import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { CheckError } from "../../src/scan/source.js";
import { trinoAddress } from "../../src/scan/engines/trino/address.js";
import { TrinoClient } from "../../src/scan/engines/trino/client.js";

let answers, requests, port;
const server = createServer(async (request, response) => {
  requests.push({
    line: `${request.method} ${request.url}`,
    headers: request.headers,
    body: await text(request),
  });
  if (request.method === "DELETE") response.writeHead(204).end();
  else answers.shift()?.(response);
});
beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  ({ port } = server.address());
});
afterAll(() => (server.closeAllConnections(), server.close()));

const page =
  (next, more = {}) =>
  (response) =>
    response.end(JSON.stringify({ id: "q", nextUri: next && `http://127.0.0.1:${port}/${next}`, ...more }));
const status = (code, headers?) => (response) => response.writeHead(code, headers).end();
const lines = () => requests.map(({ line }) => line);

/** The server gives these answers in turn, and then none. */
function ask(given, { timeout = 10, signal = undefined, user = "ann", env = {} } = {}) {
  [answers, requests] = [given, []];
  const address = trinoAddress(`trino://${user}@127.0.0.1:${port}/lake/sales`, env);
  return new TrinoClient(address, timeout, signal).rows("SELECT 'é'");
}

describe("Trino's protocol", () => {
  it("follows the pages to the last, and keeps each number as it was sent", async () => {
    const last = String.raw`{"id":"q","data":[[9007199254740993,-1.5E-7,true,null,"a \"1\" \\"]]}`;
    const rows = await ask([
      page("a"),
      page("b?c=1", { data: [[1]] }),
      page("d"),
      (response) => response.end(last),
    ]);
    expect(rows).toEqual([["1"], ["9007199254740993", "-1.5E-7", "true", null, 'a "1" \\']]);
    expect(lines()).toEqual(["POST /v1/statement", "GET /a", "GET /b?c=1", "GET /d"]);
    expect(requests[0]).toMatchObject({
      body: "SELECT 'é'",
      headers: { "x-trino-user": "ann", "x-trino-catalog": "lake", "x-trino-schema": "sales" },
    });
  });

  it("repeats a request that meets a busy server or a dropped connection, and no row with it", async () => {
    const drop = (response) => response.destroy();
    const given = [
      status(502),
      status(429),
      page("a", { data: [[1]] }),
      status(503),
      status(504),
      page("b"),
      drop,
    ];
    expect(await ask([...given, page(null, { data: [[2]] })])).toEqual([["1"], ["2"]]);
    expect(requests).toHaveLength(8);
  });

  it("waits as long as Retry-After asks, and blames the server if time runs out", async () => {
    await expect(ask([status(429, { "Retry-After": "60" }), page(null)], { timeout: 0.3 })).rejects.toThrow(
      /^Cannot scan Trino at .*status 429, and --timeout is/,
    );
    expect(requests).toHaveLength(1);
  });

  it("gives no rows of a query that fails after its first", async () => {
    const error = { message: "line 1:8: Division by zero" };
    await expect(ask([page("a", { data: [[1]] }), page(null, { error })])).rejects.toEqual(
      new CheckError("Division by zero"),
    );
  });

  it.each([
    ["status 500", status(500)],
    ["status 302", status(302, { Location: "/elsewhere" })],
    ["valid password or JWT", status(401)],
    ["not in Trino's protocol", (response) => response.end("{}")],
    ["not in Trino's protocol", (response) => response.end("<html>")],
  ])("ends the scan and cancels the query: %s", async (reason, answer) => {
    const error = await ask([page("a", { data: [[1]] }), answer]).catch((thrown) => thrown);
    expect(error).not.toBeInstanceOf(CheckError);
    expect(error.message).toContain(reason);
    expect(lines().slice(1)).toEqual(["GET /a", "DELETE /a"]);
  });

  it("cancels a query that takes too long", async () => {
    await expect(ask([page("a"), page("b")], { timeout: 1 })).rejects.toMatchObject({ timedOut: true });
    expect(lines().at(-1)).toBe("DELETE /b");
  });

  it("cancels the query on Ctrl-C", async () => {
    const controller = new AbortController();
    await expect(ask([page("a"), () => controller.abort()], { signal: controller.signal })).rejects.toThrow(
      "interrupted",
    );
    expect(lines().at(-1)).toBe("DELETE /a");
  });

  it("does not follow a page to another host", async () => {
    const elsewhere = page(null, { nextUri: `http://localhost:${port}/a` });
    await expect(ask([elsewhere, page(null)])).rejects.toThrow("which --from does not name");
    expect(requests.map(({ headers }) => headers.host)).not.toContain(`localhost:${port}`);
  });

  it.each([
    { user: "ann:s3cret" },
    { env: { ASSAY_TRINO_PASSWORD: "s3cret" } },
    { env: { ASSAY_TRINO_JWT: "s3cret" } },
  ])("sends no secret to a server without TLS: %j", async (options) => {
    await expect(ask([page(null)], options)).rejects.toThrow("does not speak TLS");
    expect(requests).toEqual([]);
  });
});

describe("a Trino address", () => {
  it.each([
    ["trino://ann@host/lake", "http://host:8080"],
    ["trino://ann@host:443/lake", "https://host"],
    ["trino://ann:s3cret@host/lake", "https://host"],
    ["trino://ann@[::1]:8443/lake?ssl=true", "https://[::1]:8443"],
  ])("%s is %s", (text, origin) => expect(trinoAddress(text, {}).origin).toBe(origin));

  it.each([
    ["trino://ann:s3cret@host", "must look like"],
    ["trino://ann:1/s3cret@host", "must look like"],
    ["trino://ann:s3cret%@host/lake", "must look like"],
    ["trino://host/lake", "needs a user"],
    ["trino://ann:s3cret@host/lake?ssl=false", "only sent over TLS"],
    ["trino://ann@host/lake?password=s3cret", "takes only the parameters"],
    ["trino://ann:s3cret@host/lake?sslrootcert=missing.pem", "cannot be read (ENOENT)"],
  ])("%s is refused, without its password", (text, reason) => {
    expect(() => trinoAddress(text, {})).toThrow(reason);
    expect(() => trinoAddress(text, {})).not.toThrow("s3cret");
  });
});
