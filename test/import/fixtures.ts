import type { ImportOptions } from "../../src/import/format.js";
import { InputFile } from "../../src/import/input-file.js";
import { planImport } from "../../src/import/plan.js";
import { describeProblem, InputError } from "../../src/model/errors.js";

export const MODIFIED = "2024-05-01T00:00:00.000Z";
export const PARSED = "2024-03-01T08:00:00.000Z";
export const FINISHED = "2024-03-01T09:00:00.000Z";

export type Files = Record<string, unknown>;
type Fields = Record<string, unknown>;

export const textOf = (content: unknown) => (typeof content === "string" ? content : JSON.stringify(content));

export async function plan(files: Files, options: Partial<ImportOptions> = {}) {
  const inputs = Object.entries(files).map(
    ([name, content]) =>
      new InputFile(name, Buffer.from(textOf(content)), { modifiedAt: Date.parse(MODIFIED) }),
  );
  return (await planImport(inputs, { now: Date.now(), timeZone: "UTC", ...options })).batches;
}

/** The lines of the InputError that the work must throw. */
export async function refusal(work: Promise<unknown>) {
  const error = await work.then(
    () => new Error("was not refused"),
    (thrown: unknown) => thrown,
  );
  if (!(error instanceof InputError)) throw error;
  return error.problems.map(describeProblem);
}

function metadata(kind: string, at: string, fields: Fields) {
  return { dbt_schema_version: `https://schemas.getdbt.com/dbt/${kind}.json`, generated_at: at, ...fields };
}

function node(id: string, fields: Fields) {
  const [kind, packageName, name] = id.split(".");
  return { unique_id: id, resource_type: kind, package_name: packageName, name, ...fields };
}

export const model = (name: string, fields: Fields = {}, packageName = "shop") =>
  node(`model.${packageName}.${name}`, { database: "dw", schema: "core", alias: name, ...fields });

export const source = (name: string, fields: Fields = {}) =>
  node(`source.shop.raw.${name}`, {
    name,
    source_name: "raw",
    database: "dw",
    schema: "raw",
    identifier: name,
    ...fields,
  });

export const parents = (...nodes: string[]) => ({ depends_on: { nodes } });

export const otherNode = node;

export function genericTest(kind: string, on: string, column: string | null, fields: Fields = {}, args = "") {
  return node(`test.shop.${kind}_${on}_${column ?? ""}${args}.0123456789`, {
    column_name: column,
    test_metadata: { name: kind, kwargs: { model: `{{ get_where_subquery(ref('${on}')) }}` } },
    ...parents(`model.shop.${on}`),
    ...fields,
  });
}

export function manifest(nodes: { unique_id: string }[], fields: Fields = {}) {
  const section = (pattern: RegExp) =>
    Object.fromEntries(
      nodes.filter((each) => pattern.test(each.unique_id)).map((each) => [each.unique_id, each]),
    );
  return {
    metadata: metadata("manifest/v12", PARSED, { project_name: "shop", invocation_id: "first", ...fields }),
    nodes: section(/^(?!source|exposure|unit_test)/),
    sources: section(/^source/),
    exposures: section(/^exposure/),
    unit_tests: section(/^unit_test/),
  };
}

export const result = (of: { unique_id: string }, status: string, fields: Fields = {}) => ({
  unique_id: of.unique_id,
  status,
  ...fields,
});

export const runResults = (results: unknown[], which = "build") => ({
  metadata: metadata("run-results/v6", FINISHED, { invocation_id: "first" }),
  args: { which },
  results,
});

export const freshnessResults = (results: unknown[]) => ({
  metadata: metadata("sources/v3", FINISHED, { invocation_id: "first" }),
  results,
});

export const catalog = (nodes: Fields) => ({ metadata: metadata("catalog/v1", FINISHED, {}), nodes });
