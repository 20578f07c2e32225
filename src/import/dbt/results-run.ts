import { distinct } from "../../model/collections.js";
import type { Problem } from "../../model/errors.js";
import type { ResultInput } from "../../model/input/run.js";
import { formatInstant } from "../../model/time.js";
import type { Outcome } from "../../model/vocabulary.js";
import { queryToKeep } from "../check-definition.js";
import { locateFacts } from "../fact-lists.js";
import type { Batch, ImportOptions, Diagnostics } from "../format.js";
import { clipped, safeMessage } from "../messages.js";
import { placeIn, type Locate } from "../places.js";
import { definitionOfCheck, failingRowsQueryOf } from "./definitions.js";
import { isEphemeral } from "./manifest.js";
import { matchResults } from "./match-results.js";
import { isIdle, outcomeOf, wentWrong } from "./outcomes.js";
import { isTest, nodeCheck, type Project, type ProjectCheck } from "./project.js";
import { invocationOf, reasonToIgnore, type NodeResult, type Results } from "./results.js";
import {
  catalogRows,
  catalogShowsEmpty,
  countsRows,
  emptiedTables,
  failuresOf,
  isRowLevel,
  rowCounts,
} from "./rows.js";

/** Where a field of Assay's result comes from in dbt's. */
const DBT_FIELDS = new Map<PropertyKey, string>([
  ["at", "timing"],
  ["outcome", "status"],
  ["value", "failures"],
  ["failed", "failures"],
]);

const WORST_FIRST: readonly Outcome[] = ["FAIL", "WARN", "ERROR", "SKIPPED", "PASS"];
const MAX_NAMED_TABLES = 5;

interface CheckResult {
  result: NodeResult;
  check: ProjectCheck;
  outcome: Outcome;
  place: Locate;
}

export function resultsBatch(file: Results, project: Project, options: ImportOptions): Batch {
  const diagnostics: Diagnostics = { leftOut: [], invalid: file.invalid, warnings: [] };
  const emptied = emptiedTables(file.results, project);
  const kept = worstOfRepeats(checkResults(file, project, diagnostics));
  const results = kept.map((each): ResultInput => {
    const { result, check, outcome } = each;
    const sawNoRows =
      outcome === "PASS" &&
      !result.value &&
      isRowLevel(check) &&
      ((emptied.get(check.asset) ?? Infinity) <= result.at ||
        catalogShowsEmpty(result, check.asset, project, options));
    return {
      ...identify(each),
      ...(sawNoRows
        ? { outcome: "SKIPPED", message: "The table has no rows" }
        : measure(each, project, options)),
      definition: definitionOfCheck(check),
      failingRowsQuery: queryToKeep(failingRowsQueryOf(check.node, result, outcome, file), options),
    };
  });
  if (options.rowCounts && project.catalog) diagnostics.warnings.push(...missingRowCounts(kept, project));

  const { source } = project;
  const invocation = invocationOf(file, source);
  const id = file.isFreshness ? `${invocation}:freshness` : invocation;
  const at = formatInstant(kept.reduce((newest, { result }) => Math.max(newest, result.at), file.at));
  const locateRun: Locate = (path) =>
    placeIn(file.file, path[0] === "at" ? ["metadata", "generated_at"] : path);
  return {
    ...diagnostics,
    file: file.file,
    run: results.length > 0 ? { id, source, at, results } : undefined,
    locate: locateFacts({ results: kept.map(({ place }) => place) }, locateRun),
  };
}

/** The results that belong to a check. The diagnostics account for the rest. */
function checkResults(file: Results, project: Project, diagnostics: Diagnostics): CheckResult[] {
  const matches = matchResults(file.results, project);
  return file.results.flatMap((result): CheckResult[] => {
    const place: Locate = (path) =>
      `${placeIn(file.file, [...result.path, ...path.map((field) => DBT_FIELDS.get(field) ?? field)])} (${result.id})`;
    const warn = (message: string): number => diagnostics.warnings.push({ path: place([]), message });
    const reason = reasonToLeaveOut(result, file, project);
    const check = ownCheck(result, file, project) ?? matches.get(result);

    if (reason !== undefined || !check) {
      diagnostics.leftOut.push({ path: place([]), message: reason ?? "it is not in the manifest" });
      if (reason === undefined) {
        warn(
          `has status ${result.status} and is not in ${project.manifest.file}; import the manifest written with it`,
        );
      } else if (wentWrong(result)) warn(`has status ${result.status}, and is left out: ${reason}`);
      return [];
    }
    const outcome = outcomeOf(result, file.isFreshness);
    if (!outcome) warn(`unknown status "${result.status}" is read as ERROR`);
    if (check.node.id !== result.id)
      warn(`is not in the manifest, and was matched by name to ${check.node.id}`);
    return [{ result, check, outcome: outcome ?? "ERROR", place }];
  });
}

function reasonToLeaveOut(result: NodeResult, file: Results, project: Project): string | undefined {
  const { id, status } = result;
  const ofFile = reasonToIgnore(file);
  if (ofFile) return ofFile;
  if (isIdle(result)) return `status ${status} means that nothing ran`;
  if (/^(operation|macro)\./.test(id)) return "a hook or operation belongs to no asset";
  if (/^(function|saved_query)\./.test(id)) return "a function or saved query belongs to no asset";
  if (id.startsWith("source.") && !file.isFreshness) return "a source's freshness is read from sources.json";
  const node = project.manifest.nodes.get(id);
  if (node?.kind === "exposure") return "an exposure is never built";
  if (node && isEphemeral(node) && !wentWrong(result)) return "an ephemeral model is never built";
  return project.leftOut.get(id);
}

/** The manifest need not foresee it: a source's limits may be set elsewhere, and an ephemeral model can fail. */
function ownCheck({ id }: NodeResult, { isFreshness }: Results, project: Project): ProjectCheck | undefined {
  const node = project.manifest.nodes.get(id);
  const asset = project.assets.get(id);
  return node && asset && nodeCheck(isFreshness ? "freshness" : "model_run", node, asset);
}

/** A check has one result at a time. */
function worstOfRepeats(results: readonly CheckResult[]): CheckResult[] {
  const worst = new Map<string, CheckResult>();
  for (const each of results) {
    const key = `${each.result.at} ${each.check.fingerprint}`;
    const other = worst.get(key);
    if (!other || WORST_FIRST.indexOf(each.outcome) < WORST_FIRST.indexOf(other.outcome))
      worst.set(key, each);
  }
  return [...worst.values()];
}

function identify({ result, check }: CheckResult): ResultInput {
  return {
    asset: check.asset.id,
    attribute: check.column,
    check: check.key,
    fingerprint: check.fingerprint,
    checkAliases: check.aliases,
    checkName: isTest(check.node) ? clipped(check.node.name) : undefined,
    type: check.type,
    at: formatInstant(result.at),
  };
}

function measure(
  { result, check, outcome }: CheckResult,
  project: Project,
  options: ImportOptions,
): Partial<ResultInput> {
  const value = failuresOf(result, outcome, check.node);
  const counted = options.rowCounts === true && countsRows(check.node);
  return {
    outcome,
    value,
    ...(counted ? rowCounts(value, outcome, catalogRows(check.asset, project)) : {}),
    message: result.message ? safeMessage(result.message, options) : undefined,
  };
}

function missingRowCounts(results: readonly CheckResult[], project: Project): Problem[] {
  const tables = distinct(
    results
      .filter(({ check }) => countsRows(check.node))
      .filter(({ result, check }) => (catalogRows(check.asset, project) ?? -1) < (result.value ?? 0))
      .map(({ check }) => check.asset.id),
  );
  if (tables.length === 0) return [];
  const more = tables.length > MAX_NAMED_TABLES ? ` and ${tables.length - MAX_NAMED_TABLES} more` : "";
  const message =
    "--row-counts found no row count, or fewer rows than failures, for " +
    `${tables.slice(0, MAX_NAMED_TABLES).join(", ")}${more}; outcomes give the scores there`;
  return [{ path: project.catalog?.file ?? "", message }];
}
