import { CheckError } from "../../source.js";
import { guardedBy, identifier, nameFor } from "../../sql.js";
import { type Column, partsOf } from "../../tables.js";
import type { Kind, Value } from "../../values.js";
import { isJson } from "./json-guard.js";
import { literal } from "./literal.js";

/** By base type: its kind, and the cast that lets it be compared with a number as that was written. */
const TYPES = new Map<string, [kind: Kind, cast?: string]>([
  ["int2", ["whole"]],
  ["int4", ["whole"]],
  ["int8", ["whole"]],
  ["numeric", ["number"]],
  ["float8", ["number"]],
  ["float4", ["number", "::text::numeric"]],
  ["money", ["number", "::numeric"]],
  ["date", ["timestamp"]],
  ["timestamp", ["timestamp"]],
  ["timestamptz", ["timestamp"]],
  ["bool", ["boolean"]],
  ["uuid", ["uuid"]],
  ["json", ["json"]],
  ["jsonb", ["json"]],
]);

const STRINGS = "S";

export function kindOf({ baseType, category }: { baseType: string; category: string }): Kind {
  return TYPES.get(baseType)?.[0] ?? (category === STRINGS ? "text" : "other");
}

export function valueOf(column: Column, path?: string): Omit<Value, "dialect"> {
  const name = identifier(column.name);
  const [kind, cast = ""] = TYPES.get(column.baseType) ?? [column.kind];
  if (kind === "json") return path === undefined ? { ...keyIn(name, []), kind } : keyIn(name, partsOf(path));
  const text = `${name}::text`;
  if (path === undefined) {
    const sql = kind === "other" ? text : name + cast;
    return { kind, sql, text, filled: kind === "text" ? isFilled(text) : `${sql} IS NOT NULL` };
  }
  if (kind !== "text")
    throw new CheckError(`path needs a column of JSON or text; ${name} is ${column.dataType}`);

  const document = nameFor(name);
  const parse = guardedBy([isJson(text)], `${text}::json`);
  return {
    ...keyIn(document, partsOf(path)),
    parsed: {
      guard: `(${document} IS NOT NULL OR (${isFilled(text)}) IS NOT TRUE)`,
      join: `CROSS JOIN LATERAL (SELECT ${parse} AS ${document} OFFSET 0) AS ${document}`,
    },
  };
}

function keyIn(document: string, keys: string[]): Omit<Value, "dialect"> {
  const text = `(${document} #>> ARRAY[${keys.map(literal).join(", ")}]::text[])`;
  return { kind: "text", sql: text, text, filled: isFilled(text) };
}

/** The first character settles nearly every value, at a fraction of the cost of trimming it. */
function isFilled(text: string): string {
  return String.raw`(ascii(${text}) > 32 OR btrim(${text}, E' \t\n\r\f\013') <> '')`;
}
