import { type AlertPayload, HEADINGS } from "../payload.js";
import { inline } from "../wording.js";
import type { Request } from "./post.js";

/** The most that Slack takes in one text object. */
const LONGEST_TEXT = 3000;

/** Slack formats nothing in a block of plain text. `text` is what a notification shows. */
export function slackRequest({ type, data: { message, ruleId, subject } }: AlertPayload): Request {
  const text = escaped(`${HEADINGS[type]}: ${message}`);
  const origin = escaped(`Rule ${inline(ruleId)} on ${inline(subject.id)}`);
  const blocks = [
    { type: "section", text: plain(text) },
    { type: "context", elements: [plain(origin)] },
  ];
  return { body: JSON.stringify({ text, blocks, mrkdwn: false, unfurl_links: false, unfurl_media: false }) };
}

function plain(text: string): object {
  return { type: "plain_text", text, emoji: false };
}

/** A mention or a link needs `<`. A text that is too long is cut between characters, never inside an escape. */
function escaped(text: string): string {
  const safe = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  if (safe.length <= LONGEST_TEXT) return safe;
  return `${safe
    .slice(0, LONGEST_TEXT - 1)
    .replace(/&\w*$/, "")
    .toWellFormed()}…`;
}
