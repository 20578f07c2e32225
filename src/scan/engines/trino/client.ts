import { z } from "zod";
import { CheckError, type Row } from "../../source.js";
import type { TrinoAddress } from "./address.js";
import { send, type TrinoResponse } from "./http.js";

const CANCEL_MS = 5000;

const PAGE = z.object({
  id: z.string(),
  nextUri: z.url().nullish(),
  data: z.array(z.array(z.unknown())).nullish(),
  error: z.object({ message: z.string().nullish(), errorName: z.string().nullish() }).nullish(),
});

type Page = z.infer<typeof PAGE>;

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.eE+-]*)/g;

/** Runs statements over Trino's HTTP protocol. */
export class TrinoClient {
  constructor(
    private readonly address: TrinoAddress,
    /** In seconds, for each statement. */
    private readonly timeout: number,
    private readonly interrupted?: AbortSignal,
  ) {}

  /** Each value is text. What Trino says against the statement is a `CheckError`; any other error ends the scan. */
  async rows(sql: string): Promise<Row[]> {
    const stop = new AbortController();
    const abort = (): void => stop.abort();
    const timer = setTimeout(abort, this.timeout * 1000);
    this.interrupted?.addEventListener("abort", abort);
    if (this.interrupted?.aborted) abort();

    const rows: Row[] = [];
    let next: string | undefined;
    // Why the server, and not the statement, is to blame if time runs out now.
    let trouble: string | undefined = "it did not answer";
    try {
      do {
        const request = next
          ? ({ method: "GET", path: next } as const)
          : ({ method: "POST", path: "/v1/statement", body: sql } as const);
        const page = pageOf(
          await send(this.address, { ...request, signal: stop.signal }, (why) => (trouble = why)),
        );
        trouble = undefined;
        const uri = page.nextUri ? new URL(page.nextUri) : undefined;
        next = uri && uri.pathname + uri.search;
        if (uri && uri.origin !== this.address.origin) throw new Error(misdirected(uri));
        if (page.error)
          throw new CheckError(this.messageOf(page.error), page.error.errorName === "EXCEEDED_TIME_LIMIT");
        for (const row of page.data ?? []) rows.push(row.map(textOf));
      } while (next);
      return rows;
    } catch (error) {
      if (next) await this.cancel(next);
      if (this.interrupted?.aborted) throw new Error("The scan was interrupted; nothing was stored");
      if (error instanceof CheckError) throw error;
      if (!stop.signal.aborted) throw this.failure(reasonOf(error as Error));
      const limit = `--timeout is ${this.timeout} seconds`;
      throw trouble
        ? this.failure(`${trouble}, and ${limit}`)
        : new CheckError(`the query was cancelled; ${limit}`, true);
    } finally {
      clearTimeout(timer);
      this.interrupted?.removeEventListener("abort", abort);
    }
  }

  /** If this fails too, Trino drops the query once nobody has asked for its pages for a while. */
  private async cancel(path: string): Promise<void> {
    await send(this.address, { method: "DELETE", path, signal: AbortSignal.timeout(CANCEL_MS) }).catch(
      () => undefined,
    );
  }

  /** A line and column would point into a statement that the user did not write. */
  private messageOf({ message, errorName }: NonNullable<Page["error"]>): string {
    return this.withoutSecrets(message ?? errorName ?? "the query failed").replace(/^line \d+:\d+: /, "");
  }

  private failure(reason: string): Error {
    return new Error(
      `Cannot scan Trino at ${this.address.place}: ${this.withoutSecrets(reason)}; nothing was stored`,
    );
  }

  private withoutSecrets(text: string): string {
    return this.address.secrets.reduce((rest, secret) => rest.replaceAll(secret, "***"), text);
  }
}

function pageOf({ status, body }: TrinoResponse): Page {
  if (status === 401) throw new Error("it needs a valid password or JWT (status 401)");
  if (status === 403) throw new Error("it refuses this user, or needs TLS (status 403)");
  if (status !== 200) throw new Error(`it answered with status ${status}`);
  try {
    // Numbers are quoted first, because JSON.parse rounds those above 2^53.
    return PAGE.parse(
      JSON.parse(body.replace(STRING_OR_NUMBER, (token, number) => (number ? `"${token}"` : token))),
    );
  } catch {
    throw new Error("its answer is not in Trino's protocol");
  }
}

function textOf(value: unknown): string | null {
  return value === null || typeof value === "string" ? value : JSON.stringify(value);
}

function misdirected({ origin }: URL): string {
  return `it sends the client on to ${origin}, which --from does not name. Behind a proxy, Trino needs http-server.process-forwarded=true`;
}

function reasonOf({ code = "", message }: NodeJS.ErrnoException): string {
  if (code === "EPROTO")
    return "it does not speak TLS on this port, and a password or JWT is only sent over TLS";
  if (code.startsWith("HPE_")) return "its answer is not HTTP (if this port needs TLS, add ?ssl=true)";
  if (/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/.test(code))
    return `${message} (name its authority with ?sslrootcert=<file>)`;
  // Where a name has several addresses, the error has only a code.
  return message || code;
}
