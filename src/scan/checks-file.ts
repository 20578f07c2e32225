import { z } from "zod";
import { isDataContract } from "../import/catalog-file.js";
import { conform } from "../import/conform.js";
import { fieldOf, itemsUnder } from "../import/documents.js";
import type { InputFile } from "../import/input-file.js";
import { type Locate, locateIssues } from "../import/places.js";
import { isRecord, looseName } from "../import/values.js";
import type { ParsedDocument } from "../import/yaml-documents.js";
import { InputError, type Problem } from "../model/errors.js";
import { listOf } from "../model/input/fields.js";
import { assetSchema, checkSchema, type FileAsset, type FileCheck } from "./checks-schema.js";
import { readContract } from "./contract/index.js";

export interface ChecksFile {
  name: string;
  assets: FileAsset[];
  locate: Locate;
}

// Each level is read on its own, because the fields of a check depend on its type.
const outline = z.object({
  assets: z.array(z.unknown(), "must be a list of tables").min(1, "must list a table"),
});
const assetOutline = assetSchema.extend({ checks: listOf(z.unknown()).nullish() });
const SCHEMAS = new Map(checkSchema.options.map((schema) => [schema.shape.type.value, schema]));

/** Refuses the file with all of its mistakes, each with its line. `from` is what will be scanned. */
export function readChecks(file: InputFile, from = ""): ChecksFile {
  if (file.syntaxError) throw file.syntaxError;
  const [document, second] = file.documents;
  if (second) throw InputError.at(second.locate([]), "is a second document; list all tables in the first");
  if (!document || !isRecord(document.value)) {
    throw InputError.at(file.name, "is not a checks file, which starts with assets:; --suggest writes one");
  }

  if (isDataContract(document)) return { name: file.name, ...readContract(document, from) };

  const problems: Problem[] = [];
  read(outline, document, problems);
  const assets = itemsUnder(document, "assets").flatMap((item) => {
    const asset = read(assetOutline, item, problems);
    const checks = itemsUnder(item, "checks").flatMap((check) => readCheck(check, problems) ?? []);
    return asset ? [{ ...asset, checks }] : [];
  });
  if (problems.length > 0) throw new InputError(problems);
  return { name: file.name, assets, locate: document.locate };
}

function readCheck(document: ParsedDocument, problems: Problem[]): FileCheck | undefined {
  const written = fieldOf(document, "type");
  const [type, schema] =
    [...SCHEMAS].find(([type]) => looseName(type) === looseName(String(written.value))) ?? [];
  if (schema && isRecord(document.value)) {
    const others = Object.entries(document.value).filter(([key]) => looseName(key) !== "type");
    return read<FileCheck>(schema, { ...document, value: { ...Object.fromEntries(others), type } }, problems);
  }
  problems.push({ path: written.locate([]), message: `must be one of ${[...SCHEMAS.keys()].join(", ")}` });
  return undefined;
}

function read<Shape>(
  schema: z.ZodType<Shape>,
  { value, locate }: ParsedDocument,
  problems: Problem[],
): Shape | undefined {
  const respelt = conform(schema, value, {
    timeZone: "UTC",
    onUnknownKey: (path, known) =>
      problems.push({
        path: locate(path),
        message: `is not a field here; use ${known.toReversed().join(", ")}`,
      }),
  });
  const { data, error } = schema.safeParse(respelt);
  if (error) problems.push(...locateIssues(error, locate));
  return data;
}
