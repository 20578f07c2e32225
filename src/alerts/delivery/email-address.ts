import { readFileSync } from "node:fs";
import { domainToASCII } from "node:url";
import type { SMTPTransportOptions } from "nodemailer";
import type { InputError } from "../../model/errors.js";

export interface EmailSettings {
  server: SMTPTransportOptions;
  from: string;
  to: string[];
}

type Refuse = (fault: string) => InputError;

const PARAMETERS = ["from", "to", "tls", "ca"];
const MAILBOX = /^[\p{L}\p{N}.!#$%&'*+/=?^_`{|}~-]+@[\p{L}\p{N}.-]+$/u;
const ESCAPES = "in a user or password, write % / ? # , as %25 %2F %3F %23 %2C";

/** Reads `smtp://user:password@host:port?from=…&to=…`. No fault quotes it, since any part may be a password. */
export function emailSettingsOf(address: string, refuse: Refuse): EmailSettings {
  const url = URL.parse(address);
  if (!url?.hostname || url.hash || url.pathname.length > 1)
    throw refuse(`must look like name=email:smtp://user:password@host?from=…&to=…; ${ESCAPES}`);
  // A plus sign is part of a mailbox, and no space.
  const params = new URLSearchParams(url.search.replaceAll("+", "%2B"));
  if ([...params.keys()].some((name) => !PARAMETERS.includes(name)))
    throw refuse(`has a parameter that is none of ${PARAMETERS.join(", ")}`);
  const [from, ...more] = params.getAll("from");
  const to = [...new Set(params.getAll("to").map(asSent))];
  if (!from || more.length > 0 || to.length === 0 || ![from, ...to].every((mailbox) => MAILBOX.test(mailbox)))
    throw refuse(
      "needs one from= and a to= for each recipient, each a bare address such as data@example.com",
    );
  return { server: serverOf(url, params, refuse), from, to };
}

/** As nodemailer spells it, so that a refused recipient can be found in the list. */
function asSent(mailbox: string): string {
  return mailbox.replace(/(?<=@)[\p{L}\p{N}.-]+$/u, (domain) => domainToASCII(domain));
}

function serverOf(url: URL, params: URLSearchParams, refuse: Refuse): SMTPTransportOptions {
  const secure = url.protocol === "smtps:";
  const isPlain = params.has("tls");
  if (isPlain && (params.get("tls") !== "off" || secure))
    throw refuse("may have tls only as tls=off, and only with smtp://");
  const auth = credentialsOf(url, refuse);
  if (isPlain && auth) throw refuse("would send its password unencrypted; remove tls=off or the password");
  const ca = params.get("ca");
  return {
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port: Number(url.port || (secure ? 465 : 587)),
    secure,
    requireTLS: !isPlain,
    ignoreTLS: isPlain,
    ...(auth && { auth }),
    ...(ca !== null && { tls: { ca: certificatesIn(ca, refuse) } }),
  };
}

function credentialsOf(
  { username, password }: URL,
  refuse: Refuse,
): { user: string; pass: string } | undefined {
  if (!username && !password) return undefined;
  if (!username || !password) throw refuse("needs both a user and a password, or neither");
  try {
    return { user: decodeURIComponent(username), pass: decodeURIComponent(password) };
  } catch {
    throw refuse(`has a stray %; ${ESCAPES}`);
  }
}

function certificatesIn(path: string, refuse: Refuse): string {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    throw refuse(`has a ca= file that cannot be read: ${(error as NodeJS.ErrnoException).code}`);
  }
}
