import { InputError } from "./errors.js";

/** The host and database of a connection string: the part that is safe to print. `flag` is where it was given. */
export function placeOf(connectionString: string, flag: string): string {
  // A Unix socket's address has a user and no host, which is not a valid URL.
  const text = connectionString.replace(/^(\w+:\/\/)[^/?#]*@\//, "$1/");
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // A bare slash in a password moves the rest of it into the path.
  if (!url || !/^postgres(ql)?:$/.test(url.protocol) || `${url.pathname}${url.hash}`.includes("@")) {
    throw InputError.at(
      flag,
      "must look like postgres://user:password@host:5432/database, with special characters percent-encoded",
    );
  }
  const host = url.searchParams.get("host") || url.hostname.replaceAll(/%2f/gi, "/");
  const port = url.searchParams.get("port") || url.port;
  return `${host}${port && `:${port}`}${url.pathname}`;
}
