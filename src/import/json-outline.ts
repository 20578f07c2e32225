const [QUOTE, BACKSLASH, COLON, COMMA, OPEN_MAP, CLOSE_MAP, OPEN_LIST, CLOSE_LIST] = Buffer.from('"\\:,{}[]');
const BLANKS = new Set(Buffer.from(" \t\r\n"));

type Parse = (json: Buffer) => unknown;

/**
 * Reads a large JSON object without holding it whole, as text or as values. Each object at its top level, such as
 * a manifest's `nodes`, parses a member whenever that is read and keeps nothing. Gives `undefined` for bytes that
 * are not exactly one object.
 *
 * Not stream-json: a stream passes each member once, in file order, and importers look members up by key.
 */
export function outlineJson(bytes: Buffer, parse: Parse): Record<string, unknown> | undefined {
  const sections = membersOf(bytes, parse);
  return sections && Object.fromEntries(sections.map(([name, json]) => [name, lazily(json, parse)]));
}

function lazily(json: Buffer, parse: Parse): unknown {
  const members = membersOf(json, parse);
  if (!members) return parse(json);
  const section = {};
  for (const [name, value] of members) {
    Object.defineProperty(section, name, { get: () => parse(value), enumerable: true, configurable: true });
  }
  return section;
}

/** Finds where each member starts and ends. What is inside a member is for `parse` to judge. */
function membersOf(bytes: Buffer, parse: Parse): [string, Buffer][] | undefined {
  const open = bytes.findIndex((byte) => !BLANKS.has(byte));
  if (bytes[open] !== OPEN_MAP) return undefined;
  const members: [string, Buffer][] = [];
  let start = open + 1;
  let colon = open;
  for (let at = start, depth = 1; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) at = endOfString(bytes, at);
    else if (byte === OPEN_MAP || byte === OPEN_LIST) depth++;
    else if (byte === CLOSE_MAP || byte === CLOSE_LIST) depth--;
    else if (byte === COLON && depth === 1) colon = at;
    if (depth > 1 || (depth === 1 && byte !== COMMA)) continue;

    if (colon < start) return undefined;
    members.push([String(parse(bytes.subarray(start, colon))), bytes.subarray(colon + 1, at)]);
    if (depth === 0) return bytes.subarray(at + 1).every((rest) => BLANKS.has(rest)) ? members : undefined;
    start = at + 1;
  }
  return undefined;
}

function endOfString(bytes: Buffer, openingQuote: number): number {
  let at = openingQuote + 1;
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return at;
}
