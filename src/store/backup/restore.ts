import pg from "pg";
import { type DataSource, type EntityManager, QueryFailedError } from "typeorm";
import { InputError } from "../../model/errors.js";
import { TABLES } from "../entities/index.js";
import { applyPending, changingTables, knownMigrations, revertTo } from "../migrate.js";
import { BadBackupError, type Heading, type RowCounts } from "./format.js";
import type { Backup } from "./read.js";

interface Restored {
  rows: RowCounts;
  /** The migrations that came after the backup. */
  migrated: string[];
}

/** By table, the SQL type of each column. */
type Shapes = Map<string, Map<string, string>>;

// SQLSTATE class 22 is a value that its column cannot hold, and 23 a row that breaks a constraint.
const BAD_ROW_CODE = /^2[23]/;

/** Takes the empty tables back to the backup's release, fills them and migrates them again, in one transaction. */
export async function restoreBackup(dataSource: DataSource, { header, parts }: Backup): Promise<Restored> {
  const known = knownMigrations(dataSource);
  if (header.migrations.some((name) => !known.includes(name))) throw BadBackupError.tooNew(header.assay);
  const tables = TABLES.map((entity) => dataSource.getMetadata(entity).tableName);

  return changingTables(dataSource, async (manager) => {
    // Writes wait here, so the database stays empty until it is full.
    await manager.query("LOCK state IN EXCLUSIVE MODE");
    await requireEmpty(manager, tables);
    const others = [...(await shapesOf(manager)).keys()].filter((table) => !tables.includes(table));
    await revertTo(manager, header.migrations);
    const shapes = await shapesOf(manager);
    for (const table of others) shapes.delete(table);

    await manager.query("DELETE FROM state");
    const rows = await load(manager, parts, shapes);
    for (const table of shapes.keys()) await finishTable(manager, table);
    const migrated = await applyPending(manager);
    // Its revisions will part from the original's, and no cache may take one for the other.
    await manager.query("UPDATE state SET database_id = gen_random_uuid()");
    return { rows, migrated };
  });
}

async function requireEmpty(manager: EntityManager, tables: string[]): Promise<void> {
  const probes = tables
    .filter((table) => table !== "state")
    .map((table) => `(SELECT 1 FROM ${pg.escapeIdentifier(table)} LIMIT 1)`);
  const found = await manager.query<unknown[]>(probes.join(" UNION "));
  if (found.length === 0) return;
  throw InputError.at(
    "",
    "the database is not empty, so nothing was restored; name a new one with --data-dir or --database-url",
  );
}

/** From PostgreSQL, since the entities know only the tables of this release. */
async function shapesOf(manager: EntityManager): Promise<Shapes> {
  const tables = await manager.query<{ name: string; types: Record<string, string> }[]>(
    `SELECT relname AS name, json_object_agg(attname, format_type(atttypid, atttypmod)) AS types
     FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
     WHERE relkind = 'r' AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'state'::regclass)
       AND attnum > 0 AND NOT attisdropped
     GROUP BY relname`,
  );
  return new Map(tables.map(({ name, types }) => [name, new Map(Object.entries(types))]));
}

async function load(manager: EntityManager, parts: Backup["parts"], shapes: Shapes): Promise<RowCounts> {
  const counts: RowCounts = {};
  let into: { table: string; statement: string } | undefined;
  for await (const part of parts) {
    if (!Array.isArray(part)) {
      into = { table: part.table, statement: insertInto(part, shapes) };
      counts[part.table] = 0;
      continue;
    }
    if (!into) throw BadBackupError.damaged("its first rows have no table");
    const { table, statement } = into;
    await manager
      .query(statement, [`[${part.join()}]`])
      .catch(asDamage(`a row does not fit the table ${table}`));
    counts[table] = (counts[table] ?? 0) + part.length;
  }
  const missing = [...shapes.keys()].find((table) => !(table in counts));
  if (missing) throw BadBackupError.damaged(`it lacks the table ${missing}`);
  if (counts.state !== 1) throw BadBackupError.damaged("the table state must have one row");
  // No migration can alter a table whose foreign keys are yet to be checked.
  await manager.query("SET CONSTRAINTS ALL IMMEDIATE").catch(asDamage("a row refers to one that is missing"));
  return counts;
}

function asDamage(how: string): (error: unknown) => never {
  return (error) => {
    const isBadRow = error instanceof QueryFailedError && BAD_ROW_CODE.test(error.driverError.code);
    throw isBadRow ? BadBackupError.damaged(how) : error;
  };
}

function insertInto({ table, columns }: Heading, shapes: Shapes): string {
  const values = columns.map((column, index) => {
    const type = shapes.get(table)?.get(column);
    if (!type) throw BadBackupError.damaged(`Assay has no column ${table}.${column}`);
    return `(line ->> ${index})::${type}`;
  });
  return `INSERT INTO ${pg.escapeIdentifier(table)} (${columns.map(pg.escapeIdentifier).join(", ")})
          OVERRIDING SYSTEM VALUE SELECT ${values.join(", ")} FROM jsonb_array_elements($1) line`;
}

/** Moves a filled table's sequences past its rows, and gives the planner its statistics. */
async function finishTable(manager: EntityManager, table: string): Promise<void> {
  const name = pg.escapeIdentifier(table);
  const columns = await manager.query<{ column: string; sequence: string | null }[]>(
    `SELECT attname AS column, pg_get_serial_sequence($1::text, attname) AS sequence
     FROM pg_attribute WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped`,
    [name],
  );
  for (const { column, sequence } of columns) {
    if (sequence)
      await manager.query(`SELECT setval($1, max(${pg.escapeIdentifier(column)})) FROM ${name}`, [sequence]);
  }
  await manager.query(`ANALYZE ${name}`);
}
