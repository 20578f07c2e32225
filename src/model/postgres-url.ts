import { InputError } from "./errors.js";

/** The host and database of a connection string: the part that is safe to print. `flag` is where it was given. */
export function placeOf(connectionString: string, flag: string): string {
  const url = URL.canParse(connectionString) ? new URL(connectionString) : undefined;
  // A bare slash in a password moves the rest of it into the path.
  if (!url || !/^postgres(ql)?:$/.test(url.protocol) || `${url.pathname}${url.hash}`.includes("@")) {
    throw InputError.at(
      flag,
      "must look like postgres://user:password@host:5432/database, with special characters percent-encoded",
    );
  }
  return url.host + url.pathname;
}
