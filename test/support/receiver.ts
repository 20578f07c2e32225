import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** A receiver of alerts on loopback. `answer` may be replaced; one that never ends the response hangs. */
export async function startReceiver() {
  const accept = (response, _request) => void response.end("ok");
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const received = { path: request.url, headers: request.headers, body, json: JSON.parse(body) };
    receiver.requests.push(received);
    receiver.answer(response, received);
  });
  const listen = (port) => once(server.listen(port, "127.0.0.1"), "listening");
  await listen(0);
  const { port } = server.address();
  const receiver = {
    url: `http://127.0.0.1:${port}`,
    requests: [],
    answer: accept,
    reset: () => {
      Object.assign(receiver, { requests: [], answer: accept });
      server.closeAllConnections();
    },
    stop: () => (server.closeAllConnections(), new Promise((closed) => server.close(closed))),
    restart: () => listen(port),
  };
  return receiver;
}
