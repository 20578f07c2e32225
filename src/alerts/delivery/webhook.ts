import { Webhook } from "standardwebhooks";
import { InputError } from "../../model/errors.js";
import { type AlertPayload, messageIdOf } from "../payload.js";
import type { Request } from "./post.js";

const SECRET = /^(?:([^=]+)=)?whsec_([A-Za-z0-9+/]+={0,2})$/;
const LEAST_KEY_BYTES = 24;

export interface Signer {
  /** The one channel that it is for, if it is not shared. */
  channel: string | undefined;
  webhook: Webhook;
}

export function signersOf(secrets = ""): Signer[] {
  return secrets
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((entry) => {
      const [, channel, base64 = ""] = SECRET.exec(entry) ?? [];
      const key = Buffer.from(base64, "base64");
      if (key.length >= LEAST_KEY_BYTES) return { channel, webhook: new Webhook(key, { format: "raw" }) };
      throw InputError.at(
        "ASSAY_WEBHOOK_SECRET",
        `must be whsec_ and at least ${LEAST_KEY_BYTES} bytes in base64, after name= if it is for one channel; make one with: echo whsec_$(openssl rand -base64 32)`,
      );
    });
}

/** A request as https://www.standardwebhooks.com specifies. A retry keeps the id, and has a new timestamp. */
export function webhookRequest(notice: AlertPayload, signers: Webhook[]): Request {
  const body = JSON.stringify(notice);
  const id = messageIdOf(notice);
  const now = new Date();
  const timestamp = String(Math.floor(now.getTime() / 1000));
  // One for each secret, so that receivers can move from one to the next.
  const signatures = signers.map((signer) => signer.sign(id, now, body));
  const signed = signatures.length > 0 && { "webhook-signature": signatures.join(" ") };
  return { body, headers: { "webhook-id": id, "webhook-timestamp": timestamp, ...signed } };
}
