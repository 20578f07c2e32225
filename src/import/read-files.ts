import { isUtf8 } from "node:buffer";
import { readdir, readFile, stat } from "node:fs/promises";
import { extname, join, resolve } from "node:path";
import { InputError } from "../model/errors.js";
import { FORMATS } from "./formats.js";
import { InputFile, type FileOrigin } from "./input-file.js";

type Stdin = AsyncIterable<Uint8Array | string>;

interface ReadOptions {
  inFolder?: boolean;
  /** Of a file that is not UTF-8. */
  encoding?: string;
}

/** Just under the longest string that Node.js can hold. */
const MAX_FILE_MEGABYTES = 500;
const MAX_BLANK_BYTES = 1024;
const STDIN_NAME = "standard input";
const EXTENSIONS = new Set(FORMATS.flatMap((format) => format.extensions));

const CAUSES = new Map([
  ["ENOENT", "does not exist"],
  ["ENOTDIR", "does not exist"],
  ["EACCES", "cannot be read: permission denied"],
  ["EISDIR", "is a folder; name a file"],
]);

/** Reads files, folders and `-` one file at a time, so that only one is ever in memory whole. */
export async function* readFiles(
  paths: readonly string[],
  stdin: Stdin,
  encoding?: string,
): AsyncGenerator<InputFile> {
  const found = new Map<string, { path: string; inFolder: boolean }>();
  for (const path of paths) {
    const inFolder = path !== "-" && (await naming(path, stat(path))).isDirectory();
    const files = inFolder ? await filesIn(path) : [path];
    if (files.length === 0) throw InputError.at(path, `holds no ${[...EXTENSIONS].join(", ")} file`);
    for (const file of files) {
      if (!inFolder || !found.has(resolve(file))) found.set(resolve(file), { path: file, inFolder });
    }
  }
  for (const { path, inFolder } of found.values())
    yield await readInputFile(path, stdin, { inFolder, encoding });
}

export function readInputFile(path: string, stdin: Stdin, options: ReadOptions = {}): Promise<InputFile> {
  return path === "-" ? naming(STDIN_NAME, fromStdin(stdin, options)) : naming(path, fromDisk(path, options));
}

async function filesIn(folder: string): Promise<string[]> {
  const files: string[][] = [];
  for (const entry of await naming(folder, readdir(folder, { withFileTypes: true }))) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) files.push(await filesIn(path));
    else if (EXTENSIONS.has(extname(path).toLowerCase())) files.push([path]);
  }
  return files.flat().sort();
}

async function fromDisk(path: string, { inFolder, encoding }: ReadOptions): Promise<InputFile> {
  const { size, mtime } = await stat(path);
  checkSize(path, size);
  return textFile(path, await readFile(path), { modifiedAt: mtime.getTime(), inFolder }, encoding);
}

async function fromStdin(stdin: Stdin, { encoding }: ReadOptions): Promise<InputFile> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stdin) {
    const bytes = Buffer.from(chunk);
    size += bytes.length;
    checkSize(STDIN_NAME, size);
    chunks.push(bytes);
  }
  return textFile(STDIN_NAME, Buffer.concat(chunks), {}, encoding);
}

function checkSize(name: string, bytes: number): void {
  if (bytes > MAX_FILE_MEGABYTES * 2 ** 20) {
    throw InputError.at(name, `is larger than the limit of ${MAX_FILE_MEGABYTES} MB`);
  }
}

function textFile(name: string, raw: Buffer, origin: FileOrigin, encoding?: string): InputFile {
  if (raw.toString("latin1", 0, 4) === "PAR1" && raw.includes(0)) {
    throw InputError.at(
      name,
      "is a Parquet file, which holds data and not results; check it with assay scan --from <file>",
    );
  }
  const bytes = encoding ? asUtf8(name, raw, encoding) : raw;
  if (bytes.includes(0) || !isUtf8(bytes)) {
    const cause = isUtf8(bytes) ? " (it holds a NUL character)" : "";
    throw InputError.at(
      name,
      `is not UTF-8 text${cause}; unpack it, save it as UTF-8, or import it with --encoding`,
    );
  }
  const file = new InputFile(name, bytes, origin);
  if (bytes.length < MAX_BLANK_BYTES && file.text.trim() === "") throw InputError.at(name, "is empty");
  return file;
}

function asUtf8(name: string, bytes: Buffer, encoding: string): Buffer {
  try {
    return Buffer.from(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    throw InputError.at(
      name,
      `cannot be read as ${encoding}; --encoding takes names such as windows-1252 and utf-16`,
    );
  }
}

/** Turns a failure of the file system into a problem that names the file. */
async function naming<Value>(name: string, work: Promise<Value>): Promise<Value> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof Error && "code" in error)) throw error;
    throw InputError.at(name, CAUSES.get(String(error.code)) ?? `cannot be read: ${error.message}`);
  }
}
