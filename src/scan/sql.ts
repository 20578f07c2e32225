import pg from "pg";
import { digest } from "../import/values.js";

export const identifier = pg.escapeIdentifier;

/** Values are quoted and not bound, so that what `--dry-run` prints can be run as it is. */
export function literal(text: string): string {
  return pg.escapeLiteral(text).trim();
}

/** A name that no column of the table has, and that is the same for the same thing. */
export function nameFor(thing: string): string {
  return `assay_${digest(thing)}`;
}

/** SQL from the file. The line break ends a comment at its end. */
export function enclosed(fragment: string): string {
  return `(${fragment}${fragment.includes("--") ? "\n" : ""})`;
}

/** Null unless every predicate holds. Unlike AND, CASE promises not to evaluate what a predicate protects. */
export function guardedBy(predicates: readonly string[], sql: string): string {
  return predicates.reduceRight((inner, predicate) => `CASE WHEN ${predicate} THEN ${inner} END`, sql);
}

export function countThrough(predicates: readonly string[]): string {
  const last = predicates.at(-1);
  return last === undefined
    ? "count(*)"
    : `count(*) FILTER (WHERE ${guardedBy(predicates.slice(0, -1), last)})`;
}

export function between(sql: string, min?: string | number, max?: string | number): string {
  if (min === undefined) return `${sql} <= ${max}`;
  return max === undefined ? `${sql} >= ${min}` : `${sql} BETWEEN ${min} AND ${max}`;
}
