import type { ResultInput } from "../../model/input/run.js";
import type { Outcome } from "../../model/vocabulary.js";
import type { ImportOptions } from "../format.js";
import type { Node } from "./manifest.js";
import type { Project, ProjectAsset, ProjectCheck } from "./project.js";
import type { NodeResult } from "./results.js";

const ROW_LEVEL_TYPES = new Set([
  "not_null",
  "unique",
  "accepted_values",
  "json_schema",
  "pattern",
  "length",
  "range",
  "relationship",
]);
const OTHER_ROW_LEVEL_TESTS = /^(?:expression_is_true$|expect_column_pair_|expect_multicolumn_)/;

export function isRowLevel({ type, node }: ProjectCheck): boolean {
  return ROW_LEVEL_TYPES.has(type) || OTHER_ROW_LEVEL_TESTS.test(node.test_metadata?.name ?? "");
}

export function catalogRows({ nodes }: ProjectAsset, { catalog }: Project): number | undefined {
  return nodes.map(({ id }) => catalog?.relations.get(id)?.rows).find((count) => count !== undefined);
}

/** When the invocation replaced each table with one of no rows. An incremental model that adds none may hold many. */
export function emptiedTables(
  results: readonly NodeResult[],
  { assets }: Project,
): Map<ProjectAsset, number> {
  return new Map(
    results.flatMap(({ id, at, wroteNoRows }) => {
      const asset = assets.get(id);
      const replaced = asset?.main.kind === "seed" || asset?.main.config?.materialized === "table";
      return asset && replaced && wroteNoRows ? [[asset, at] as const] : [];
    }),
  );
}

/** A catalog older than the test may predate the table's rows, so only `--row-counts` makes Assay trust one. */
export function catalogShowsEmpty(
  { at }: NodeResult,
  asset: ProjectAsset,
  project: Project,
  { rowCounts }: ImportOptions,
): boolean {
  return catalogRows(asset, project) === 0 && (rowCounts === true || (project.catalog?.at ?? 0) >= at);
}

/** Only these two tests count rows, and only over the whole table when nothing narrows them. */
export function countsRows({ test_metadata: generic, config }: Node): boolean {
  const narrowed =
    Boolean(config?.where) || config?.limit !== undefined || (config?.fail_calc ?? "count(*)") !== "count(*)";
  return (
    !narrowed && !generic?.namespace && (generic?.name === "not_null" || generic?.name === "relationships")
  );
}

/** dbt Core writes 0 failures for every pass, also where a threshold let some through. */
export function failuresOf({ value }: NodeResult, outcome: Outcome, { config }: Node): number | undefined {
  if (outcome === "ERROR" || outcome === "SKIPPED") return undefined;
  const threshold = config?.warn_if ?? config?.error_if ?? "!= 0";
  return outcome === "PASS" && value === 0 && !/^\s*(?:!=|<>|>)\s*0\s*$/.test(threshold) ? undefined : value;
}

export function rowCounts(
  failures: number | undefined,
  outcome: Outcome,
  rows: number | undefined,
): Pick<ResultInput, "passed" | "failed"> {
  if (failures === undefined || rows === undefined || rows < failures) return {};
  // Counts give the score, so a test that failed without a failing row would get 100.
  return failures === 0 && outcome !== "PASS" ? {} : { passed: rows - failures, failed: failures };
}
