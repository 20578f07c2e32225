import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";

export interface Request {
  body: string;
  headers?: Record<string, string>;
}

export interface Failure {
  /**
   * Anyone with the read role sees this, so it holds only codes: an error's text could reveal the channel's
   * address.
   */
  error: string;
  /** How long the receiver asked to be left alone, in milliseconds. */
  retryAfter?: number | undefined;
}

export const TIMEOUT_MS = 10_000;

/** Not `fetch`, which refuses some ports, and any address that holds a password. This follows no redirect. */
export async function post(
  url: URL,
  { body, headers }: Request,
  signal?: AbortSignal,
): Promise<Failure | undefined> {
  let timer: NodeJS.Timeout | undefined;
  try {
    const request = (url.protocol === "https:" ? https : http).request(url, {
      method: "POST",
      headers: { "content-type": "application/json", "user-agent": "Assay", ...headers },
      agent: false,
      signal,
    });
    timer = setTimeout(() => request.destroy(Object.assign(new Error(), { code: "ETIMEDOUT" })), TIMEOUT_MS);
    const [response] = (await once(request.end(body), "response")) as [IncomingMessage];
    // The status is the answer. Whatever becomes of the connection after it changes nothing.
    request.on("error", () => undefined);
    response.destroy();
    return failureOf(response);
  } catch (error) {
    const { code = "unknown error" } = error as NodeJS.ErrnoException;
    if (code === "ABORT_ERR") return { error: "Assay stopped before the receiver answered" };
    return {
      error:
        code === "ETIMEDOUT" ? "The receiver did not answer in time" : `Cannot reach the receiver: ${code}`,
    };
  } finally {
    clearTimeout(timer);
  }
}

function failureOf({ statusCode = 0, headers }: IncomingMessage): Failure | undefined {
  if (statusCode >= 200 && statusCode < 300) return undefined;
  const hint =
    statusCode >= 300 && statusCode < 400 ? "; redirects are not followed, so give the final address" : "";
  return { error: `The receiver answered ${statusCode}${hint}`, retryAfter: waitOf(headers["retry-after"]) };
}

/** The header holds seconds or a date. */
function waitOf(retryAfter = ""): number | undefined {
  const wait = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return wait > 0 ? wait : undefined;
}
