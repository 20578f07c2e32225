import { storedToken } from "../state/token.js";

export interface Operation {
  query: string;
  variables?: unknown;
  operationName?: string | null;
}

interface Options {
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

const TOKEN_HINT = `Enter a token in the Headers tab, below the query, like this:

{ "Authorization": "Bearer <token>" }`;

/** The server's answer, or text that says what to do. As JSON, the hint would be shown with its quotes escaped. */
export async function request(operation: Operation, options: Options = {}): Promise<object | string> {
  try {
    const token = storedToken();
    const headers = new Headers({
      "content-type": "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
    });
    for (const [name, value] of Object.entries(options.headers ?? {})) headers.set(name, value);
    const body = JSON.stringify(operation);
    const response = await fetch(location.pathname, {
      method: "POST",
      headers,
      body,
      signal: options.signal,
    });
    const answer = (await response.json().catch(() => null)) as { errors?: { message: string }[] } | null;
    if (response.status !== 401) return answer ?? `The server answered ${response.status}, without JSON.`;
    const reason = headers.has("authorization") ? answer?.errors?.[0]?.message : undefined;
    return `${reason ?? "This server needs a token."}\n\n${TOKEN_HINT}`;
  } catch (error) {
    return `The request got no answer: ${(error as Error).message}\n\nCheck the headers, and that Assay is running.`;
  }
}
