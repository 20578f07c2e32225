// The floor of a read: bare node:http that serializes a ready answer. PUT sets the answer.
import { createServer } from "node:http";
import { stdout } from "node:process";
import { json } from "node:stream/consumers";

let answer;

const server = createServer(async (request, response) => {
  const body = await json(request);
  if (request.method === "PUT") answer = body;
  response.setHeader("content-type", "application/json").end(JSON.stringify(answer));
}).listen(0, "127.0.0.1", () => stdout.write(`http://127.0.0.1:${server.address().port}/graphql\n`));
