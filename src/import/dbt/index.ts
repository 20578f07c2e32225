import { dirname } from "node:path";
import { groupBy } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { noDiagnostics, type Batch, type Format, type ImportOptions } from "../format.js";
import { kindOf, type Artifact } from "./artifact.js";
import { readDbtCatalog, type Catalog } from "./catalog.js";
import { manifestBatch } from "./manifest-run.js";
import { readManifest, type Manifest } from "./manifest.js";
import { pipelineBatches } from "./pipeline.js";
import { resolveProject } from "./project.js";
import { resultsBatch } from "./results-run.js";
import { readResults, type Results } from "./results.js";

type DbtFile = Manifest | Catalog | Results;

const DESCRIPTION = "dbt's manifest.json, run_results.json, sources.json and catalog.json";

export const dbtFormat: Format<DbtFile> = {
  name: "dbt",
  description: DESCRIPTION,
  extensions: [".json"],
  mapsPrefixes: true,

  recognises: (file) => ["manifest", "catalog", "run-results", "sources"].includes(kindOf(file) ?? ""),

  read(file, options) {
    const second = file.documents[1];
    const kind = kindOf(file);
    if (kind && second)
      throw InputError.at(second.locate([]), "is a second document; give dbt's files one by one");
    if (kind === "manifest") return readManifest(file, options);
    if (kind === "catalog") return readDbtCatalog(file, options);
    if (kind === "run-results" || kind === "sources") return readResults(file, kind === "sources", options);
    throw InputError.at(file.name, `its metadata.dbt_schema_version names none of ${DESCRIPTION}`);
  },

  toBatches(files, options) {
    const oldestFirst = files.toSorted((a, b) => a.at - b.at);
    const manifests = oldestFirst.filter((file) => "nodes" in file);
    const others = oldestFirst.filter((file): file is Catalog | Results => !("nodes" in file));
    const companions = groupBy(others, (file) => manifestFor(file, manifests));
    return manifests.flatMap((manifest) => projectBatches(manifest, companions.get(manifest) ?? [], options));
  },
};

function projectBatches(
  manifest: Manifest,
  companions: (Catalog | Results)[],
  options: ImportOptions,
): Batch[] {
  const catalogs = companions.filter((file) => "relations" in file);
  const project = resolveProject(manifest, catalogs.at(-1), options);
  const batch = manifestBatch(project, options);
  if (options.rowCounts && !project.catalog) {
    batch.warnings.push({ path: manifest.file, message: "--row-counts has no effect without catalog.json" });
  }
  return [
    batch,
    ...catalogs.slice(0, -1).map(supersededCatalog),
    ...companions
      .filter((file) => "results" in file)
      .flatMap((file) => [resultsBatch(file, project, options), ...pipelineBatches(file, project)]),
  ];
}

function supersededCatalog({ file }: Artifact): Batch {
  const leftOut = [{ path: file, message: "a newer catalog came with the same manifest" }];
  return { ...noDiagnostics(), leftOut, file, locate: () => file };
}

/** Of the manifests of the file's project: the one beside it, of its invocation, or last written before it. */
function manifestFor(file: Catalog | Results, manifests: Manifest[]): Manifest {
  const ids = "results" in file ? file.results.map(({ id }) => id) : [...file.relations.keys()];
  const packages = new Set(ids.map((id) => id.split(".")[1]));
  const ofProject = manifests.filter(
    (manifest) =>
      ids.length === 0 || packages.has(manifest.project) || ids.some((id) => manifest.nodes.has(id)),
  );
  const preferences: ((manifest: Manifest) => boolean)[] = [
    (manifest) => dirname(manifest.file) === dirname(file.file),
    (manifest) => manifest.invocationId === file.invocationId,
    (manifest) => manifest.at <= file.at,
  ];
  const best = preferences
    .reduce((left, prefer) => (left.some(prefer) ? left.filter(prefer) : left), ofProject)
    .at(-1);
  if (best) return best;
  throw InputError.at(
    file.file,
    "needs its project's manifest.json, which says what each id refers to; import both, or dbt's target folder",
  );
}
