import type { Subject } from "../model/subjects.js";
import type { RequestLoaders } from "../reads/request-loaders.js";
import { labelOfLeaf } from "../scoring/explain/labels.js";

const MOST_DETAILS = 3;
export const FIRST_FEW = { after: null, limit: MOST_DETAILS };
const LONGEST_QUOTE = 200;

const LINE_BREAKERS = /[\s\p{Control}\p{Bidi_Control}]+/gu;

/** A user's text on one short line, so that it can neither fill a message nor pass for another line of it. */
export function inline(text: string): string {
  const line = text.replace(LINE_BREAKERS, " ").trim();
  return line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE - 1).toWellFormed()}…` : line;
}

export function nameOf(subject: Subject, { catalog }: RequestLoaders): string {
  if (subject.subjectKind === "ATTRIBUTE") return inline(subject.id);
  return inline(labelOfLeaf({ subject, aspect: null }, catalog.history));
}

/** To two decimals, or for a small number three digits. */
export function figure(value: number): string {
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2)));
}

/** A gain or a loss, with its sign. */
export function pointsIn(points: number): string {
  const amount = figure(Math.abs(points));
  return `${points > 0 ? "+" : "-"}${amount} ${amount === "1" ? "point" : "points"}`;
}

export function firstFew(lines: string[]): string[] {
  const more = lines.length - MOST_DETAILS;
  return more > 0 ? [...lines.slice(0, MOST_DETAILS), `and ${more} more`] : lines;
}
