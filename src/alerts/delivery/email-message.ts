import type { SendMailOptions } from "nodemailer";
import { type AlertPayload, HEADINGS, messageIdOf } from "../payload.js";
import { inline } from "../wording.js";
import type { EmailSettings } from "./email-address.js";

/** Plain text only, so that no name can be markup. A user's text is in no header but the subject. */
export function emailMessage(notice: AlertPayload, { from, to }: EmailSettings): SendMailOptions {
  const { message, ruleId, subject, confidence } = notice.data;
  const idOf = (type: AlertPayload["type"]): string =>
    `<${messageIdOf({ ...notice, type })}${from.slice(from.indexOf("@"))}>`;
  // At the start, since an inbox shows a score and cuts off the confidence after it.
  const heading = HEADINGS[notice.type] + (confidence?.low ? " (unverified)" : "");
  // A mail reader would decode "=?utf-8?…?=" in a name, even to a line break.
  const summary = inline(message.split("\n")[0] ?? "").replaceAll("=?", "= ?");
  return {
    from: { name: "Assay", address: from },
    to: to.map((address) => ({ name: "", address })),
    subject: `[Assay] ${heading}: ${summary}`,
    text: `${message}\n\nRule ${inline(ruleId)} on ${inline(subject.id)}, at ${notice.timestamp}\n`,
    messageId: idOf(notice.type),
    ...(notice.type === "alert.resolved" && {
      inReplyTo: idOf("alert.raised"),
      references: idOf("alert.raised"),
    }),
    // RFC 3834: no out-of-office replies.
    headers: { "Auto-Submitted": "auto-generated" },
  };
}
