import { deepStrictEqual } from "node:assert";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { InputFile } from "../src/import/input-file.js";
import { readChecks } from "../src/scan/checks-file.js";
import { useSource } from "../src/scan/engines/index.js";
import { planScan } from "../src/scan/plan.js";
import { scanTable } from "../src/scan/scan-table.js";
import type { Databases } from "./postgres.js";
import { CHECKS, command, fileFor, TEXT } from "./scan.js";
import { type Figures, interleaved } from "./timing.js";

/** The table of SCAN, ten times as long. */
const ROWS = `
  SELECT n AS id, nullif(n % 5000, 7) AS customer_id,
    CASE WHEN n % 50 = 0 THEN ' ' WHEN n % 41 = 0 THEN 'none' WHEN n % 97 > 0 THEN 'user' || n || '@example.com' END AS email,
    ['open', 'shipped', 'paid', 'lost', NULL][n % 5 + 1] AS status, ['DE', 'FR', 'US', 'Spain'][n % 4 + 1] AS country,
    nullif((n % 9000 - 20) / 8.0, 1)::decimal(12, 3) AS amount, n % 120 AS quantity,
    CASE WHEN n % 31 = 0 THEN 'n/a' ELSE (10000 + n % 90000)::text END AS zip,
    timestamp '2026-01-01' + to_seconds(n) AS ordered_at,
    timestamp '2026-01-01' + to_seconds(n + n % 100 - 1) AS shipped_at
  FROM generate_series(1, 10_000_000) AS series (n)`;

/** For each check, the rows that pass and those that are filled. With the total, they give the other counts. */
const COUNTS = CHECKS.flatMap(([{ column = "shipped_at" }, passes]) => {
  const filled = TEXT.includes(column) ? `count_if(trim(${column}) <> '')` : `count(${column})`;
  return [passes ? `count_if(${passes})` : filled, filled];
});

async function firstRow(sql: string): Promise<unknown[]> {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  const [row = []] = (await connection.runAndReadAll(sql)).getRows();
  connection.closeSync();
  instance.closeSync();
  return row;
}

/** `counting` is from opening the file to having the results. `command` adds starting Node and storing the run. */
export async function scanFiles(
  databases: Pick<Databases, "create" | "drop">,
  name = "bench_scan_files",
): Promise<{ times: Figures; megabytes: Figures }> {
  const store = await databases.create(name);
  const from = mkdtempSync(join(tmpdir(), "assay-bench-"));
  try {
    const path = join(from, "large.parquet");
    await firstRow(`COPY (${ROWS}) TO '${path}'`);
    const file = readChecks(new InputFile("checks.json", Buffer.from(fileFor("large"))));
    const counting = (): Promise<unknown[]> =>
      useSource({ from, timeout: 600 }, async (source) => {
        const { checks } = await scanTable(source, (await planScan(source, file)).tables[0]!);
        return checks.map(({ results }) => results[0]?.passed);
      });
    const byHand = async (): Promise<unknown[]> => {
      const counts = await firstRow(`SELECT ${COUNTS.join(", ")}, count(*) FROM '${path}'`);
      return CHECKS.map((_, index) => Number(counts[2 * index]));
    };
    deepStrictEqual(await counting(), await byHand());

    const megabytes = { command: await command(from, store, "large"), gigabyte: 1024 };
    const tasks = { counting, command: () => command(from, store, "large"), byHand };
    return { times: await interleaved({ tasks, rounds: 3 }), megabytes };
  } finally {
    rmSync(from, { recursive: true });
    await databases.drop(name);
  }
}
