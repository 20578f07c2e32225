import { trinoAddress } from "../../src/scan/engines/trino/address.js";
import { TrinoClient } from "../../src/scan/engines/trino/client.js";

export const url = process.env.ASSAY_TEST_TRINO_URL;
if (!url) throw new Error("These tests need the Trino that npm run test:trino starts");

export const sql = (text) => new TrinoClient(trinoAddress(url, {}), 120).rows(text);

export async function emptySchema(name) {
  await sql(`CREATE SCHEMA IF NOT EXISTS ${name}`);
  for (const [table] of await sql(`SHOW TABLES FROM ${name}`)) await sql(`DROP TABLE ${name}.${table}`);
}
