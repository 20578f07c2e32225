import { isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments, visit, type Document } from "yaml";
import { InputError } from "../model/errors.js";
import { placeIn, type Locate, type Path } from "./places.js";
import { looseName } from "./values.js";

/** One JSON value, JSON line or YAML document. */
export interface ParsedDocument {
  value: unknown;
  locate: Locate;
}

/** A YAML number whose spelling would be lost, such as `007` or `1.10`. Its field decides which is meant. */
export class Numeral {
  constructor(
    readonly value: number,
    readonly spelling: string,
  ) {}
}

/** The parser needs about a hundred times the text's size in memory. */
const MAX_YAML_MEGABYTES = 10;

export function parseYaml(file: string, text: string): ParsedDocument[] {
  if (text.length > MAX_YAML_MEGABYTES * 2 ** 20) {
    throw InputError.at(file, `is YAML of more than ${MAX_YAML_MEGABYTES} MB; split it, or use JSON`);
  }
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  // YAML allows a lone carriage return as a line end, but the parser does not.
  const lines = text.replace(/\r(?!\n)/g, "\n");
  return parseAllDocuments(lines, { lineCounter, merge: true, prettyErrors: false, logLevel: "error" })
    .map((document): ParsedDocument => {
      const [error] = document.errors;
      if (error) {
        const hint = text.includes(":\u00A0")
          ? "; replace each no-break space after a colon with a plain one"
          : "";
        throw InputError.at(
          placeIn(file, [], lineAt(error.pos[0])),
          `is not valid YAML: ${error.message}${hint}`,
        );
      }
      return {
        value: valueOf(file, document),
        locate: (path) => placeIn(file, path, lineAt(offsetOf(document, path))),
      };
    })
    .filter(({ value }) => value !== null);
}

function valueOf(file: string, document: Document): unknown {
  visit(document, {
    Scalar(key, node): void {
      if (
        key !== "key" &&
        typeof node.value === "number" &&
        node.source &&
        node.source !== String(node.value)
      ) {
        node.value = new Numeral(node.value, node.source);
      }
    },
  });
  try {
    const value: unknown = document.toJS();
    // Throws on an alias inside its own anchor, which no later step could walk.
    JSON.stringify(value);
    return value;
  } catch {
    throw InputError.at(
      file,
      "has YAML aliases that are undefined, circular or too many; write the values out",
    );
  }
}

/** Where the path ends or, for a field that is missing, where its nearest ancestor starts. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(
          ({ key }) => isScalar(key) && looseName(String(key.value)) === looseName(String(step)),
        )
      : undefined;
    const start = isSeq(node) && typeof step === "number" ? node.items[step] : pair?.key;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
    node = pair ? pair.value : start;
  }
  return offset;
}
