import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, it } from "vitest";
import type { Account } from "../../src/import/record.js";
import { useWorkspace } from "./workspace.js";

type Counts = Record<string, number>;

interface FileFacts {
  nodes?: Counts;
  sources?: number;
  exposures?: number;
  unit_tests?: number;
  command?: string;
  results?: Counts;
}

interface Stored {
  assets: { totalCount: number };
  checks: { nodes: { type: string; results: { nodes: { outcome: string }[] } }[] };
}

const SAMPLES = process.env.ASSAY_SAMPLES_DIR ?? "";
const facts = (SAMPLES ? JSON.parse(readFileSync(join(SAMPLES, "facts.json"), "utf8")) : {}) as Record<
  string,
  Record<string, FileFacts>
>;
const samples = Object.entries(facts).filter(([name]) => name.startsWith("dbt/"));

/** The v9 sample declares two of its seeds as sources too. */
const SOURCES_THAT_ARE_SEEDS = 2;

const sum = (numbers: (number | undefined)[]) =>
  numbers.reduce((total: number, each) => total + (each ?? 0), 0);

describe.skipIf(!SAMPLES)("the dbt samples in ASSAY_SAMPLES_DIR", () => {
  const { cli, query } = useWorkspace();

  async function importSample(name: string) {
    const { status, stdout, stderr } = await cli(["import", join(SAMPLES, name), "--json"]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return (JSON.parse(stdout) as { runs: Account[] }).runs;
  }

  it.each(samples.filter(([, files]) => files["manifest.json"]))(
    "%s imports as counted",
    async (name, files) => {
      const runs = await importSample(name);
      const { assets, checks } = await query<Stored>(
        "{ assets { totalCount } checks(first: 500) { nodes { type results(first: 5) { nodes { outcome } } } } }",
      );
      const accountOf = (file: string) => runs.find((run) => basename(run.file) === file);

      const { nodes = {}, sources, exposures, unit_tests: unitTests } = files["manifest.json"] ?? {};
      const leftOut = accountOf("manifest.json")?.leftOut ?? [];
      const shared = name.includes("v9") ? SOURCES_THAT_ARE_SEEDS : 0;
      expect(assets.totalCount + shared).toBe(
        sum([nodes.model, nodes.seed, nodes.snapshot, sources, exposures]),
      );
      const tests = checks.nodes.filter(({ type }) => type !== "model_run" && type !== "freshness");
      expect(tests.length + leftOut.filter(({ path }) => path.includes('"test.')).length).toBe(
        sum([nodes.test, unitTests]),
      );

      for (const [file, { results, command }] of Object.entries(files)) {
        if (!results) continue;
        const created = accountOf(file)?.receipt?.created;
        expect(sum([created, accountOf(file)?.leftOut.length])).toBe(sum(Object.values(results)));
        expect(created === undefined).toBe(command === "generate");
      }

      const outcomes = checks.nodes.flatMap(({ results }) => results.nodes.map(({ outcome }) => outcome));
      const stored = (outcome: string) => outcomes.filter((each) => each === outcome).length;
      const ran = files["run_results.json"]?.results ?? {};
      const fresh = files["sources.json"]?.results ?? {};
      expect([stored("FAIL"), stored("WARN"), stored("ERROR")]).toEqual([
        sum([ran["test:fail"], fresh.error]),
        sum([ran["test:warn"], fresh.warn]),
        sum([ran["test:error"], ran["model:error"]]),
      ]);

      for (const { receipt } of await importSample(name)) {
        const same = { created: 0, updated: 0, removed: 0 };
        if (receipt) expect(receipt).toMatchObject({ ...same, catalog: same });
      }
    },
  );

  it.each(samples.filter(([, files]) => !files["manifest.json"]))(
    "%s is refused for want of a manifest",
    async (name) => {
      const { status, stderr } = await cli(["import", join(SAMPLES, name)]);
      expect(status).toBe(2);
      expect(stderr).toContain("manifest.json");
    },
  );

  it("scores the v5 sample the same after one import and after two", async () => {
    const scores = `{
      asset(id: "calm-pagoda-323403.jaffle_shop.customers") { score { value } }
      organization { score { value } }
    }`;
    for (let round = 0; round < 2; round++) {
      await importSample("dbt/v5-test-expectations-fail-error");
      expect(await query(scores)).toEqual({
        asset: { score: { value: expect.closeTo(66.67, 2) } },
        organization: { score: { value: expect.closeTo(93.33, 2) } },
      });
    }
  });

  it("lays the v5 sample's whole loss on its one failing test", async () => {
    await importSample("dbt/v5-test-expectations-fail-error");
    const loss = {
      label: expect.stringMatching(/ on customers\.customer_id$/),
      points: expect.closeTo(6.67, 2),
    };
    expect(await query("{ organization { score { losses { nodes { label points } } } } }")).toEqual({
      organization: { score: { losses: { nodes: [loss] } } },
    });
  });
});
