import { InputError, type Problem } from "../model/errors.js";
import { catalogSchema, type CatalogInput } from "../model/input/catalog.js";
import { conform } from "./conform.js";
import { fieldOf } from "./documents.js";
import { FACT_LISTS } from "./fact-lists.js";
import type { InputFile } from "./input-file.js";
import { locateIssues, type Locate } from "./places.js";
import { isRecord, looseName } from "./values.js";
import type { ParsedDocument } from "./yaml-documents.js";

interface CatalogFile {
  catalog: CatalogInput;
  locate: Locate;
}

/** People write catalogs, so an unknown key is a mistake here and not, as in a tool's output, an extension. */
export function readCatalog(file: InputFile): CatalogFile {
  if (file.syntaxError) throw file.syntaxError;
  const [document, second] = file.documents;
  if (second) throw InputError.at(second.locate([]), "is a second document; a file holds one catalog");
  refuseChecksFile(file);
  if (!document || !isRecord(document.value) || holdsResults(document.value)) {
    const sections = Object.keys(catalogSchema.shape).join(", ");
    throw InputError.at(file.name, `is not a catalog, which has ${sections}; results go to assay import`);
  }

  const { value, locate } = document;
  const misspelt: Problem[] = [];
  const catalog = conform(catalogSchema, value, {
    timeZone: "UTC",
    onUnknownKey: (path, known) =>
      misspelt.push({
        path: locate(path),
        message: `is not a field here; the fields are ${known.join(", ")}`,
      }),
  });
  const { error } = catalogSchema.safeParse(catalog);
  const problems = misspelt.concat(error ? locateIssues(error, locate) : []);
  if (problems.length > 0) throw new InputError(problems);
  return { catalog: catalog as CatalogInput, locate };
}

export function isDataContract(document: ParsedDocument): boolean {
  const { value } = fieldOf(document, "kind");
  return typeof value === "string" && looseName(value) === "datacontract";
}

/** A file of checks lists `assets` too, but each by its `table`. */
export function refuseChecksFile({ name, documents: [document] }: InputFile): void {
  if (document && isDataContract(document))
    throw InputError.at(name, "is a data contract, which holds rules and no results; run it with assay scan");
  const assets = isRecord(document?.value) ? document.value.assets : undefined;
  if (
    Array.isArray(assets) &&
    assets.length > 0 &&
    assets.every((asset) => isRecord(asset) && "table" in asset)
  )
    throw InputError.at(name, "is a file of checks, as its assets have a table; run it with assay scan");
}

function holdsResults(value: object): boolean {
  return [...FACT_LISTS, "metadata"].some((field) => field in value);
}
