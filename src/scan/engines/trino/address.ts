import { readFileSync } from "node:fs";
import { InputError } from "../../../model/errors.js";

export interface TrinoAddress {
  /** Such as `https://host:8443`. No request goes anywhere else. */
  origin: string;
  /** The part of the address that is safe to print. */
  place: string;
  catalog: string;
  schema: string | undefined;
  user: string | undefined;
  /** The header's value. It is only ever set with TLS. */
  authorization: string | undefined;
  /** What must be taken out of anything that the server says. */
  secrets: string[];
  /** The certificates to trust instead of Node's. */
  ca: Buffer | undefined;
}

const FORM =
  "must look like trino://user@host:8080/catalog or trino://user@host:8080/catalog/schema, with special characters percent-encoded";

function refuse(message: string): never {
  throw InputError.at("--from", message);
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return refuse(FORM);
  }
}

/** No message repeats any of the text, since a password with a bare `/`, `?` or `#` spills into the other parts. */
export function trinoAddress(text: string, env = process.env): TrinoAddress {
  const url = URL.canParse(text) ? new URL(text) : refuse(FORM);
  const [catalog, schema, ...more] = url.pathname.split("/").filter(Boolean).map(decoded);
  if (!url.hostname || !catalog || more.length > 0 || url.hash || url.pathname.includes("@")) refuse(FORM);
  const { ssl, sslrootcert, ...others } = Object.fromEntries(url.searchParams);
  if (Object.keys(others).length > 0 || !["true", "false", undefined].includes(ssl))
    refuse("takes only the parameters ssl=true, ssl=false and sslrootcert=<file> for Trino");

  const user = decoded(url.username) || undefined;
  if (!/^[ -~]*$/.test([user, catalog, schema].join("")))
    refuse("must spell the user, catalog and schema in ASCII, since Trino reads them from HTTP headers");
  const password = decoded(url.password) || env.ASSAY_TRINO_PASSWORD;
  const token = env.ASSAY_TRINO_JWT?.trim();
  if (password && token) refuse("has both a password and ASSAY_TRINO_JWT; give only one");
  if (!user && !token) refuse("needs a user, as in trino://user@host:8080/catalog");
  if (token && !/^[\w.~+/=-]+$/.test(token))
    throw InputError.at("ASSAY_TRINO_JWT", "must hold only the token, without Bearer or quotes");

  const credential = token || (password && Buffer.from(`${user}:${password}`).toString("base64"));
  if (credential && ssl === "false") refuse("has ssl=false, and a password or JWT is only sent over TLS");
  const isTls = ssl ? ssl === "true" : Boolean(credential || sslrootcert || url.port === "443");
  const host = `${url.hostname}:${url.port || (isTls ? 443 : 8080)}`;
  const base = `${isTls ? "https" : "http"}://${host}`;
  return {
    origin: URL.canParse(base) ? new URL(base).origin : refuse(FORM),
    place: `${host}/${catalog}`,
    catalog: catalog.toLowerCase(),
    schema: schema?.toLowerCase(),
    user,
    authorization: credential ? `${token ? "Bearer" : "Basic"} ${credential}` : undefined,
    secrets: [credential, password].filter((secret): secret is string => Boolean(secret)),
    ca: sslrootcert ? certificatesIn(sslrootcert) : undefined,
  };
}

function certificatesIn(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    return refuse(`has an sslrootcert that cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
}
