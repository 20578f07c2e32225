import type { ResultInput } from "../../model/input/run.js";
import { formatInstant } from "../../model/time.js";
import type { Outcome } from "../../model/vocabulary.js";
import { locateFacts } from "../fact-lists.js";
import type { Batch, ImportOptions, Diagnostics } from "../format.js";
import { safeMessage } from "../messages.js";
import { placeIn, type Locate } from "../places.js";
import { isEphemeral } from "./manifest.js";
import { matchResults } from "./match-results.js";
import type { Project, ProjectCheck } from "./project.js";
import { invocationOf, onlyCompiled, type NodeResult, type Results } from "./results.js";

const OUTCOMES = new Map<string, Outcome>([
  ["pass", "PASS"],
  ["success", "PASS"],
  ["warn", "WARN"],
  ["partial success", "WARN"],
  ["fail", "FAIL"],
  ["error", "ERROR"],
  ["runtime error", "ERROR"],
  ["skipped", "SKIPPED"],
]);

/** For freshness, `error` is the verdict on a stale source and not a crash. */
const FRESHNESS_OUTCOMES = new Map<string, Outcome>([...OUTCOMES, ["error", "FAIL"]]);

const IDLE_STATUSES = new Set(["no-op", "reused"]);

/** Where a field of Assay's result comes from in dbt's. */
const DBT_FIELDS = new Map<PropertyKey, string>([
  ["at", "timing"],
  ["outcome", "status"],
  ["value", "failures"],
  ["failed", "failures"],
]);

export function resultsBatch(file: Results, project: Project, options: ImportOptions): Batch {
  const diagnostics: Diagnostics = { leftOut: [], invalid: file.invalid, warnings: [] };
  const matches = matchResults(file.results, project);
  const results: ResultInput[] = [];
  const places: Locate[] = [];
  let newest = file.at;

  for (const result of file.results) {
    const place: Locate = (path) =>
      `${placeIn(file.file, [...result.path, ...path.map((field) => DBT_FIELDS.get(field) ?? field)])} (${result.id})`;
    const warn = (message: string): number => diagnostics.warnings.push({ path: place([]), message });
    const leaveOut = (message: string): number => diagnostics.leftOut.push({ path: place([]), message });
    const reason = reasonToLeaveOut(result, file, project);
    const check = matches.get(result) ?? unlistedCheck(result, file, project);
    const outcome = (file.isFreshness ? FRESHNESS_OUTCOMES : OUTCOMES).get(result.status);

    if (reason) {
      leaveOut(reason);
    } else if (!check) {
      leaveOut("it is not in the manifest");
      warn(
        `has status ${result.status} and is not in ${project.manifest.file}; import the manifest written with it`,
      );
    } else if (!outcome) {
      leaveOut("its status is unknown");
      warn(`unknown status "${result.status}"`);
    } else {
      if (check.node.id !== result.id)
        warn(`is not in the manifest, and was matched by name to ${check.node.id}`);
      results.push(describeResult(result, outcome, check, project, options));
      places.push(place);
      newest = Math.max(newest, result.at);
    }
  }

  const { source } = project;
  const invocation = invocationOf(file, source);
  const id = file.isFreshness ? `${invocation}:freshness` : invocation;
  const locateRun: Locate = (path) =>
    placeIn(file.file, path[0] === "at" ? ["metadata", "generated_at"] : path);
  return {
    ...diagnostics,
    file: file.file,
    run: results.length > 0 ? { id, source, at: formatInstant(newest), results } : undefined,
    locate: locateFacts({ results: places }, locateRun),
  };
}

function reasonToLeaveOut({ id, status }: NodeResult, file: Results, project: Project): string | undefined {
  if (onlyCompiled(file)) return `dbt's ${file.command ?? ""} command runs no test and builds nothing`;
  if (IDLE_STATUSES.has(status)) return `status ${status} means that nothing ran`;
  if (/^(operation|macro)\./.test(id)) return "a hook or operation belongs to no asset";
  const node = project.manifest.nodes.get(id);
  if (node?.kind === "exposure") return "an exposure is never built";
  if (node && isEphemeral(node) && status !== "error") return "an ephemeral model is never built";
  return project.leftOut.get(id);
}

/** For an asset on which the manifest foresees no result, such as a source whose limits are set elsewhere. */
function unlistedCheck(
  { id }: NodeResult,
  { isFreshness }: Results,
  project: Project,
): ProjectCheck | undefined {
  const node = project.manifest.nodes.get(id);
  const asset = project.assets.get(id);
  const type = isFreshness ? "freshness" : "model_run";
  return node && asset && { node, asset, column: undefined, key: type, type, alsoChecks: [] };
}

function describeResult(
  result: NodeResult,
  outcome: Outcome,
  check: ProjectCheck,
  project: Project,
  options: ImportOptions,
): ResultInput {
  const value = outcome === "ERROR" || outcome === "SKIPPED" ? undefined : result.value;
  return {
    asset: check.asset.id,
    attribute: check.column,
    check: check.key,
    type: check.type,
    at: formatInstant(result.at),
    outcome,
    value,
    ...(options.rowCounts && value !== undefined ? rowCounts(value, check, project) : {}),
    message: result.message ? safeMessage(result.message, options) : undefined,
  };
}

/** Only these two tests count rows, and only over the whole table when nothing narrows them. */
function rowCounts(
  failures: number,
  check: ProjectCheck,
  { catalog }: Project,
): Pick<ResultInput, "passed" | "failed"> {
  const { test_metadata: generic, config } = check.node;
  const countsRows =
    !generic?.namespace && (generic?.name === "not_null" || generic?.name === "relationships");
  const narrowed =
    Boolean(config?.where) || config?.limit !== undefined || (config?.fail_calc ?? "count(*)") !== "count(*)";
  const rows = check.asset.nodes
    .map(({ id }) => catalog?.relations.get(id)?.rows)
    .find((count) => count !== undefined);
  return countsRows && !narrowed && rows !== undefined && rows >= failures
    ? { passed: rows - failures, failed: failures }
    : {};
}
