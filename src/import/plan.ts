import { groupBy } from "../model/collections.js";
import { InputError, type Problem } from "../model/errors.js";
import { problemsOf } from "../model/input/problems.js";
import { runSchema } from "../model/input/run.js";
import type { Batch, Format, ImportOptions } from "./format.js";
import { FORMATS } from "./formats.js";
import type { InputFile } from "./input-file.js";
import { locateProblems, locateResults, parsePath, type Locate } from "./places.js";
import { isRecord } from "./values.js";

export interface Plan {
  batches: Batch[];
  /** Files in a folder that are in no format Assay reads. */
  passedOver: string[];
}

/** Reads and validates every file. It stores nothing, so a fault in the last file costs nothing. */
export async function planImport(
  files: AsyncIterable<InputFile> | Iterable<InputFile>,
  options: ImportOptions,
): Promise<Plan> {
  const formats = FORMATS.filter(({ name }) => options.format === undefined || name === options.format);
  const wanted = `Assay reads ${formats.map(({ description }) => description).join(", and ")}`;
  const contents: { format: Format; content: unknown }[] = [];
  const passedOver: string[] = [];

  for await (const file of files) {
    const forced = options.format !== undefined && !file.origin.inFolder;
    const format = formats.find((candidate) => candidate.recognises(file));
    if (!format && file.syntaxError) throw file.syntaxError;
    const reader = format ?? (forced ? formats[0] : undefined);
    if (reader) contents.push({ format: reader, content: reader.read(file, options) });
    else if (file.origin.inFolder) passedOver.push(file.name);
    else if (looksLikeCatalog(file)) throw InputError.at(file.name, "is a catalog; load it with assay apply");
    else throw InputError.at(file.name, `is not in a known format; ${wanted}`);
  }
  if (contents.length === 0) throw InputError.at("", `no file in the folder is in a known format; ${wanted}`);

  const batches = [...groupBy(contents, ({ format }) => format)]
    .flatMap(([format, read]) =>
      format.toBatches(
        read.map(({ content }) => content),
        options,
      ),
    )
    .map(validated);
  const invalid = batches.flatMap((batch) => batch.invalid);
  if (invalid.length > 0 && !options.skipInvalid) throw new InputError(invalid);
  return { batches, passedOver };
}

function looksLikeCatalog(file: InputFile): boolean {
  const value = file.documents[0]?.value;
  return isRecord(value) && ["assets", "groups", "settings"].some((section) => section in value);
}

function validated(batch: Batch): Batch {
  const error = batch.run && runSchema.safeParse(batch.run).error;
  return error ? setAside(batch, problemsOf(error)) : batch;
}

/** Moves the results that the problems name out of the run. Any other problem refuses the run as a whole. */
export function setAside(batch: Batch, problems: readonly Problem[]): Batch {
  const located = locateProblems(problems, batch.locate);
  const results = batch.run?.results ?? [];
  const bad = new Set(problems.map(({ path }) => resultIndex(path) ?? Infinity));
  if (!batch.run || bad.size === 0 || [...bad].some((index) => index >= results.length)) {
    throw new InputError(batch.invalid.concat(located));
  }

  const kept = [...results.entries()].filter(([index]) => !bad.has(index));
  const places = kept.map(
    ([index]): Locate =>
      (path) =>
        batch.locate(["results", index, ...path]),
  );
  return {
    ...batch,
    run: { ...batch.run, results: kept.map(([, result]) => result) },
    locate: locateResults(places, batch.locate),
    invalid: batch.invalid.concat(located),
  };
}

function resultIndex(path: string): number | undefined {
  const [field, index] = parsePath(path);
  return field === "results" && typeof index === "number" ? index : undefined;
}
