import type { Statistic } from "../../checks-schema.js";
import type { Dialect } from "../../dialect.js";
import { STANDARD_STATISTICS, standardLiteral as literal } from "../../sql.js";
import { CASTS, timeLiteral } from "./casts.js";
import { fitsDigits, numberKey, numberLiteral } from "./numbers.js";
import { inJavaSyntax } from "./patterns.js";
import { asText, valueOf } from "./values.js";

/** A table function such as `system.query` hands its text to another database, where it may write. */
const TABLE_FUNCTION = /\bTABLE(?=\s*(?:\(|--|\/\*))/i;

const SYNONYMS = new Map([
  ["int", "integer"],
  ["numeric", "decimal"],
  ["double precision", "double"],
  ["text", "varchar"],
  ["character varying", "varchar"],
  ["timestamptz", "timestamp with time zone"],
  ["timestamp without time zone", "timestamp"],
]);

export function typeIdOf(type: string): string {
  const bare = type
    .toLowerCase()
    .replace(/\s*\(.*\)/s, "")
    .replace(/\s+/g, " ")
    .trim();
  return SYNONYMS.get(bare) ?? bare;
}

/** The product turns a bigint, whose sum can overflow, into a decimal, and leaves other types as they are. */
const sum = (sql: string): string => `sum((${sql}) * DECIMAL '1')`;

const STATISTICS: Record<Statistic, (sql: string) => string> = {
  ...STANDARD_STATISTICS,
  sum,
  // `avg` would round to the scale of a decimal.
  mean: (sql) => `CAST(${sum(sql)} AS double) / count(${sql})`,
  // `approx_percentile` could pass a check that fails.
  median: (sql) =>
    `transform(ARRAY[array_sort(array_agg(CAST(${sql} AS double)) FILTER (WHERE ${sql} IS NOT NULL))], sorted -> sorted[(cardinality(sorted) + 1) / 2] / 2 + sorted[cardinality(sorted) / 2 + 1] / 2)[1]`,
};

export const trino: Dialect = {
  // Trino refuses a statement of a million characters, and compiles its expressions into Java methods of limited size.
  maxOutputs: 200,
  forbidden: TABLE_FUNCTION,

  literal,
  typedLiteral: (text, type) => (type === "number" ? numberLiteral(text) : timeLiteral(text)),
  asText,

  valueOf,
  cast: (value, type) => CASTS[type](value),
  numberKey,

  matches: (text, pattern) => `regexp_like(${text}, ${literal(inJavaSyntax(pattern))})`,
  fitsDigits,
  hasType: ({ typeId }, type) => String(typeId === typeIdOf(type)),

  statistic: (of, sql) => STATISTICS[of](sql),
  ageOfNewest: (time) =>
    `round(to_unixtime(now()) - to_unixtime(CAST(max(${time}) AS timestamp(6) with time zone)))`,
  commonValues: (text, minRows, limit) =>
    `json_format(CAST(slice(array_sort(map_keys(map_filter(histogram(${text}), (label, copies) -> copies >= ${minRows}))), 1, ${limit}) AS json))`,
};
