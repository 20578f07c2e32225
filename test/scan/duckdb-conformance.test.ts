import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { afterAll, beforeAll } from "vitest";
import { createTables, describeConformance } from "./conformance/index.js";

// Parquet is scanned as a database is, and JSON Lines as CSV is, so those two take part only on request.
const FORMATS = process.env.ASSAY_TEST_ALL_FORMATS ? ["csv", "parquet", "jsonl"] : ["csv"];
const folder = mkdtempSync(join(tmpdir(), "assay-duckdb-test-"));

beforeAll(async () => {
  const instance = await DuckDBInstance.create(join(folder, "shop.duckdb"));
  const connection = await instance.connect();
  for (const statement of createTables("main")) await connection.run(statement);
  for (const format of FORMATS) {
    mkdirSync(join(folder, format));
    for (const table of ["awkward", "customers"])
      await connection.run(`COPY ${table} TO '${join(folder, format, table)}.${format}'`);
  }
  connection.closeSync();
  instance.closeSync();
});
afterAll(() => rmSync(folder, { recursive: true }));

describeConformance("a DuckDB database", { from: () => join(folder, "shop.duckdb"), schema: "main" });
for (const format of FORMATS)
  describeConformance(`${format} files`, {
    from: () => join(folder, format),
    schema: "",
    isText: format !== "parquet",
  });
