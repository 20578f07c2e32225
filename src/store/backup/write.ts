import { createHash } from "node:crypto";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import pg from "pg";
import type { DataSource } from "typeorm";
import { TABLES } from "../entities/index.js";
import { appliedMigrations } from "../migrate.js";
import { enterSchema } from "../schema.js";
import { Sql } from "../sql.js";
import { BATCH_BYTES, FORMAT, FORMAT_VERSION, type Header, type Heading, type RowCounts } from "./format.js";

const MOST_ROWS_FETCHED = 1000;

/** Streams every table as one snapshot sees it. Reads and writes go on meanwhile. */
export async function writeBackup(
  dataSource: DataSource,
  output: Writable,
  { signal, ...about }: Pick<Header, "assay" | "createdAt"> & { signal?: AbortSignal },
): Promise<RowCounts> {
  const headings = TABLES.map((entity): Heading => {
    const { tableName, columns } = dataSource.getMetadata(entity);
    return { table: tableName, columns: columns.map(({ databaseName }) => databaseName) };
  });
  const counts: RowCounts = {};
  const sql = await Sql.connect(dataSource);

  async function* contents(): AsyncGenerator<string> {
    const migrations = await sql.orm(appliedMigrations);
    yield lineOf({ format: FORMAT, version: FORMAT_VERSION, ...about, migrations } satisfies Header);
    for (const heading of headings) {
      yield lineOf(heading);
      counts[heading.table] = yield* rowsOf(sql, heading);
    }
  }

  try {
    await sql.script([
      "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
      ...enterSchema(dataSource),
      // A server's own setting could round numbers.
      "SET LOCAL extra_float_digits = 3",
      // This holds back only migrations, whose changes a snapshot does not hide.
      `LOCK ${headings.map(({ table }) => pg.escapeIdentifier(table)).join(", ")} IN ACCESS SHARE MODE`,
    ]);
    await pipeline(withTrailer(contents()), createGzip(), output, { signal });
    return counts;
  } finally {
    await sql.end("ROLLBACK");
  }
}

/** Yields a table's lines, a batch at a time, and returns their number. */
async function* rowsOf(sql: Sql, { table, columns }: Heading): AsyncGenerator<string, number> {
  const values = columns.map((column) => `${pg.escapeIdentifier(column)}::text`);
  await sql.rows(
    `DECLARE backup NO SCROLL CURSOR FOR
     SELECT to_json(ARRAY[${values.join(", ")}])::text AS line FROM ${pg.escapeIdentifier(table)}`,
  );
  // A row may take a few bytes or many megabytes, so each batch is sized by the one before.
  for (let count = 0, wanted = 1; ;) {
    const rows = await sql.rows<{ line: string }>(`FETCH ${wanted} FROM backup`);
    if (rows.length === 0) {
      await sql.rows("CLOSE backup");
      return count;
    }
    const text = rows.map(({ line }) => `${line}\n`).join("");
    yield text;
    count += rows.length;
    wanted = Math.min(2 * wanted, MOST_ROWS_FETCHED, Math.ceil((rows.length * BATCH_BYTES) / text.length));
  }
}

async function* withTrailer(contents: AsyncIterable<string>): AsyncGenerator<string> {
  const digest = createHash("sha256");
  for await (const text of contents) {
    digest.update(text);
    yield text;
  }
  yield lineOf({ sha256: digest.digest("hex") });
}

function lineOf(record: object): string {
  return `${JSON.stringify(record)}\n`;
}
