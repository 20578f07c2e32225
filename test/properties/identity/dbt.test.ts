import fc from "fast-check";
import { expect, it } from "vitest";
import { genericTest, manifest, parents, result, runResults, source } from "../../import/fixtures.js";
import { useWorkspace } from "../../import/workspace.js";
import { searchOptions } from "../search.js";
import { histories } from "./histories.js";
import type { SuiteRun, Test } from "./model.js";
import { expectAsModelled } from "./stored.js";

const options = searchOptions(6);
const workspace = useWorkspace();
const GENERIC_TESTS = { range: "accepted_range", length: "expect_column_value_lengths_to_equal" };

/** The table is a source, which has no check but its tests. */
function targetFolder(project: string, { at, results }: SuiteRun) {
  const table = source(project);
  const nodeOf = ({ type, column, bound }: Test) =>
    genericTest(GENERIC_TESTS[type], project, column, parents(table.unique_id), `__${bound}`);
  const invocation = { invocation_id: `${project} ${at}`, project_name: project };
  const file = runResults(results.map(({ test, outcome }) => result(nodeOf(test), outcome.toLowerCase())));
  const finished = new Date(Date.parse(at) + 60_000).toISOString();
  return workspace.folder({
    "manifest.json": manifest([table, ...results.map(({ test }) => nodeOf(test))], {
      ...invocation,
      generated_at: at,
    }),
    "run_results.json": { ...file, metadata: { ...file.metadata, ...invocation, generated_at: finished } },
  });
}

it("dbt's files give the checks and scores of the model, however they arrive", async () => {
  let projects = 0;
  await fc.assert(
    fc.asyncProperty(histories({ partial: true }), async ({ runs, commands }) => {
      const project = `project${++projects}`;
      for (const command of commands) {
        const folders = command.map((run) => targetFolder(project, run));
        const { status, stderr } = await workspace.cli([
          "import",
          ...folders,
          ...(command[0].partial ? ["--partial"] : []),
        ]);
        expect(status, stderr).toBe(0);
      }
      await expectAsModelled(workspace, `dw.raw.${project}`, runs, { alwaysRetires: true });
    }),
    options,
  );
});
