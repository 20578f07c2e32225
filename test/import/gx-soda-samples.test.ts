import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import type { Account } from "../../src/import/record.js";
import { plan } from "./fixtures.js";
import { useWorkspace } from "./workspace.js";

interface Facts {
  expectations: number;
  passed: number;
  failing: string[];
  raised: string[];
  with_column: number;
  with_element_and_unexpected_count: number;
  passed_with_unexpected_rows: number;
  checks: Record<string, number>;
  metrics: Record<string, number>;
}

const SAMPLES = process.env.ASSAY_SAMPLES_DIR ?? "";
const read = (path: string) => readFileSync(join(SAMPLES, path), "utf8");
const cases = (SAMPLES ? JSON.parse(read("facts.json")) : {}) as Record<string, Record<string, Facts>>;
const filesOf = (tool: string) =>
  Object.entries(cases)
    .filter(([folder]) => folder.startsWith(`${tool}/`))
    .flatMap(([folder, files]) =>
      Object.entries(files).map(([file, facts]) => [`${folder}/${file}`, facts] as const),
    );

async function planned(path: string, content: unknown = read(path)) {
  const batches = await plan({ [path]: content }, { asset: "unnamed" });
  return batches.flatMap(({ run }) => run?.results ?? []);
}

/** Each suite is read alone, since one sample repeats its suite and an import keeps one of two equal results. */
async function resultsBySuite(path: string) {
  const content = JSON.parse(read(path)) as { run_results?: Record<string, unknown> };
  const suites = Object.values(content.run_results ?? { content });
  return (await Promise.all(suites.map((suite) => planned(path, suite)))).flat();
}

describe.skipIf(!SAMPLES)("the Great Expectations and Soda samples in ASSAY_SAMPLES_DIR", () => {
  const { cli } = useWorkspace();

  it.each(filesOf("gx"))("%s reads as counted", async (path, facts) => {
    const results = await resultsBySuite(path);
    const having = (outcome: string) => results.filter((result) => result.outcome === outcome);
    const label = ({ check, attribute, passed, failed, empty }: (typeof results)[number]) =>
      `${check.replace(/^expect_|[(~].*/g, "")}(${attribute ?? ""})` +
      (failed == null ? "" : ` ${failed}/${failed + (passed ?? 0) + (empty ?? 0)}`);
    expect(facts).toMatchObject({
      expectations: results.length,
      // The tool counts a pass over no rows, which is SKIPPED here.
      passed: having("PASS").length + having("SKIPPED").length,
      failing: having("FAIL").map(label),
      raised: having("ERROR").map(label),
      with_column: results.filter(({ attribute }) => attribute).length,
      passed_with_unexpected_rows: having("PASS").filter(({ failed }) => failed).length,
    });
    // A skipped result has counts of 0 even where the tool gave none.
    const counted = results.filter(({ failed }) => failed != null).length;
    expect(facts.with_element_and_unexpected_count).toBeGreaterThanOrEqual(
      counted - having("SKIPPED").length,
    );
    expect(facts.with_element_and_unexpected_count).toBeLessThanOrEqual(counted);
    expect(results.filter(({ type }) => type?.startsWith("expect_"))).toEqual([]);
  });

  it.each(filesOf("soda"))("%s reads as counted", async (path, facts) => {
    const results = await planned(path);
    for (const [outcome, count] of Object.entries(facts.checks)) {
      expect(results.filter((result) => result.outcome === outcome.toUpperCase())).toHaveLength(count);
    }
    expect(Object.fromEntries(results.map(({ check, value }) => [check, value]))).toEqual(facts.metrics);
    expect(results.filter(({ attribute }) => attribute)).toHaveLength(facts.with_column);
    expect(results.flatMap(({ passed }) => passed ?? [])).toEqual([
      facts.metrics.row_count,
      facts.metrics.row_count,
    ]);
  });

  it.each([...filesOf("gx"), ...filesOf("soda")])("%s is stored in full, once", async (path, facts) => {
    const importIt = async () => {
      const { stdout, stderr } = await cli(["import", join(SAMPLES, path), "--asset", "unnamed", "--json"]);
      expect(stderr).toBe("");
      return (JSON.parse(stdout) as { runs: Account[] }).runs;
    };
    const records = path.startsWith("gx/")
      ? facts.expectations
      : Object.values(facts.checks).reduce((a, b) => a + b);
    expect(
      (await importIt()).map(({ receipt, leftOut }) => (receipt?.created ?? 0) + leftOut.length),
    ).toEqual([records]);
    const same = { created: 0, updated: 0, removed: 0 };
    expect(await importIt()).toMatchObject([{ receipt: { ...same, catalog: same } }]);
  });
});
