import type { Json, Outcome } from "../../model/vocabulary.js";
import { definitionOf } from "../check-definition.js";
import { freshnessProperties } from "./check-settings.js";
import type { Node } from "./manifest.js";
import { isTest, type ProjectCheck } from "./project.js";
import type { NodeResult, Results } from "./results.js";

/** A model's run tests nothing, and has none. */
export function definitionOfCheck({ node, type }: ProjectCheck): Json | undefined {
  if (isTest(node)) {
    const { name = node.name, namespace, kwargs } = node.test_metadata ?? {};
    return definitionOf({
      test: namespace ? `${namespace}.${name}` : name,
      // `model` is the Jinja that names the tested table.
      arguments: { ...kwargs, model: undefined },
      filter: node.config?.where,
      description: node.description,
    });
  }
  if (type !== "freshness") return undefined;
  return definitionOf({
    test: type,
    arguments: { loaded_at_field: node.loaded_at_field, ...freshnessProperties(node) },
    filter: node.config?.freshness?.filter ?? node.freshness?.filter,
  });
}

/** A test that did not run to its end has not filled its table of failures. */
export function failingRowsQueryOf(
  test: Node,
  { id }: NodeResult,
  outcome: Outcome,
  file: Results,
): string | undefined {
  const compiled = file.compiledTests.get(id);
  const table = compiled?.relation ?? test.relation_name;
  const isStored =
    (test.config?.store_failures ?? file.storeFailures) && outcome !== "ERROR" && outcome !== "SKIPPED";
  if (test.kind === "test" && table && isStored) return `select * from ${table}`;
  return compiled?.code ?? test.compiled_code;
}
