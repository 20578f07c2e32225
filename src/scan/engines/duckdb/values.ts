import { CheckError } from "../../source.js";
import { guardedBy, identifier, standardLiteral as literal } from "../../sql.js";
import { type Column, partsOf, storedName } from "../../tables.js";
import type { Kind, Value } from "../../values.js";
import { isJson } from "./casts.js";

const KINDS: [RegExp, Kind][] = [
  [/^(JSON$|STRUCT|MAP)|\]$/, "json"],
  [/^U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)$/, "whole"],
  [/^(DECIMAL|DOUBLE|FLOAT)/, "number"],
  [/^(DATE|TIMESTAMP)/, "timestamp"],
  [/^BOOLEAN$/, "boolean"],
  [/^UUID$/, "uuid"],
  [/^(VARCHAR|ENUM)/, "text"],
];

export function kindOf(dataType: string): Kind {
  return KINDS.find(([pattern]) => pattern.test(dataType))?.[1] ?? "other";
}

export function valueOf(column: Column, path?: string): Omit<Value, "dialect"> {
  const { kind, dataType } = column;
  const name = identifier(storedName(column));
  const keys = path === undefined ? [] : partsOf(path);
  if (kind === "json")
    return { ...keyIn(`to_json(${name})`, keys), kind: path === undefined ? kind : "text" };
  const text = `${name}::VARCHAR`;
  if (path === undefined) {
    // A direct cast would turn the float 0.1 into 0.10000000149.
    const number = dataType === "FLOAT" ? `${text}::DOUBLE` : name;
    const sql = kind === "other" || kind === "text" ? text : number;
    return {
      kind,
      sql,
      text,
      filled: kind === "text" ? isFilled(text) : `${name} IS NOT NULL`,
      typed: typedOf(column),
    };
  }
  if (kind !== "text") throw new CheckError(`path needs a column of JSON or text; ${name} is ${dataType}`);
  return {
    ...keyIn(guardedBy([isJson(text)], text), keys),
    parsed: { guard: `(${isJson(text)} OR ${isFilled(text)} IS NOT TRUE)` },
  };
}

function typedOf({ inferred, dataType, attribute }: Column): Value["typed"] {
  return inferred && { kind: kindOf(dataType), sql: identifier(attribute) };
}

/** A JSON pointer, in which a number finds both an item of a list and a key of an object. */
export function pointerTo(keys: string[]): string {
  return literal(keys.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("") || "$");
}

function keyIn(document: string, keys: string[]): Omit<Value, "dialect"> {
  const text = `json_extract_string(${document}, ${pointerTo(keys)})`;
  return { kind: "text", sql: text, text, filled: isFilled(text) };
}

/** The first character settles nearly every value, at a fraction of the cost of a search. */
export function isFilled(text: string): string {
  return String.raw`(${text} >= '!' OR regexp_matches(${text}, '[^ \t-\r]'))`;
}
