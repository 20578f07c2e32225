import { CheckError } from "../../source.js";
import { identifier, standardLiteral as literal } from "../../sql.js";
import { type Column, partsOf } from "../../tables.js";
import type { Kind, Value } from "../../values.js";

type Parts = Omit<Value, "dialect">;

const KINDS = new Map<string, Kind>([
  ["tinyint", "whole"],
  ["smallint", "whole"],
  ["integer", "whole"],
  ["bigint", "whole"],
  ["decimal", "number"],
  ["real", "number"],
  ["double", "number"],
  ["date", "timestamp"],
  ["timestamp", "timestamp"],
  ["boolean", "boolean"],
  ["uuid", "uuid"],
  ["json", "json"],
  ["varchar", "text"],
  ["char", "text"],
]);

const NESTED = ["row", "array", "map"];

export function kindOf(baseType: string): Kind {
  return KINDS.get(baseType) ?? "other";
}

export function asText(sql: string): string {
  return `CAST(${sql} AS varchar)`;
}

export function isJson(text: string): string {
  return `try(json_parse(${text})) IS NOT NULL`;
}

export function valueOf(column: Column, path?: string): Parts {
  const { kind, baseType } = column;
  const name = identifier(column.name);
  if (path === undefined) return kind === "json" ? { ...keyIn(name, []), kind } : wholeColumn(name, column);
  if (kind === "json" || NESTED.includes(baseType)) return keyIn(`CAST(${name} AS json)`, partsOf(path));
  if (kind !== "text")
    throw new CheckError(`path needs a column of JSON, text or a nested type; ${name} is ${column.dataType}`);
  const { text, filled } = wholeColumn(name, column);
  return {
    ...keyIn(text, partsOf(path)),
    parsed: { guard: `(${isJson(text)} OR NOT coalesce(${filled}, false))` },
  };
}

function wholeColumn(name: string, { kind, baseType }: Column): Parts {
  if (kind === "text") return textIn(baseType === "char" ? `rtrim(${asText(name)}, ' ')` : name);
  const filled = `${name} IS NOT NULL`;
  if (baseType === "real" || baseType === "double") {
    // A direct cast would turn the real 0.1 into 0.10000000149.
    const sql = baseType === "real" ? `CAST(${asText(name)} AS double)` : name;
    return { kind, sql, text: withoutExponent(sql), filled };
  }
  const text = NESTED.includes(baseType)
    ? `json_format(CAST(${name} AS json))`
    : baseType === "varbinary"
      ? `to_hex(${name})`
      : asText(name);
  return { kind, sql: kind === "other" ? text : name, text, filled };
}

/** Trino writes the double 1.5 as `1.5E0`, which no pattern or length would expect. */
function withoutExponent(double: string): string {
  const digits = `rtrim(rtrim(${asText(`CAST(${double} AS decimal(38, 22))`)}, '0'), '.')`;
  return `IF(${double} = 0 OR abs(${double}) >= 1e-4 AND abs(${double}) < 1e15, ${digits}, ${asText(double)})`;
}

/** A key in quotes also finds an item of a list by its number. */
function keyIn(document: string, keys: string[]): Parts {
  const path = literal(`$${keys.map((key) => `["${key.replace(/["\\]/g, "\\$&")}"]`).join("")}`);
  const nested = `nullif(json_format(json_extract(${document}, ${path})), 'null')`;
  return textIn(`coalesce(json_extract_scalar(${document}, ${path}), ${nested})`);
}

/** Not `trim`, which takes more characters for blank than the other engines do. */
function textIn(text: string): Parts {
  return { kind: "text", sql: text, text, filled: String.raw`regexp_like(${text}, '[^ \t\n\r\f\x0B]')` };
}
