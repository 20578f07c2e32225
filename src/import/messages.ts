import { MAX_TEXT_LENGTH } from "../model/input/fields.js";
import type { ImportOptions } from "./format.js";

export function clipped(text: string): string {
  return text.slice(0, MAX_TEXT_LENGTH).toWellFormed();
}

const CONNECTION_STRING = /\b[\w+]{1,30}:\/\/\S+|\b(?:password|pwd|token|secret)\s?=\s?\S+/gi;

/** After its first line, a database error goes on to quote SQL and cell values. */
export function safeMessage(message: string, { exceptions }: ImportOptions): string {
  const kept = exceptions ? message.trim() : message.trim().replace(/[\r\n].*/s, "");
  return clipped(kept.replace(CONNECTION_STRING, "[removed]").replaceAll("\0", ""));
}
