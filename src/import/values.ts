import { createHash } from "node:crypto";
import { DateTime } from "luxon";
import { groupBy } from "../model/collections.js";
import { InputError } from "../model/errors.js";
import { fold } from "../model/ids.js";
import type { Instant } from "../model/time.js";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** Makes `groupBy`, `group_by` and `Group By` one word. */
export function looseName(name: string): string {
  return fold(name).replace(/[\s_-]/g, "");
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

const YEAR_FIRST = /^(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)(?:[T ]\s*(\d\S*?)\s*(Z|UTC|GMT|[+-][\d:]+)?)?$/i;
const MAX_TIME_LENGTH = 64;

/** Reads a time that starts with its year. Other orders of day and month are ambiguous, and give nothing. */
export function parseTime(text: string, zone: string): Instant | undefined {
  const match = text.length > MAX_TIME_LENGTH ? null : YEAR_FIRST.exec(text.trim());
  if (!match) return undefined;
  const [, year = "", month = "", day = "", clock = "00:00", offset = ""] = match;
  const iso = `${year}-${month}-${day}T${clock.replace(/^\d:/, "0$&")}${offset.replace(/^[a-z]+$/i, "Z")}`;
  const time = DateTime.fromISO(iso, { zone });
  return time.isValid ? time.toMillis() : undefined;
}

export function requireTime(text: string, zone: string, place: string): Instant {
  const time = parseTime(text, zone);
  if (time === undefined) throw InputError.at(place, "must be a time, such as 2026-03-04T10:00:00Z");
  return time;
}

const PARTS_OF_A_TABLE_NAME = 3;

/** Supplies the leading parts that a name lacks: with `db.public`, `sales.orders` is `db.sales.orders`. */
export function qualify(name: string, prefix: string | undefined): string {
  if (!prefix || name.trim() === "" || fold(name).startsWith(fold(`${prefix}.`))) return name;
  const leading = prefix.split(".");
  const missing = Math.max(PARTS_OF_A_TABLE_NAME, leading.length + 1) - name.split(".").length;
  return [...leading.slice(0, Math.max(missing, 0)), name].join(".");
}

/** The first spelling of each id. */
export function distinctIds(ids: Iterable<string>): string[] {
  return [...groupBy(ids, fold).values()].flatMap((spellings) => spellings.slice(0, 1));
}
