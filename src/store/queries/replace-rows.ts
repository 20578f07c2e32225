import type { EntityMetadata, EntityTarget, ObjectLiteral } from "typeorm";
import { chunksOf } from "../../model/collections.js";
import type { Sql } from "../sql.js";

type Columns = EntityMetadata["columns"];

const ROWS_PER_STATEMENT = 20_000;

/**
 * Turns the rows `before` into the rows `after`, and writes only those that differ. A repository's `upsert` binds
 * every value on its own, which for a large catalog takes longer than the statement.
 */
export async function replaceRows(
  sql: Sql,
  entity: EntityTarget<ObjectLiteral>,
  before: readonly object[],
  after: readonly object[],
): Promise<void> {
  const { tableName, columns, primaryColumns } = await sql.orm(async ({ dataSource }) =>
    dataSource.getMetadata(entity),
  );
  const [keyOf, recordOf] = [encoder(primaryColumns), encoder(columns)];
  const obsolete = new Map(before.map((row) => [keyOf(row), recordOf(row)]));
  const fresh: string[] = [];
  for (const row of after) {
    const record = recordOf(row);
    const key = before.length === 0 ? "" : keyOf(row);
    if (obsolete.get(key) !== record) fresh.push(record);
    obsolete.delete(key);
  }

  const sent = `json_populate_recordset(NULL::${tableName}, $1) sent`;
  const send = async (statement: string, records: string[]): Promise<void> => {
    for (const chunk of chunksOf(records, ROWS_PER_STATEMENT))
      await sql.rows(statement, [`[${chunk.join()}]`]);
  };
  const key = namesOf(primaryColumns);
  await send(`DELETE FROM ${tableName} WHERE (${key}) IN (SELECT ${key} FROM ${sent})`, [...obsolete.keys()]);
  const values = columns.filter(({ isPrimary }) => !isPrimary);
  const update = `ON CONFLICT (${key}) DO UPDATE SET (${namesOf(values)}) = ROW(${namesOf(values, "excluded.")})`;
  await send(`INSERT INTO ${tableName} SELECT * FROM ${sent} ${before.length > 0 ? update : ""}`, fresh);
}

function namesOf(columns: Columns, prefix = ""): string {
  return columns.map(({ databaseName }) => `${prefix}"${databaseName}"`).join(", ");
}

/** Gives a row as JSON, by the names of its columns and without its nulls. */
function encoder(columns: Columns): (row: ObjectLiteral) => string {
  return (row) => {
    const record: Record<string, unknown> = {};
    for (const { databaseName, embeddedMetadata, propertyName, propertyPath } of columns) {
      // A row that was loaded has an embedded column under its path, and a new one has it nested.
      const embedded = embeddedMetadata && (row[embeddedMetadata.propertyName] as ObjectLiteral | undefined);
      const value: unknown = embedded ? embedded[propertyName] : row[propertyPath];
      if (value !== null && value !== undefined) record[databaseName] = value;
    }
    return JSON.stringify(record);
  };
}
