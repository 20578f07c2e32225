import { InputError } from "./errors.js";

/** The host and database of a connection string: the part that is safe to print. `flag` is where it was given. */
export function placeOf(connectionString: string, flag: string): string {
  if (!/^postgres(ql)?:\/\//.test(connectionString) || !URL.canParse(connectionString)) {
    throw InputError.at(
      flag,
      "must look like postgres://user:password@host:5432/database, with special characters percent-encoded",
    );
  }
  const { host, pathname } = new URL(connectionString);
  return host + pathname;
}
