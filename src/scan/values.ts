import type { Dialect } from "./dialect.js";
import type { Column } from "./tables.js";

export type Kind = "whole" | "number" | "timestamp" | "boolean" | "uuid" | "json" | "text" | "other";

/** What a check looks at in each row: a column, or a key inside one. Its strings are SQL. */
export interface Value {
  kind: Kind;
  dialect: Dialect;
  /** In a type that can be compared and sorted. */
  sql: string;
  text: string;
  /** Neither null nor blank. */
  filled: string;
  /** For text whose type was inferred: the value in that type, or null. */
  typed?: { kind: Kind; sql: string };
  /** For a key inside text: whether that text is blank or JSON, and any join that parses it once for all keys. */
  parsed?: { guard: string; join?: string };
}

export function valueOf(column: Column, path?: string): Value {
  return { ...column.dialect.valueOf(column, path), dialect: column.dialect };
}

export function isNumeric({ kind }: Value): boolean {
  return kind === "whole" || kind === "number";
}
