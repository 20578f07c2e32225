import { compare, groupBy, isPresent, remember, required, sum } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { AssetInput, CatalogInput } from "../../model/input/catalog.js";
import type { PipelineRunInput, ProfileInput, RunInput } from "../../model/input/run.js";
import { formatInstant, type Instant } from "../../model/time.js";
import { withinLimit } from "../check-keys.js";
import { noDiagnostics, type Batch, type ImportOptions } from "../format.js";
import { digest, distinctIds } from "../values.js";
import { isWorse } from "./findings.js";
import type { MergedDataset, JobRun } from "./job-run.js";
import { identify, type Identity } from "./names.js";
import { profilesOf, resultsOf, type AssertionResult } from "./quality.js";
import { placeFindings } from "./run-tests.js";

type Identify = (dataset: MergedDataset) => Identity;

/** Dataset events, which have no job, make one group. */
export function byJob<Item>(items: Iterable<Item>, jobOf: (item: Item) => string | undefined): Item[][] {
  return [...groupBy(items, (item) => fold(jobOf(item) ?? "")).values()];
}

/** One write for the runs of one job. Each job is a source, since a source's lineage replaces what it said before. */
export function jobBatch(
  unordered: readonly JobRun[],
  options: ImportOptions,
): Omit<Batch, "file"> & { run: RunInput } {
  const runs = unordered.toSorted((a, b) => a.latest.at - b.latest.at || compare(a.key, b.key));
  const { pipeline, runId, at, locate } = required(runs.at(-1), "a run of the job").latest;
  const identities = new Map<MergedDataset, Identity>();
  const identityOf: Identify = (dataset) =>
    remember(identities, dataset, () => identify(dataset, options.prefix));

  const diagnostics = noDiagnostics();
  const results = new Map<string, AssertionResult>();
  const profiles = new Map<string, ProfileInput>();
  for (const run of runs) {
    const { latest } = run;
    const { findingsOn, warnings } = placeFindings(run);
    for (const message of warnings) diagnostics.warnings.push({ path: latest.locate([]), message });
    for (const [dataset, findings] of findingsOn) {
      const { id } = identityOf(dataset);
      for (const result of resultsOf(id, dataset, findings)) {
        const key =
          fold(JSON.stringify([id, result.attribute, result.origin, result.at])) + result.fingerprint;
        const earlier = results.get(key);
        if (!earlier || isWorse(result.outcome, earlier.outcome)) results.set(key, result);
      }
      const usable = profilesOf(id, dataset);
      for (const profile of usable)
        profiles.set(fold(JSON.stringify([id, profile.attribute, profile.at])), profile);
      if (usable.length < Object.keys(dataset.metrics?.columnMetrics ?? {}).length) {
        const message = "column metrics with no row count, or with more nulls than rows";
        diagnostics.leftOut.push({ path: `${latest.locate([])}: ${id}`, message });
      }
    }
  }

  const source = [options.source ?? "openlineage", pipeline].filter(isPresent).join(":");
  const name = runs.length === 1 && runId ? runId : digest(runs.map(({ key }) => key).join());
  return {
    ...diagnostics,
    locate: (path) => locate(path[0] === "at" ? ["eventTime"] : []),
    run: {
      id: withinLimit(`${source}:${name}`),
      source: withinLimit(source),
      at: formatInstant(at),
      observed: catalogOf(runs, pipeline, identityOf),
      results: [...results.values()],
      profiles: [...profiles.values()],
      pipelineRuns: runs.flatMap(pipelineRunOf),
    },
  };
}

/** Each list is that of the latest run to give one: a run that fails early names nothing, and erases nothing. */
function catalogOf(oldestFirst: JobRun[], pipeline: string | undefined, identityOf: Identify): CatalogInput {
  const assets = new Map<string, AssetInput>();
  const columns = new Map<string, Map<string, { name: string; dataType?: string }>>();
  const ends: { inputs?: string[]; outputs?: string[] } = {};
  for (const run of oldestFirst) {
    const datasets = [...run.datasets.values()];
    const idsOf = (side: "isInput" | "isOutput"): string[] =>
      distinctIds(
        datasets.filter((dataset) => dataset[side]).map((dataset) => identityOf(dataset).id),
      ).sort();
    const [inputs, outputs] = [idsOf("isInput"), idsOf("isOutput")];
    if (inputs.length > 0) ends.inputs = inputs;
    if (outputs.length > 0) ends.outputs = outputs;

    for (const dataset of datasets) {
      const { id, kind, aliases, toolId } = identityOf(dataset);
      const asset = remember(assets, fold(id), (): AssetInput => ({ id, kind }));
      const upstream = dataset.isOutput ? inputs.filter((input) => fold(input) !== fold(id)) : [];
      if (upstream.length > 0) asset.upstream = upstream;
      if (toolId) asset.toolId = toolId;
      if (aliases.length > 0) asset.aliases = aliases;
      const known = remember(columns, fold(id), () => new Map());
      for (const [key, { name, type }] of dataset.columns) {
        known.set(key, { name: known.get(key)?.name ?? name, dataType: type ?? known.get(key)?.dataType });
      }
    }
  }
  return {
    assets: Array.from(assets, ([key, asset]) => ({
      ...asset,
      attributes: [...(columns.get(key)?.values() ?? [])],
    })),
    pipelines: pipeline === undefined ? [] : [{ id: pipeline, ...ends }],
  };
}

function pipelineRunOf({ latest, status, startedAt, finishedAt, datasets }: JobRun): PipelineRunInput[] {
  const { pipeline, runId } = latest;
  if (pipeline === undefined || runId === undefined) return [];
  const written = [...datasets.values()].flatMap(({ isOutput, written }) => (isOutput && written) || []);
  const timeOf = (at: Instant | undefined): string | undefined => (at === undefined ? at : formatInstant(at));
  return [
    {
      pipeline,
      key: runId,
      status,
      // The two events can come from machines whose clocks differ.
      startedAt: timeOf(startedAt && Math.min(startedAt, finishedAt ?? startedAt)),
      finishedAt: timeOf(finishedAt),
      rowsAffected: written.length > 0 ? sum(written, ({ rows }) => rows) : undefined,
    },
  ];
}
