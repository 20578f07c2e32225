import { InputError } from "../model/errors.js";
import type { Instant } from "../model/time.js";
import { outlineJson } from "./json-outline.js";
import { placeIn } from "./places.js";
import { parseYaml, type ParsedDocument } from "./yaml-documents.js";

export interface FileOrigin {
  /** Standard input has none. */
  modifiedAt?: Instant;
  /** Found by searching a folder, where files of other kinds are to be expected. */
  inFolder?: boolean;
}

const TABLE_NAME = /\.[ct]sv$/i;

/** A UTF-8 file, parsed at most once however many formats look at it. */
export class InputFile {
  #parsed: ParsedDocument[] | InputError | undefined;
  #requoted: InputFile | undefined;

  constructor(
    readonly name: string,
    readonly bytes: Buffer,
    readonly origin: FileOrigin = {},
  ) {}

  get text(): string {
    return new TextDecoder().decode(this.bytes);
  }

  get isTable(): boolean {
    return TABLE_NAME.test(this.name);
  }

  /** The file as JSON, JSON Lines or YAML. Other text, and a broken file, has no documents. */
  get documents(): ParsedDocument[] {
    const parsed = this.#parse();
    return parsed instanceof InputError ? [] : parsed;
  }

  /**
   * The documents of a file that Python's json module wrote. Its bare NaN and Infinity, which JSON lacks, become
   * text. Other formats refuse them, as there they can stand for a missing name or count.
   */
  get pythonDocuments(): ParsedDocument[] {
    // Parts of a large file are parsed only when they are read, so its faults may not have shown yet.
    const mayBeFaulty = this.#parse() instanceof InputError || this.bytes.length >= LARGE_BYTES;
    if (!mayBeFaulty || !["NaN", "Infinity"].some((word) => this.bytes.includes(word))) return this.documents;
    this.#requoted ??= new InputFile(this.name, Buffer.from(quoteNonFinite(this.text)));
    return this.#requoted.documents;
  }

  /** Why a file that starts like JSON or YAML has no documents. */
  get syntaxError(): InputError | undefined {
    const parsed = this.#parse();
    return parsed instanceof InputError ? (this.#requoted?.syntaxError ?? parsed) : undefined;
  }

  #parse(): ParsedDocument[] | InputError {
    try {
      this.#parsed ??= parseLargeObject(this.name, this.bytes) ?? parseDocuments(this.name, this.text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#parsed = error;
    }
    return this.#parsed;
  }
}

function quoteNonFinite(json: string): string {
  let inString = false;
  return json.replace(/\\.|"|NaN|-?Infinity/g, (token) => {
    if (token === '"') inString = !inString;
    return inString || /^["\\]/.test(token) ? token : `"${token}"`;
  });
}

/** Parsed whole, JSON takes about seven times its size in memory. */
const LARGE_BYTES = 16 * 2 ** 20;

function parseLargeObject(file: string, bytes: Buffer): ParsedDocument[] | undefined {
  if (bytes.length < LARGE_BYTES) return undefined;
  const value = outlineJson(bytes, (json) => {
    const member = tryJson(json.toString());
    if (!(member instanceof SyntaxError)) return member;
    throw InputError.at(file, `is not valid JSON after byte ${json.byteOffset - bytes.byteOffset}`);
  });
  return value && [{ value, locate: (path) => placeIn(file, path) }];
}

const STARTS_LIKE_JSON = /^\s*(?:[[{]|\/[/*])/;
const STARTS_LIKE_YAML = /^\s*(?:#|%YAML|---|-\s|["']?\w+["']?:\s)/;

function parseDocuments(file: string, text: string): ParsedDocument[] {
  if (text.startsWith("```")) {
    throw InputError.at(placeIn(file, [], 1), "is a Markdown code fence; remove it and the one at the end");
  }
  if (/\.ya?ml$/i.test(file)) return parseYaml(file, text);
  if (STARTS_LIKE_JSON.test(text)) return parseJson(file, text);
  // The title above a table can look like YAML.
  return STARTS_LIKE_YAML.test(text) && !TABLE_NAME.test(file) ? parseYaml(file, text) : [];
}

function parseJson(file: string, text: string): ParsedDocument[] {
  const whole = tryJson(text);
  if (!(whole instanceof SyntaxError)) return [{ value: whole, locate: (path) => placeIn(file, path) }];

  const firstLineEnd = text.indexOf("\n", text.search(/\S/));
  if (firstLineEnd === -1 || tryJson(text.slice(0, firstLineEnd)) instanceof SyntaxError) {
    throw InputError.at(placeIn(file, [], lineOfFault(whole, text)), describeFault(whole, text));
  }
  return text.split("\n").flatMap((lineText, index): ParsedDocument[] => {
    if (lineText.trim() === "") return [];
    const value = tryJson(lineText);
    const locate: ParsedDocument["locate"] = (path) => placeIn(file, path, index + 1);
    if (value instanceof SyntaxError) throw InputError.at(locate([]), describeFault(value, lineText));
    return [{ value, locate }];
  });
}

function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return error;
    throw error;
  }
}

function positionOf(error: SyntaxError): number | undefined {
  const position = /at position (\d+)/.exec(error.message)?.[1];
  return position === undefined ? undefined : Number(position);
}

function lineOfFault(error: SyntaxError, text: string): number | undefined {
  const position = positionOf(error);
  if (position === undefined) return undefined;
  let line = 1;
  for (let end = text.indexOf("\n"); end !== -1 && end < position; end = text.indexOf("\n", end + 1)) line++;
  return line;
}

function describeFault(error: SyntaxError, text: string): string {
  if (error.message.includes("end of JSON input") || (positionOf(error) ?? -1) >= text.trimEnd().length) {
    return "ends in the middle of its JSON; it was cut short, so export or copy it again";
  }
  return `is not valid JSON: ${error.message.replace(/ (?:in JSON )?at position.*| is not valid JSON$/s, "").replace(/\s+/g, " ")}`;
}
