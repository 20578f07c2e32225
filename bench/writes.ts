import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Setup } from "./setup.js";
import { assetId, type Result, resultInput, resultsOf } from "./dataset.js";
import { assetsOfPart, rivalCsv } from "./load.js";
import { connected, copyInto, csvOf } from "./postgres.js";
import { OVERVIEW, TREE } from "./queries.js";
import { agree } from "./reads.js";
import { ASSAY } from "./server.js";
import { type Figures, interleaved, quantile, timed } from "./timing.js";

/** Past the numbers of the daily runs, so that the results differ from theirs. */
let nextRun = 1000;

/** Writes the 50 results of one asset, then reads the overview. */
export async function fresh(setup: Setup): Promise<Figures> {
  let [results, at] = [[] as Result[], ""];
  const beforeRound = async (round: number): Promise<void> => {
    [results, at] = [resultsOf([(round * 37) % 2000], nextRun++), new Date().toISOString()];
  };
  const assay = async (): Promise<void> => {
    await setup.assay.ask({
      query: "mutation ($input: RunInput!) { recordRun(input: $input) { created } }",
      variables: { input: { id: `fresh-${at}`, source: "bench", at, results: results.map(resultInput) } },
    });
    await setup.assay.ask(OVERVIEW.assay);
  };
  const rivals = Object.entries(setup.rivals).map(([name, rival]) => {
    const task = async (): Promise<void> => {
      await rival.ask({
        query:
          "mutation ($results: JSON, $at: Datetime) { record(input: { results: $results, at: $at }) { boolean } }",
        variables: { at, results: results.map(({ check, ...counts }) => ({ no: check.no, ...counts })) },
      });
      await rival.ask(OVERVIEW.rival);
    };
    return [name, task] as const;
  });
  await agree(setup, OVERVIEW);
  const tasks = { assay, ...Object.fromEntries(rivals) };
  const figures = await interleaved({ tasks, rounds: 40, warmUps: 60, beforeRound });
  await agree(setup, OVERVIEW);
  return figures;
}

/** A new run of 100,000 results, as each kind of file. */
async function writeFiles({ folder }: Setup): Promise<{ json: string; csv: string; copy: string }> {
  const [json, csv] = [join(folder, "run.json"), join(folder, "run.csv")];
  const runs = [1, 2].map((ago) => ({
    at: Date.now() - ago,
    results: resultsOf(assetsOfPart(0), nextRun++),
  }));
  const [first, second] = runs as [(typeof runs)[0], (typeof runs)[0]];
  const run = { id: `import-${nextRun}`, source: "bench", at: new Date(second.at) };
  await writeFile(json, JSON.stringify({ ...run, results: second.results.map(resultInput) }));
  const time = new Date(first.at).toISOString();
  const rows = first.results.map(({ check, passed, failed }) => {
    return [assetId(check.assetNo), check.attribute, check.type, time, passed, failed];
  });
  await writeFile(csv, csvOf([["asset", "attribute", "check", "at", "passed", "failed"], ...rows]));
  return { json, csv, copy: rivalCsv(first.results, first.at) };
}

function importFile({ connection }: Setup, file: string): Promise<unknown> {
  return promisify(execFile)(process.execPath, [ASSAY, "import", file, "--source", "bench", ...connection]);
}

/** Results a second. The command is timed from its start to its exit. */
export function ingest(setup: Setup): Promise<Figures> {
  return connected(setup.rivalsUrl, async (client) => {
    let files = await writeFiles(setup);
    const times = await interleaved({
      tasks: {
        json: () => importFile(setup, files.json),
        csv: () => importFile(setup, files.csv),
        copy: () => copyInto(client, "base.result", files.copy),
      },
      rounds: 3,
      beforeRound: async () => (files = await writeFiles(setup)),
    });
    return Object.fromEntries(Object.entries(times).map(([name, ms]) => [name, 100_000_000 / ms]));
  });
}

/** TREE, again and again, for as long as an import lasts. */
export async function readDuringIngest(setup: Setup): Promise<Figures> {
  const { json } = await writeFiles(setup);
  const body = JSON.stringify(TREE.assay);
  await setup.assay.send(body);
  const times: number[] = [];
  let importing = true;
  const imported = importFile(setup, json).finally(() => (importing = false));
  while (importing) times.push(await timed(() => setup.assay.send(body)));
  await imported;
  return { median: quantile(times, 0.5), p99: quantile(times, 0.99), slowest: Math.max(...times) };
}
