import { literal } from "./literal.js";

const MAX_DEPTH = 200;

const HEX = "[0-9a-fA-F]";
/** PostgreSQL cannot read the character 0, or half of a surrogate pair. */
const UNICODE = String.raw`\\u(?!0000|[dD][89a-fA-F])${HEX}{4}|\\u[dD][89abAB]${HEX}{2}\\u[dD][c-fC-F]${HEX}{2}`;
const STRING = String.raw`"(?:[^"\\\u0001-\u001f]|\\["\\/bfnrt]|${UNICODE})*"`;
const SCALAR = String.raw`true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?`;
const KEY = String.raw`\u0001`;
const ITEM = `[0${KEY}]`;
const FLAT = String.raw`\[(?:${ITEM}(?:,${ITEM})*)?\]|\{(?:${KEY}:${ITEM}(?:,${KEY}:${ITEM})*)?\}`;

function replaced(text: string, pattern: string, replacement: string): string {
  return `regexp_replace(${text}, ${literal(pattern)}, ${replacement}, 'g')`;
}

/**
 * Whether text is JSON, which PostgreSQL 15 can only tell by failing. Strings become the character 1 and other
 * scalars `0`. Then the innermost arrays and objects become `0`, again and again: JSON ends as a single item.
 */
export function isJson(text: string): string {
  const tokens = replaced(replaced(text, STRING, "chr(1)"), SCALAR, "'0'");
  return String.raw`(strpos(${text}, chr(1)) = 0 AND EXISTS (
    WITH RECURSIVE reduced (rest, depth) AS (
      SELECT translate(${tokens}, E' \t\n\r', ''), 0
      UNION ALL SELECT ${replaced("rest", FLAT, "'0'")}, depth + 1
      FROM reduced WHERE depth < ${MAX_DEPTH} AND rest ~ ${literal(FLAT)})
    SELECT FROM reduced WHERE rest IN ('0', chr(1))))`;
}
