import { isPresent, sum } from "../../model/collections.js";
import type { CatalogInput } from "../../model/input/catalog.js";
import type { PipelineRunInput } from "../../model/input/run.js";
import { formatInstant } from "../../model/time.js";
import { noDiagnostics, type Batch } from "../format.js";
import { placeIn } from "../places.js";
import { isTestResult, wentWrong } from "./outcomes.js";
import { BUILT_KINDS, hasRelation, type Project, type ProjectAsset } from "./project.js";
import { invocationOf, reasonToIgnore, type NodeResult, type Results } from "./results.js";

/** What a pipeline reads and writes comes from the manifest, so a build of a few models never narrows it. */
export function describePipelines(
  assets: readonly ProjectAsset[],
  { pipeline }: Project,
): CatalogInput["pipelines"] {
  const outputs = assets.filter(({ main }) => BUILT_KINDS.has(main.kind) && hasRelation(main));
  const inputs = assets.filter(({ main }) => main.kind === "source");
  if (outputs.length === 0) return undefined;
  return [{ id: pipeline, inputs: inputs.map(({ id }) => id), outputs: outputs.map(({ id }) => id) }];
}

/**
 * The invocation as a pipeline run, if it built anything. The run has a source of its own: a manifest withdraws
 * all else that its source said, which would remove the pipeline of every other job that builds the project.
 */
export function pipelineBatches(file: Results, { source, pipeline }: Project): Batch[] {
  const builds = file.isFreshness || reasonToIgnore(file) ? [] : file.results.filter(isBuild);
  // A failed hook or function leaves the models that wait for it skipped.
  const failed = file.results.some(
    (result) => !isTestResult(result) && wentWrong(result) && result.status !== "warn",
  );
  if (!builds.some(({ status }) => failed || status === "success" || status === "warn")) return [];

  const key = invocationOf(file, source);
  const finish = file.results.reduce((newest, { at }) => Math.max(newest, at), file.at);
  const at = formatInstant(finish);
  const { startedAt: start = Infinity } = file;
  const rows = builds.map(({ rowsAffected }) => rowsAffected).filter(isPresent);
  const pipelineRun: PipelineRunInput = {
    pipeline,
    key,
    status: failed ? "FAILED" : "SUCCEEDED",
    startedAt: start >= 0 && start <= finish ? formatInstant(start) : undefined,
    finishedAt: at,
    rowsAffected: rows.length > 0 ? sum(rows, (count) => count) : undefined,
  };
  return [
    {
      ...noDiagnostics(),
      file: file.file,
      run: { id: `${key}:pipeline`, source: `${source}:pipeline`, at, pipelineRuns: [pipelineRun] },
      locate: (path) => (path.at(-1) === "pipeline" ? "--pipeline" : placeIn(file.file, ["metadata"])),
    },
  ];
}

function isBuild({ id }: NodeResult): boolean {
  const [kind = ""] = id.split(".");
  return BUILT_KINDS.has(kind) || kind === "function";
}
