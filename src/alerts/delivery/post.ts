import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";

export interface Request {
  body: string;
  headers?: Record<string, string>;
  /** The body of a refusal is a code, such as Slack's `channel_not_found`. */
  expectsReason?: boolean;
}

export interface Failure {
  /**
   * Anyone with the read role sees this, so it holds only codes: an error's text could reveal the channel's
   * address.
   */
  error: string;
  /** How long the receiver asked to be left alone, in milliseconds. */
  retryAfter?: number | undefined;
  /** The receiver wants no more messages. */
  isGone?: boolean;
  /** The receiver will never take this message. */
  isFinal?: boolean;
}

/** Standard Webhooks advises 15 to 30 seconds. */
export const TIMEOUT_MS = 20_000;
const GONE = 410;
const REASON = /^[a-z][a-z_]*$/;
const LONGEST_REASON = 64;

/** Not `fetch`, which refuses some ports, and any address that holds a password. This follows no redirect. */
export async function post(
  url: URL,
  { body, headers, expectsReason }: Request,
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
    const { statusCode = 0 } = response;
    const isAccepted = statusCode >= 200 && statusCode < 300;
    const reason =
      expectsReason && !isAccepted ? await reasonIn(response, url).catch(() => undefined) : undefined;
    response.destroy();
    return isAccepted ? undefined : failureOf(response, reason);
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

/** A proxy's page may quote the address, so only a code that has nothing of the address is kept. */
async function reasonIn(response: IncomingMessage, { href, pathname }: URL): Promise<string | undefined> {
  let body = "";
  for await (const chunk of response) {
    body += String(chunk);
    if (body.length > LONGEST_REASON) return undefined;
  }
  const reason = body.trim();
  const secret = pathname.toLowerCase().split("/").findLast(Boolean);
  const quotesAddress = href.toLowerCase().includes(reason) || (secret && reason.includes(secret));
  return REASON.test(reason) && !quotesAddress ? reason : undefined;
}

function failureOf({ statusCode = 0, headers }: IncomingMessage, reason: string | undefined): Failure {
  const answer = `The receiver answered ${statusCode}${reason ? ` (${reason})` : ""}`;
  if (statusCode === GONE) return goneFailure(answer);
  const hint =
    statusCode >= 300 && statusCode < 400 ? "; redirects are not followed, so give the final address" : "";
  return { error: answer + hint, retryAfter: waitOf(headers["retry-after"]) };
}

export function goneFailure(answer: string): Failure {
  const error = `${answer}, so it is sent nothing more until a test of the channel succeeds or the server restarts`;
  return { error, isGone: true };
}

/** The header holds seconds or a date. */
function waitOf(retryAfter = ""): number | undefined {
  const wait = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return wait > 0 ? wait : undefined;
}
