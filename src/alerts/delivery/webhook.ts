import { createHmac } from "node:crypto";
import { InputError } from "../../model/errors.js";
import type { Notice } from "../notice.js";
import type { Request } from "./post.js";

// As https://www.standardwebhooks.com specifies.

const SECRET = /^whsec_([A-Za-z0-9+/]+={0,2})$/;
const LEAST_KEY_BYTES = 24;

/** With several secrets a message has a signature for each, so that receivers can move from one to the next. */
export function signingKeys(secrets = ""): Buffer[] {
  return secrets
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((secret) => {
      const key = Buffer.from(SECRET.exec(secret)?.[1] ?? "", "base64");
      if (key.length >= LEAST_KEY_BYTES) return key;
      throw InputError.at(
        "ASSAY_WEBHOOK_SECRET",
        `must be whsec_ and at least ${LEAST_KEY_BYTES} bytes in base64; make one with: echo whsec_$(openssl rand -base64 32)`,
      );
    });
}

/** The id is the same at every attempt, and the timestamp is that of this one. */
export function webhookRequest(notice: Notice, keys: Buffer[]): Request {
  const body = JSON.stringify(notice);
  const id = `${notice.data.alertId}-${notice.type.replace("alert.", "")}`;
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signatures = keys.map(
    (key) => `v1,${createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64")}`,
  );
  const signed = signatures.length > 0 && { "webhook-signature": signatures.join(" ") };
  return { body, headers: { "webhook-id": id, "webhook-timestamp": timestamp, ...signed } };
}
