import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { ConnectionOptions } from "node:tls";
import { InputError } from "../model/errors.js";

/** As pg takes it: false is no encryption. */
export type Tls = ConnectionOptions | false;

const MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];
/** pg's own `ssl` parameter, which psql does not have. */
const MODE_OF_SSL = new Map([
  ["true", "verify-full"],
  ["1", "verify-full"],
  ["false", "disable"],
  ["0", "disable"],
]);
/** The files that psql reads from ~/.postgresql when none is named. */
const DEFAULT_FILES = { sslrootcert: "root.crt", sslcert: "postgresql.crt", sslkey: "postgresql.key" };

/** The mode that the address or the variables ask for, if any. */
export function sslModeOf(parameters: URLSearchParams): string | undefined {
  const ssl = parameters.get("ssl") ?? "";
  const given = parameters.get("sslmode") || MODE_OF_SSL.get(ssl) || ssl || process.env.PGSSLMODE;
  if (given) return given;
  // psql would take these as `prefer`, but to pg they have always meant a verified connection.
  const impliesTls =
    Object.keys(DEFAULT_FILES).some((name) => parameters.get(name)) ||
    parameters.get("sslnegotiation") === "direct";
  return impliesTls || settingOf(parameters, "sslrootcert") === "system" ? "verify-full" : undefined;
}

/** The ways to connect that psql tries under this mode, in order. */
export function tlsAttempts(mode: string, parameters: URLSearchParams, flag: string): Tls[] {
  if (mode === "disable") return [false];
  if (mode !== "no-verify" && !MODES.includes(mode))
    throw InputError.at(flag, `sslmode, or PGSSLMODE, must be one of ${MODES.join(", ")}`);
  const usesSystemRoots = settingOf(parameters, "sslrootcert") === "system";
  if (usesSystemRoots && mode !== "verify-full")
    throw InputError.at(flag, "sslrootcert=system needs sslmode=verify-full");

  const ca = usesSystemRoots || mode === "no-verify" ? undefined : fileOf(parameters, "sslrootcert", flag);
  const tls: ConnectionOptions = {
    ca,
    cert: fileOf(parameters, "sslcert", flag),
    key: fileOf(parameters, "sslkey", flag),
    rejectUnauthorized: ca !== undefined || mode.startsWith("verify-"),
    // Anyone can get a certificate from a public authority, so without a root of one's own the name always counts.
    ...(ca !== undefined && mode !== "verify-full" && { checkServerIdentity: () => undefined }),
  };
  if (mode === "allow") return [false, tls];
  return mode === "prefer" ? [tls, false] : [tls];
}

export function settingOf(parameters: URLSearchParams, name: string): string | undefined {
  return parameters.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;
}

function fileOf(
  parameters: URLSearchParams,
  name: keyof typeof DEFAULT_FILES,
  flag: string,
): string | undefined {
  const named = settingOf(parameters, name);
  const path = named ?? join(homedir(), ".postgresql", DEFAULT_FILES[name]);
  if (!named && !existsSync(path)) return undefined;
  let text: string;
  try {
    text = readFileSync(path, "utf8");
  } catch (error) {
    throw InputError.at(
      flag,
      `${name} names ${path}, which cannot be read (${(error as NodeJS.ErrnoException).code})`,
    );
  }
  // Node would take an empty root as leave to trust every public authority.
  if (!text.includes("-----BEGIN "))
    throw InputError.at(flag, `${name} names ${path}, which must be in PEM format`);
  return text;
}
