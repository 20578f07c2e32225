import { LRUCache } from "lru-cache";
import type { NodemailerError } from "nodemailer";
import { type AlertPayload, messageIdOf } from "../payload.js";
import type { EmailSettings } from "./email-address.js";
import { emailMessage } from "./email-message.js";
import { type Failure, goneFailure, TIMEOUT_MS } from "./post.js";

/** A recipient that has not got a message, and the server's last answer for it. */
interface Refusal {
  recipient: string;
  code: number;
}

const FINAL = ", so the message is not tried again";

const isTemporary = ({ code }: Refusal): boolean => code < 500;

/** What the operator can do, by nodemailer's name for the step that failed. */
const HINTS: Record<string, string> = {
  EAUTH: "check the user and password",
  ETLS: "it offers no working STARTTLS, so use smtps://, or tls=off for a relay that you trust",
  EENVELOPE: "check from=, and whether it needs a user and password",
};

/** Sends alerts through one SMTP server. Its failures hold only codes, since a reply can quote a user or a mailbox. */
export class Mailer {
  /** For each message that is to be retried, so that those who have it do not get it again. */
  private readonly refusals = new LRUCache<string, Refusal[]>({ max: 10_000 });

  constructor(private readonly settings: EmailSettings) {}

  async send(notice: AlertPayload, cutOff?: AbortSignal): Promise<Failure | undefined> {
    const { createTransport } = await import("nodemailer");
    const { server, from, to } = this.settings;
    const id = messageIdOf(notice);
    const earlier = this.refusals.get(id);
    const envelope = { from, to: earlier?.filter(isTemporary).map(({ recipient }) => recipient) ?? to };
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    const signal = cutOff ? AbortSignal.any([cutOff, timeout]) : timeout;

    let rejected: NodemailerError[] | undefined;
    try {
      const message = { ...emailMessage(notice, this.settings), envelope, signal };
      rejected = (await createTransport(server).sendMail(message)).rejectedErrors;
    } catch (thrown) {
      const error = thrown as NodemailerError;
      if (cutOff?.aborted) return { error: "Assay stopped before the mail server answered" };
      if (timeout.aborted) return { error: "The mail server did not answer in time" };
      if (error.command !== "RCPT TO" || !error.rejectedErrors) return failureOf(error);
      rejected = error.rejectedErrors;
    }

    const refusals = [
      ...(earlier ?? []).filter((refusal) => !isTemporary(refusal)),
      ...(rejected ?? []).map(({ recipient = "", responseCode = 0 }) => ({ recipient, code: responseCode })),
    ];
    const isFinal = !refusals.some(isTemporary);
    this.refusals.set(id, isFinal ? undefined : refusals);
    if (refusals.length === 0) return undefined;
    const answers = refusals.map(
      ({ recipient, code }) => `${code} for recipient ${to.indexOf(recipient) + 1}`,
    );
    return {
      error: `The mail server answered ${answers.join(", ")} of ${to.length}${isFinal ? FINAL : ""}`,
      isFinal,
    };
  }
}

function failureOf({ code = "", originalCode, responseCode, command }: NodemailerError): Failure {
  if (!responseCode) {
    const cause = originalCode ?? (code || "unknown error");
    const hint = /CERT|SIGNATURE/.test(cause)
      ? "; check its host name, or give its authority's certificate as ca="
      : "";
    return { error: `Cannot reach the mail server: ${cause}${hint}` };
  }
  const answer = `The mail server answered ${responseCode}`;
  if (responseCode < 500) return { error: answer };
  if (command === "DATA") return { error: answer + FINAL, isFinal: true };
  // It has not seen the message yet, and would refuse every other too. They are kept until the settings are right.
  return goneFailure(answer + (HINTS[code] ? ` (${HINTS[code]})` : ""));
}
