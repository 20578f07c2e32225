import { print } from "graphql";
import { type QualityDiffQuery, QualityDiffDocument } from "../src/cli/generated/operations.js";
import type { RunInput } from "../src/model/input/run.js";
import { DAY, HOUR } from "../src/model/time.js";
import { dbtBuild, TESTS_PER_MODEL } from "./dbt-project.js";
import type { Databases } from "./postgres.js";
import { Server } from "./server.js";
import { type Figures, interleaved, timed } from "./timing.js";

const MODELS = 2000;
const DATABASE = "bench_diff";
const RECORD =
  "mutation ($input: RunInput!, $dryRun: Boolean) { recordRun(input: $input, dryRun: $dryRun) { created } }";

/** The requests of `assay diff` and of `assay import`, for one dbt build. Reading the files costs both the same. */
export async function diff(databases: Databases): Promise<{ times: Figures; megabytes: number }> {
  const url = await databases.create(DATABASE);
  const server = await Server.startAssay(["--database-url", url]);
  const build = (round: number, schema = "core"): Promise<RunInput[]> =>
    dbtBuild(Date.now() - DAY + round * HOUR, TESTS_PER_MODEL, { size: MODELS, schema });
  /** An import tries every run before it stores one. */
  const importRuns = async (runs: RunInput[]): Promise<void> => {
    for (const dryRun of [true, false]) {
      for (const input of runs) await server.ask({ query: RECORD, variables: { input, dryRun } });
    }
  };
  try {
    let [production, branch] = [await build(0), [] as RunInput[]];
    const firstImport = await timed(() => importRuns(production));
    const compare = async (): Promise<void> => {
      const operation = { query: print(QualityDiffDocument), variables: { runs: branch } };
      const { checksRun, assets } = ((await server.ask(operation)) as QualityDiffQuery).qualityDiff;
      if (checksRun !== MODELS * (TESTS_PER_MODEL + 1) || assets.length !== MODELS) {
        throw new Error(`The diff compared ${checksRun} checks on ${assets.length} assets`);
      }
    };
    const times = await interleaved({
      tasks: { diff: compare, import: () => importRuns(production) },
      rounds: 3,
      beforeRound: async (round) =>
        ([production, branch] = [await build(round + 1), await build(round + 10, "pr_7")]),
    });
    return { times: { ...times, firstImport }, megabytes: JSON.stringify(branch).length / 2 ** 20 };
  } finally {
    await server.stop();
    await databases.drop(DATABASE);
  }
}
