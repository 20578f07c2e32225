import { groupBy } from "../../model/collections.js";
import { formatInstant } from "../../model/time.js";
import type { Batch, ImportOptions, Diagnostics } from "../format.js";
import { placeIn, type Locate } from "../places.js";
import { describeAsset } from "./assets.js";
import { describeGroups } from "./groups.js";
import { describePipelines } from "./pipeline.js";
import type { Project } from "./project.js";

/** The run that says what the project holds. It has no results. */
export function manifestBatch(project: Project, options: ImportOptions): Batch {
  const { manifest, catalog, source } = project;
  const diagnostics = diagnosticsOf(project, options);
  // A node that could not be read is not gone, so nothing may be removed for being absent.
  const complete = diagnostics.invalid.length === 0;

  const assets = [...new Set(project.assets.values())];
  const checks = groupBy(project.checks.values(), ({ asset }) => asset);
  const observed = {
    assets: assets.map((asset) => describeAsset(asset, checks.get(asset) ?? [], project, diagnostics)),
    groups: describeGroups(assets, project),
    pipelines: describePipelines(assets, project),
  };
  const locate: Locate = (path) => {
    const [, section, index, ...rest] = path;
    const node = section === "assets" && typeof index === "number" ? assets[index]?.main : undefined;
    if (node) return placeIn(placeIn(manifest.file, node.path), rest);
    return placeIn(manifest.file, path[0] === "at" ? ["metadata", "generated_at"] : path);
  };

  const at = formatInstant(manifest.at);
  // Of two runs at one time the greater id wins, so the run that knows the warehouse's columns gets the greater id.
  const id = `${source}:manifest:${at}${catalog ? `:catalog:${formatInstant(catalog.at)}` : ""}`;
  return { ...diagnostics, file: manifest.file, run: { id, source, at, complete, observed }, locate };
}

function diagnosticsOf(
  { manifest, catalog, leftOut }: Project,
  { excludePackages = [] }: ImportOptions,
): Diagnostics {
  const nodes = [...manifest.nodes.values()];
  const unusedNodes = nodes.flatMap(({ id, path }) => {
    const message = leftOut.get(id);
    return message ? [{ path: placeIn(manifest.file, path), message }] : [];
  });
  const unusedRelations = [...(catalog?.relations ?? [])]
    .filter(([id]) => !manifest.nodes.has(id))
    .map(([, { path }]) => ({
      path: placeIn(catalog?.file ?? "", path),
      message: "it is not in the manifest",
    }));
  const packages = new Set(nodes.map((node) => node.package));
  return {
    leftOut: unusedNodes.concat(unusedRelations),
    invalid: manifest.invalid.concat(catalog?.invalid ?? []),
    warnings: excludePackages
      .filter((name) => !packages.has(name))
      .map((name) => ({ path: manifest.file, message: `has no package ${name} to exclude` })),
  };
}
