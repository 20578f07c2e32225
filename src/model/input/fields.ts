import { IANAZone } from "luxon";
import { z } from "zod";
import type { Instant } from "../time.js";
import type { Json, Properties } from "../vocabulary.js";

/** Keeps any name inside the size of a PostgreSQL index entry. */
export const MAX_NAME_LENGTH = 512;
export const MAX_TEXT_LENGTH = 10_000;
export const MAX_JSON_DEPTH = 32;

const UNSTORABLE = "must not contain a NUL character or half of a surrogate pair; remove it";

function isStorable(value: string): boolean {
  return !value.includes("\0") && value.isWellFormed();
}

export function textUpTo(length: number, notText = "must be text; put it in quotes"): z.ZodString {
  return z
    .string({ error: (issue) => (issue.input == null ? "is required" : notText) })
    .max(length, `must be at most ${length} characters long`)
    .refine(isStorable, UNSTORABLE);
}

export const text = textUpTo(MAX_TEXT_LENGTH);

export const name = textUpTo(MAX_NAME_LENGTH).regex(/\S/, "must not be blank");

export const flag = z.boolean("must be true or false");

export const count = z.int("must be a whole number of rows").min(0, "must be 0 or more");

export const finite = z.number("must be a number");

export function between(min: number, max: number): z.ZodNumber {
  const error = `must be a number from ${min} to ${max}`;
  return z.number(error).min(min, error).max(max, error);
}

export function wholeBetween(min: number, max: number): z.ZodNumber {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.number(error).min(min, error).max(max, error).refine(Number.isInteger, error);
}

export const percentage = between(0, 100);

export const weight = between(0, 1_000_000);

export function oneOf<const Values extends readonly string[]>(
  values: Values,
): z.ZodEnum<z.core.util.ToEnum<Values[number]>> {
  return z.enum(values, `must be one of ${values.join(", ")}`);
}

export function listOf<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z.array(item, "must be a list");
}

export const timeZone = name.refine(
  (zone) => IANAZone.isValidZone(zone),
  "must be a time zone, such as Europe/Berlin or UTC",
);

const TIME_FORM = "must be a time with an offset, such as 2026-03-04T10:00:00Z";

export const instant = z
  .union([z.iso.datetime({ offset: true, error: TIME_FORM }), z.date()], TIME_FORM)
  .transform((time): Instant => new Date(time).getTime())
  .refine((time) => time >= 0, "must not be before 1970");

function jsonFault(value: unknown, depth: number): string | undefined {
  if (typeof value === "string") return isStorable(value) ? undefined : UNSTORABLE;
  if (typeof value !== "object" || value === null) return undefined;
  if (depth >= MAX_JSON_DEPTH) return `must not nest more than ${MAX_JSON_DEPTH} levels deep`;
  for (const [key, inner] of Object.entries(value)) {
    const fault = jsonFault(key, depth) ?? jsonFault(inner, depth + 1);
    if (fault) return fault;
  }
  return undefined;
}

function checkJson(value: unknown, context: z.RefinementCtx): void {
  const message = jsonFault(value, 0);
  if (message) context.addIssue({ code: "custom", message });
}

export const json = z.custom<Json>().superRefine(checkJson);

export const properties = z
  .custom<Properties>((value) => typeof value === "object" && value !== null && !Array.isArray(value), {
    error: "must be an object of names and values",
    abort: false,
  })
  .superRefine(checkJson);
