import type { Dialect } from "../../dialect.js";
import { guardedBy, STANDARD_STATISTICS } from "../../sql.js";
import { CASTS } from "./casts.js";
import { literal } from "./literal.js";
import { valueOf } from "./values.js";

/**
 * On PostgreSQL 15 set_config can reset transaction_read_only, and no rollback undoes a nextval after that. The
 * others could hide a call to it, by running text as SQL or by spelling its name in escapes.
 */
const WAYS_OUT = /\b(?:set_config|query_to_xml\w*|ts_stat|ts_rewrite|dblink(?:_\w+)?)\b|\bU&"/i;

export const postgres: Dialect = {
  // A statement may have 1,664 columns, counting those that PostgreSQL adds for itself.
  maxOutputs: 1600,
  forbidden: WAYS_OUT,

  literal,
  typedLiteral: (text, type) => (type === "number" ? text : `${literal(text)}::timestamptz`),
  asText: (sql) => `(${sql})::text`,
  byCodePoint: (text) => `(${text}) COLLATE "C"`,

  valueOf,
  cast: (value, type) => CASTS[type](value),

  matches: (text, pattern) => `${text} ~ ${literal(pattern)}`,
  fitsDigits: (value, scale, precision) => {
    // A direct cast would round a float to 15 digits.
    const exact = `${CASTS.number(value).sql}::text::numeric`;
    const fits = precision === undefined ? "" : ` AND abs(${exact}) < 1e${precision - scale}`;
    return `min_scale(${exact}) <= ${scale}${fits}`;
  },
  hasType: ({ typeId }, type) => `${literal(type)}::regtype::oid = ${typeId}`,

  statistic: (of, sql) =>
    of === "median" ? `percentile_cont(0.5) WITHIN GROUP (ORDER BY ${sql})` : STANDARD_STATISTICS[of](sql),
  ageOfNewest: (time) =>
    `round(extract(epoch FROM now() - max(${guardedBy([`isfinite(${time})`], time)})::timestamptz))`,
  commonValues: (text, minRows, limit) => `
    SELECT json_agg(category ORDER BY category) FROM (
      SELECT category FROM (SELECT unnest(array_agg(${text}))) AS sampled (category)
      WHERE category IS NOT NULL GROUP BY category HAVING count(*) >= ${minRows}
      LIMIT ${limit}) AS common`,
};
