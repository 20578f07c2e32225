import { digest } from "../import/values.js";

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** As the SQL standard has it. Values are quoted and not bound, so that what `--dry-run` prints can be run as it is. */
export function standardLiteral(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** A name that no column of the table has, and that is the same for the same thing. */
export function nameFor(thing: string): string {
  return `assay_${digest(thing)}`;
}

/** SQL from the file. The line break ends a comment at its end. */
export function enclosed(fragment: string): string {
  return `(${fragment}${fragment.includes("--") ? "\n" : ""})`;
}

/** The words and quoted names of some SQL, outside its strings and comments. */
export function namesIn(fragment: string): string[] {
  const tokens = fragment.matchAll(/'[^']*'|--.*|"((?:[^"]|"")+)"|([\p{L}\p{N}_]+)/gu);
  return [...tokens].flatMap(([, quoted, word]) => quoted?.replaceAll('""', '"') ?? word ?? []);
}

/** Null unless every predicate holds. Unlike AND, CASE promises not to evaluate what a predicate protects. */
export function guardedBy(predicates: readonly string[], sql: string): string {
  return predicates.reduceRight((inner, predicate) => `CASE WHEN ${predicate} THEN ${inner} END`, sql);
}

/** Not FILTER, which Trino refuses on a window function. */
export function countThrough(predicates: readonly string[]): string {
  return `count(${predicates.length === 0 ? "*" : guardedBy(predicates, "1")})`;
}

export function between(sql: string, min?: string | number, max?: string | number): string {
  if (min === undefined) return `${sql} <= ${max}`;
  return max === undefined ? `${sql} >= ${min}` : `${sql} BETWEEN ${min} AND ${max}`;
}

/** Engines differ on the median. */
export const STANDARD_STATISTICS = {
  min: (sql) => `min(${sql})`,
  max: (sql) => `max(${sql})`,
  mean: (sql) => `avg(${sql})`,
  sum: (sql) => `sum(${sql})`,
  stddev: (sql) => `stddev_samp(${sql})`,
  distinct: (sql) => `count(DISTINCT ${sql})`,
} satisfies Record<string, (sql: string) => string>;
