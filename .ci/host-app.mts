// An app that mounts the installed package. `.ci/package` runs it beside a database in which `orders` scores 90.
import assert from "node:assert";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createAssay } from "assay-subgraph";
import express, { type Request } from "express";
import { graphql } from "graphql";

const assay = await createAssay({
  dataDir: ".assay",
  authenticate: (request: Request) => (request.get("x-user") ? { role: "read" } : undefined),
});
const server = express()
  .use(express.json())
  .use("/quality", assay.router)
  .get("/quality/own", (_request, response) => response.send("the host's"))
  .listen(0, "127.0.0.1");
await once(server, "listening");
const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}/quality`;

const query = '{ asset(id: "orders") { score { value } } }';
const scored = { data: { asset: { score: { value: 90 } } } };
const ask = (headers: object) =>
  fetch(`${base}/graphql`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify({ query }),
  });
assert.deepEqual(await (await ask({ "x-user": "reader" })).json(), scored);
assert.equal((await ask({})).status, 401);
assert.equal(await (await fetch(`${base}/own`)).text(), "the host's");
assert.match(await (await fetch(`${base}/graphql`, { headers: { accept: "text/html" } })).text(), /GraphiQL/);

// Left open, as by a request that is cut off.
const contextValue = { assay: assay.session({ role: "read" }) };
assert.deepEqual(await graphql({ schema: assay.schema, source: query, contextValue }), scored);

server.close();
await assay.close();
console.log("The installed package runs inside another Express app");
