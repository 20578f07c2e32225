import { isJson } from "./json-guard.js";
import { guardedBy, literal } from "./sql.js";
import { isNumeric, type Value } from "./values.js";

// PostgreSQL 15 cannot try a cast, and one bad value would fail the whole statement. So each cast has a guard that
// admits only what is sure to be read.

export interface Cast {
  /** Absent when every value can be read. */
  guard?: string;
  /** Safe only behind the guard. */
  sql: string;
}

const NUMBER = String.raw`[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,3})?`;
const DAY_OF_ANY_YEAR = String.raw`(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31`;
const MULTIPLE_OF_FOUR = "(?:0[48]|[2468][048]|[13579][26])";
const DATE = String.raw`(?!0000)\d{4}-(?:${DAY_OF_ANY_YEAR})|(?:\d\d${MULTIPLE_OF_FOUR}|${MULTIPLE_OF_FOUR}00)-02-29`;
const CLOCK = String.raw`(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,9})?)?`;
const TIMESTAMP = String.raw`(?:${DATE})(?:[ T]${CLOCK}(?: ?(?:Z|UTC|[+-](?:0\d|1[0-5])(?::?[0-5]\d)?))?)?`;
const UUID = "[0-9a-fA-F]{8}(?:-?[0-9a-fA-F]{4}){3}-?[0-9a-fA-F]{12}";

/** In some locales `\d` and `\s` match more than a cast accepts. */
function matches(text: string, pattern: string, operator = "~"): string {
  const padding = String.raw`[ \t\r\n]*`;
  return `${text} ${operator} ${literal(`^${padding}(?:${pattern.replaceAll("\\d", "[0-9]")})${padding}$`)}`;
}

/** Even `numeric` overflows, given enough digits. */
function fromDigits({ text }: Value, pattern: string): Required<Cast> {
  return { guard: `(octet_length(${text}) < 1000 AND ${matches(text, pattern)})`, sql: `${text}::numeric` };
}

function number(value: Value): Cast {
  if (value.kind === "whole") return { sql: value.sql };
  // NaN sorts above infinity.
  if (value.kind === "number") return { guard: `abs(${value.sql}) < 'Infinity'`, sql: value.sql };
  return fromDigits(value, NUMBER);
}

function whole(bits: bigint): (value: Value) => Cast {
  const limit = 2n ** (bits - 1n);
  return (value) => {
    const { guard, sql } = isNumeric(value)
      ? { guard: `${value.sql} = trunc(${value.sql}::numeric)`, sql: value.sql }
      : fromDigits(value, String.raw`[+-]?\d+`);
    return { guard: guardedBy([guard], `${sql} >= ${-limit} AND ${sql} < ${limit}`), sql };
  };
}

function time(pattern: string): (value: Value) => Cast {
  return ({ kind, sql, text }) =>
    kind === "timestamp" ? { sql } : { guard: matches(text, pattern), sql: `${text}::timestamptz` };
}

const CASTS = {
  smallint: whole(16n),
  integer: whole(32n),
  bigint: whole(64n),
  number,
  numeric: number,
  date: time(DATE),
  timestamp: time(TIMESTAMP),
  boolean: ({ kind, sql, text }) =>
    kind === "boolean"
      ? { sql }
      : { guard: matches(text, "true|false|yes|no|on|off|[tfyn01]", "~*"), sql: `${text}::boolean` },
  uuid: ({ kind, sql, text }) =>
    kind === "uuid" ? { sql } : { guard: `${text} ~ '^${UUID}$'`, sql: `${text}::uuid` },
  json: ({ kind, sql, text }) => (kind === "json" ? { sql } : { guard: isJson(text), sql }),
  text: ({ text }) => ({ sql: text }),
} satisfies Record<string, (value: Value) => Cast>;

export type CastName = keyof typeof CASTS;
export const CAST_NAMES = Object.keys(CASTS) as CastName[];

export function cast(value: Value, type: CastName): Cast {
  return CASTS[type](value);
}

/** Null where the value cannot be read. */
export function orNull({ guard, sql }: Cast): string {
  return guardedBy(guard ? [guard] : [], sql);
}

const LITERALS = { number: new RegExp(`^(?:${NUMBER})$`), timestamp: new RegExp(`^(?:${TIMESTAMP})$`) };

/** What these values from the file are, if they are all numbers or all times. */
export function typeOfLiterals(values: string[]): "number" | "timestamp" | undefined {
  return (["number", "timestamp"] as const).find((type) => values.every((one) => LITERALS[type].test(one)));
}

export function typedLiteral(value: string): string {
  return LITERALS.number.test(value) ? value : `${literal(value)}::timestamptz`;
}
