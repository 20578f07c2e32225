import { expect, vi } from "vitest";
import { trinoAddress } from "../../src/scan/engines/trino/address.js";
import { TrinoClient } from "../../src/scan/engines/trino/client.js";

export const url = process.env.ASSAY_TEST_TRINO_URL;
if (!url) throw new Error("These tests need the Trino that npm run test:trino starts");

export const sql = (text) => new TrinoClient(trinoAddress(url, {}), 120).rows(text);

export async function emptySchema(name) {
  // The coordinator hears of its worker some seconds after both have started.
  const workers = "SELECT count(*) FROM system.runtime.nodes WHERE NOT coordinator AND state = 'active'";
  await vi.waitFor(async () => expect(await sql(workers)).toEqual([["1"]]), {
    timeout: 90_000,
    interval: 1000,
  });
  await sql(`CREATE SCHEMA IF NOT EXISTS ${name}`);
  for (const [table] of await sql(`SHOW TABLES FROM ${name}`)) await sql(`DROP TABLE ${name}.${table}`);
}
