import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";

export interface Address {
  host: string;
  port: number;
}

export interface Listener {
  /** Where a client on this machine reaches it, such as `http://127.0.0.1:4000`. */
  readonly origin: string;
  /** Takes no new requests, and gives those under way some time to finish. */
  close(): Promise<void>;
}

const GRACE_MS = 10_000;
const IDLE_SWEEP_MS = 50;

const LOOPBACK_FOR_WILDCARD = new Map([
  ["0.0.0.0", "127.0.0.1"],
  ["::", "::1"],
]);

export async function listen(app: RequestListener, { host, port }: Address): Promise<Listener> {
  const server = createServer(app).listen(port, host);
  await once(server, "listening").catch((cause: NodeJS.ErrnoException) => {
    const message =
      cause.code === "EADDRINUSE"
        ? `Port ${port} on ${host} is already in use. Choose another with --port, or any free one with --port 0.`
        : `Cannot listen on ${host}, port ${port}: ${cause.message}`;
    throw new Error(message, { cause });
  });
  const bound = server.address() as AddressInfo;
  const address = LOOPBACK_FOR_WILDCARD.get(bound.address) ?? bound.address;
  return {
    origin: `http://${isIPv6(address) ? `[${address}]` : address}:${bound.port}`,
    close: () => drain(server),
  };
}

async function drain(server: Server): Promise<void> {
  // A kept-alive connection that is busy now would otherwise stay open after its answer.
  const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await new Promise((closed) => server.close(closed));
  clearInterval(sweep);
  clearTimeout(deadline);
}
