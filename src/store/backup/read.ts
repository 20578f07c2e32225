import { createHash, type Hash } from "node:crypto";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import type { z } from "zod";
import {
  BadBackupError,
  BATCH_BYTES,
  FORMAT_VERSION,
  header,
  type Header,
  heading,
  type Heading,
  signature,
  trailer,
} from "./format.js";

export interface Backup {
  header: Header;
  /** Each heading, then its rows in batches, as JSON. It ends without an error only if the whole file is sound. */
  parts: AsyncIterable<Heading | string[]>;
}

const NEWLINE = "\n".charCodeAt(0);
const START_OF_A_ROW = "[".charCodeAt(0);
const LONGEST_LINE_MEGABYTES = 250;

/** Reads no further than the header. */
export async function openBackup(input: Readable): Promise<Backup> {
  // A failure of either stream reaches whoever reads the last.
  const lines = linesOf(pipeline(input, createGunzip(), () => undefined));
  const { value: first = Buffer.of() } = await lines.next();
  const { version } = parse(signature, first) ?? {};
  if (version === undefined) throw notABackup();
  if (version > FORMAT_VERSION) throw BadBackupError.tooNew(`backup format ${version}`);
  const found = parse(header, first);
  if (!found) throw BadBackupError.damaged("its header is incomplete");
  return { header: found, parts: partsOf(lines, createHash("sha256").update(first)) };
}

async function* partsOf(lines: AsyncGenerator<Buffer, undefined>, digest: Hash): Backup["parts"] {
  let rows: string[] = [];
  let bytes = 0;
  for await (const line of lines) {
    const isRow = line[0] === START_OF_A_ROW;
    if (rows.length > 0 && (!isRow || bytes >= BATCH_BYTES)) {
      yield rows;
      [rows, bytes] = [[], 0];
    }
    if (isRow) {
      rows.push(line.toString());
      bytes += line.length;
    } else {
      const record = parse(heading.or(trailer), line);
      if (!record) throw BadBackupError.damaged("a line cannot be read");
      if ("sha256" in record) {
        if (record.sha256 !== digest.digest("hex")) throw BadBackupError.damaged("its checksum is wrong");
        if (!(await lines.next()).done) throw BadBackupError.damaged("it goes on after its end");
        return;
      }
      yield record;
    }
    digest.update(line);
  }
  throw cutShort();
}

/** Each with its newline. Not `readline`, which has no limit and breaks lines at characters that JSON allows. */
async function* linesOf(unpacked: AsyncIterable<Buffer>): AsyncGenerator<Buffer, undefined> {
  let pieces: Buffer[] = [];
  let bytes = 0;
  try {
    for await (let chunk of unpacked) {
      for (let end; (end = chunk.indexOf(NEWLINE) + 1) > 0; chunk = chunk.subarray(end)) {
        yield Buffer.concat([...pieces, chunk.subarray(0, end)]);
        [pieces, bytes] = [[], 0];
      }
      pieces.push(chunk);
      bytes += chunk.length;
      if (bytes > LONGEST_LINE_MEGABYTES * 1e6)
        throw BadBackupError.damaged(`a line is longer than ${LONGEST_LINE_MEGABYTES} MB`);
    }
  } catch (error) {
    throw explained(error as NodeJS.ErrnoException);
  }
  if (bytes > 0) yield Buffer.concat(pieces);
}

function explained(error: NodeJS.ErrnoException): Error {
  if (error.code === "Z_BUF_ERROR") return cutShort();
  if (error.code !== "Z_DATA_ERROR") return error;
  return error.message === "incorrect header check"
    ? notABackup()
    : BadBackupError.damaged(`gzip: ${error.message}`);
}

function parse<Schema extends z.ZodType>(schema: Schema, line: Buffer): z.output<Schema> | undefined {
  try {
    return schema.parse(JSON.parse(line.toString()));
  } catch {
    return undefined;
  }
}

function notABackup(): BadBackupError {
  return new BadBackupError("is not a backup; give a file as `assay backup` wrote it, still compressed");
}

function cutShort(): BadBackupError {
  return BadBackupError.damaged("it is cut short");
}
