import { request } from "node:http";
import { json } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, it } from "vitest";
import { listen } from "../../src/server/listen.js";
import { startAssay, type TestAssay } from "../support/assay.js";

let assay: TestAssay;
beforeAll(async () => void (assay = await startAssay()));
afterAll(() => assay.stop());

const JSON_BODY = { "content-type": "application/json" };

it("answers malformed JSON with a JSON error", async () => {
  const response = await fetch(assay.url, { method: "POST", headers: JSON_BODY, body: '{"query":' });
  expect(response.status).toBe(400);
  expect(await response.json()).toMatchObject({
    errors: [{ message: expect.stringContaining("could not be read") }],
  });
});

it("refuses a body over the limit, measured after decompression", async () => {
  const body = Buffer.concat(Array(257).fill(gzipSync(Buffer.alloc(2 ** 20, " "))));
  const headers = { ...JSON_BODY, "content-encoding": "gzip" };
  const response = await fetch(assay.url, { method: "POST", headers, body });
  expect(response.status).toBe(413);
  expect(await response.json()).toMatchObject({ errors: [{ message: expect.stringContaining("256 MB") }] });
});

it("gives GraphiQL to a browser and data to a program, at one address", async () => {
  const address = `${assay.url}?query={__typename}`;
  const page = await fetch(address, { headers: { accept: "text/html,*/*;q=0.8" } });
  expect((await page.text()).includes("<title>Assay</title>")).toBe(true);
  expect(await (await fetch(address, { headers: JSON_BODY })).json()).toEqual({
    data: { __typename: "Query" },
  });
});

it("points a lost client at the API", async () => {
  const response = await fetch(new URL("/api", assay.url));
  expect(response.status).toBe(404);
  expect(await response.text()).toContain("/graphql");
});

it("finishes a request under way before it stops", async () => {
  let closed: Promise<void> | undefined;
  const listener = await listen(
    (_request, response) => {
      closed = listener.close();
      setTimeout(() => response.end('"finished"'), 100);
    },
    { host: "127.0.0.1", port: 0 },
  );
  expect(
    await new Promise((resolve) => request(listener.origin, (reply) => resolve(json(reply))).end()),
  ).toBe("finished");
  await closed;
  await expect(fetch(listener.origin)).rejects.toThrow();
});

it("starts from nothing after a reset", async () => {
  const run = { id: "nightly", results: [{ asset: "shop.orders", check: "rows", passed: 9, failed: 1 }] };
  expect(await assay.record(run)).toMatchObject({ created: 1 });
  await assay.reset();
  expect(await assay.record(run)).toMatchObject({ created: 1 });
});
