import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createWriteStream, lstatSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import type { Writable } from "node:stream";
import { InputError } from "../model/errors.js";

/** The file appears whole or not at all. `write` must end the stream. */
export async function writeWholeFile<Value>(
  path: string,
  write: (output: Writable) => Promise<Value>,
  { mode }: { mode?: number } = {},
): Promise<Value> {
  const unfinished = `${path}.${randomUUID().slice(0, 8)}.unfinished`;
  const output = createWriteStream(unfinished, { flags: "wx", mode, flush: true });
  await once(output, "open").catch(({ code }: NodeJS.ErrnoException) => {
    throw InputError.at(path, `cannot be written (${code}); name a file in a folder that you may write to`);
  });
  try {
    // Renaming would replace a link or a device, not write to it.
    if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) {
      throw InputError.at(path, "is a folder, a link or a device; name a file, or - for standard output");
    }
    const value = await write(output);
    await rename(unfinished, path);
    return value;
  } finally {
    output.destroy();
    await rm(unfinished, { force: true });
  }
}
