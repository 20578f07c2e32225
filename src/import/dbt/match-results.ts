import { groupBy } from "../../model/collections.js";
import type { Project, ProjectCheck } from "./project.js";
import type { NodeResult } from "./results.js";

/** `test.shop.unique_orders_id.1a2b3c4d5e` without its hash. */
function nameOf(id: string): string {
  return id.replace(/\.[0-9a-f]{10}$/, "");
}

/** The same without the test's arguments. */
function stemOf(id: string): string {
  const name = nameOf(id);
  const end = name.indexOf("__", name.lastIndexOf("."));
  return end === -1 ? name : name.slice(0, end);
}

/**
 * Finds each result's check. A test's id and name contain its arguments, so they change when someone edits it
 * between the invocations that wrote the two files. A looser match holds only between one result and one test.
 */
export function matchResults(
  results: readonly NodeResult[],
  project: Project,
): Map<NodeResult, ProjectCheck> {
  const matches = new Map<NodeResult, ProjectCheck>();
  for (const result of results) {
    const check = project.checks.get(result.id);
    if (check) matches.set(result, check);
  }

  for (const looseIdOf of [nameOf, stemOf]) {
    const taken = new Set(matches.values());
    const free = [...project.checks.values()].filter(
      (check) => check.node.kind === "test" && !taken.has(check),
    );
    const tests = groupBy(free, ({ node }) => looseIdOf(node.id));
    const strays = results.filter((result) => !matches.has(result) && !project.leftOut.has(result.id));
    for (const [looseId, [result, ...duplicates]] of groupBy(strays, ({ id }) => looseIdOf(id))) {
      const [test, ...alike] = tests.get(looseId) ?? [];
      if (result && test && duplicates.length === 0 && alike.length === 0) matches.set(result, test);
    }
  }
  return matches;
}
