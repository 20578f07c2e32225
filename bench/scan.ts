import { deepStrictEqual } from "node:assert";
import { execFile } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { InputFile } from "../src/import/input-file.js";
import { readChecks } from "../src/scan/checks-file.js";
import { planScan } from "../src/scan/plan.js";
import { scanTable } from "../src/scan/scan-table.js";
import { useSource } from "../src/scan/engines/index.js";
import { connected, type Databases } from "./postgres.js";
import { ASSAY } from "./server.js";
import { type Figures, interleaved } from "./timing.js";

const ROWS = 1_000_000;

const tableOf = (name: string, rows: number): string => `
  CREATE TABLE ${name} AS SELECT n AS id, nullif(n % 5000, 7) AS customer_id,
    CASE WHEN n % 50 = 0 THEN ' ' WHEN n % 41 = 0 THEN 'none' WHEN n % 97 > 0 THEN 'user' || n || '@example.com' END AS email,
    (ARRAY['open', 'shipped', 'paid', 'lost', NULL])[n % 5 + 1] AS status,
    (ARRAY['DE', 'FR', 'US', 'Spain'])[n % 4 + 1] AS country,
    nullif((n % 9000 - 20) / 8.0, 1)::numeric(12, 3) AS amount, n % 120 AS quantity,
    CASE WHEN n % 31 = 0 THEN 'n/a' ELSE (10000 + n % 90000)::text END AS zip,
    timestamptz '2026-01-01' + n * interval '1 second' AS ordered_at,
    timestamptz '2026-01-01' + (n + n % 100 - 1) * interval '1 second' AS shipped_at
  FROM generate_series(1, ${rows}) n`;

export const TEXT = ["email", "status", "country", "zip"];

/** Each check, and the rows that pass it as a person would write that. */
export const CHECKS: [check: { type: string; column?: string } & Record<string, unknown>, passes?: string][] =
  [
    ...["id", "customer_id", "email", "status", "country", "amount", "ordered_at"].map(
      (column): [{ type: string; column: string }] => [{ type: "not_null", column }],
    ),
    [{ type: "pattern", column: "email", pattern: "^.+@.+$" }, "email ~ '^.+@.+$'"],
    [{ type: "pattern", column: "country", pattern: "^[A-Z]{2}$" }, "country ~ '^[A-Z]{2}$'"],
    [{ type: "accepted_values", column: "status", values: ["open", "paid"] }, "status IN ('open', 'paid')"],
    [{ type: "accepted_values", column: "country", values: ["DE", "FR"] }, "country IN ('DE', 'FR')"],
    [{ type: "range", column: "amount", min: 0 }, "amount >= 0"],
    [{ type: "range", column: "quantity", min: 1, max: 100 }, "quantity BETWEEN 1 AND 100"],
    [{ type: "range", column: "customer_id", min: 1 }, "customer_id >= 1"],
    [{ type: "range", column: "ordered_at", min: "2026-01-02" }, "ordered_at >= '2026-01-02'"],
    [{ type: "length", column: "zip", min: 5, max: 5 }, "length(zip) = 5"],
    [{ type: "length", column: "email", min: 5, max: 20 }, "length(email) BETWEEN 5 AND 20"],
    [{ type: "data_type", column: "zip", as: "integer" }, "zip ~ '^[0-9]{1,9}$'"],
    [{ type: "precision", column: "amount", scale: 2 }, "amount = round(amount, 2)"],
    [{ type: "custom", expression: "shipped_at >= ordered_at" }, "shipped_at >= ordered_at"],
  ];

/** For each check, the rows that pass and those that are filled. With the total, they give the other counts. */
const BY_HAND = `SELECT ${CHECKS.flatMap(([{ column = "shipped_at" }, passes]) => {
  const filled = TEXT.includes(column) ? `count(*) FILTER (WHERE trim(${column}) <> '')` : `count(${column})`;
  return [passes ? `count(*) FILTER (WHERE ${passes})` : filled, filled];
}).join(", ")}, count(*) FROM large`;

export const fileFor = (table: string): string =>
  JSON.stringify({ assets: [{ table, checks: CHECKS.map(([check]) => check) }] });

const PRINT_STATUS = `data:text/javascript,import { readFileSync } from "node:fs";
  process.on("exit", () => console.error(readFileSync("/proc/self/status", "utf8")))`;

/** Runs the command, and gives the most megabytes that it had resident. Linux only. */
export async function command(from: string, store: string, table: string): Promise<number> {
  const args = [ASSAY, "scan", "-", "--from", from, "--database-url", store, "--source", table];
  const running = promisify(execFile)(process.execPath, ["--import", PRINT_STATUS, ...args]);
  running.child.stdin?.end(fileFor(table));
  return Number(/VmHWM:\s+(\d+)/.exec((await running).stderr)?.[1]) / 1024;
}

async function rowsRead(url: string): Promise<number> {
  // A session reports what it read a moment after it has ended.
  await setTimeout(1000);
  const sql = "SELECT seq_tup_read FROM pg_stat_user_tables WHERE relname = 'large'";
  return Number((await connected(url, (client) => client.query(sql))).rows[0].seq_tup_read);
}

/** `counting` is from connecting to having the results. `command` adds starting Node and storing the run. */
export async function scan(
  databases: Databases,
  prefix = "bench_scan",
): Promise<{ times: Figures; passes: number; megabytes: Figures }> {
  const [from, store] = [
    await databases.create(`${prefix}_source`),
    await databases.create(`${prefix}_store`),
  ];
  try {
    for (const sql of [tableOf("large", ROWS), tableOf("small", 10_000), "VACUUM ANALYZE"]) {
      await connected(from, (client) => client.query(sql));
    }
    const file = readChecks(new InputFile("checks.json", Buffer.from(fileFor("large"))));
    const counting = (): Promise<unknown[]> =>
      useSource({ from, timeout: 600 }, async (source) => {
        const { checks } = await scanTable(source, (await planScan(source, file)).tables[0]!);
        return checks.map(({ results }) => results[0]?.passed);
      });
    const byHand = (): Promise<unknown[]> =>
      connected(from, async (client) => {
        const [counts = []] = (await client.query({ text: BY_HAND, rowMode: "array" })).rows;
        return CHECKS.map((_, index) => Number(counts[2 * index]));
      });
    deepStrictEqual(await counting(), await byHand());

    await command(from, store, "small");
    const before = await rowsRead(from);
    const megabytes = {
      tenThousandRows: await command(from, store, "small"),
      millionRows: await command(from, store, "large"),
    };
    const passes = ((await rowsRead(from)) - before) / ROWS;
    const tasks = { counting, command: () => command(from, store, "large"), byHand };
    return { times: await interleaved({ tasks, rounds: 7 }), passes, megabytes };
  } finally {
    for (const name of ["source", "store"]) await databases.drop(`${prefix}_${name}`);
  }
}
