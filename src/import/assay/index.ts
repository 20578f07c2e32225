import { InputError } from "../../model/errors.js";
import type { Batch, Format } from "../format.js";
import type { Locate } from "../places.js";
import { isRecord, looseName } from "../values.js";
import type { ParsedDocument } from "../yaml-documents.js";
import { readRun } from "./run.js";

const DESCRIPTION = "runs or lists of results in JSON, YAML or JSON Lines";

/** Assay's own input: runs, or results that together make one run. */
export const assayFormat: Format<Batch[]> = {
  name: "assay",
  description: DESCRIPTION,
  extensions: [".json", ".jsonl", ".ndjson", ".yaml", ".yml"],

  recognises: (file) =>
    file.documents.flatMap(itemsOf).some(({ value }) => isResult(value) || isOwnRun(value)),

  read(file, options) {
    const items = file.documents.flatMap(itemsOf);
    if (!items.some(({ value }) => isRecord(value))) {
      throw InputError.at(file.name, `holds no record; expected ${DESCRIPTION}`);
    }
    const runs = items.filter(({ value }) => isRun(value));
    const results = items.filter(({ value }) => !isRun(value));
    if (results.length > 0) runs.push(asOneRun(file.name, results));
    return runs.map((run) => readRun(run, file, options));
  },

  toBatches: (contents) => contents.flat(),
};

function itemsOf(document: ParsedDocument): ParsedDocument[] {
  if (!Array.isArray(document.value)) return [document];
  return document.value.map((value: unknown, index) => ({
    value,
    locate: (path) => document.locate([index, ...path]),
  }));
}

function asOneRun(file: string, results: ParsedDocument[]): ParsedDocument {
  const locate: Locate = ([field, index, ...rest]) =>
    (field === "results" && typeof index === "number" ? results[index]?.locate(rest) : undefined) ?? file;
  return { value: { results: results.map(({ value }) => value) }, locate };
}

function fieldOf(value: unknown, name: string): unknown {
  return isRecord(value) ? Object.entries(value).find(([key]) => looseName(key) === name)?.[1] : undefined;
}

function isResult(value: unknown): boolean {
  return fieldOf(value, "check") !== undefined || fieldOf(value, "asset") !== undefined;
}

function isRun(value: unknown): boolean {
  return fieldOf(value, "results") !== undefined || isRecord(fieldOf(value, "observed"));
}

/** Other tools' files have `results` too. */
function isOwnRun(value: unknown): boolean {
  const results = fieldOf(value, "results");
  if (Array.isArray(results) && results.length > 0) return results.some(isResult);
  return isRun(value) && (results === undefined || fieldOf(value, "id") !== undefined);
}
