import { once } from "node:events";
import { createServer, type RequestListener, type Server, type ServerOptions } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";

export interface Address {
  host: string;
  port: number;
}

interface Listener {
  /** Where a client on this machine reaches it, such as `http://127.0.0.1:4000`. */
  readonly origin: string;
  /** Takes no new requests, and gives those under way some time to finish. */
  close(graceMs?: number): Promise<void>;
}

const LEAST_GRACE_MS = 30_000;
/** Longer than a load balancer keeps an idle connection, or it would reuse one that is being closed. */
const KEEP_ALIVE_MS = 65_000;
const IDLE_SWEEP_MS = 50;

const LOOPBACK_FOR_WILDCARD = new Map([
  ["0.0.0.0", "127.0.0.1"],
  ["::", "::1"],
]);

export async function listen(
  app: RequestListener,
  { host, port }: Address,
  options: ServerOptions = {},
): Promise<Listener> {
  const server = createServer({ ...options, keepAliveTimeout: KEEP_ALIVE_MS }, app).listen(port, host);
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
    close: (graceMs = 0) => drain(server, Math.max(graceMs, LEAST_GRACE_MS)),
  };
}

async function drain(server: Server, graceMs: number): Promise<void> {
  // A kept-alive connection that is busy now would otherwise stay open after its answer.
  const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), graceMs);
  await new Promise((closed) => server.close(closed));
  clearInterval(sweep);
  clearTimeout(deadline);
}
