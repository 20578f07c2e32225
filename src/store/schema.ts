// Behind PgBouncer each transaction may get another connection, so the schema is never a setting of the session.
import pg from "pg";
import type { DataSource, EntityManager } from "typeorm";
import { InputError } from "../model/errors.js";

/** TypeORM writes the name between quotes as it is, and splits it at dots. */
const NAME = /^(?!pg_)[A-Za-z_][\w-]{0,62}$/;

export function requireSchemaName(schema: string): void {
  if (NAME.test(schema)) return;
  throw InputError.at(
    "--schema",
    "must be up to 63 letters, digits, _ and -, and start with a letter or _ but not with pg_",
  );
}

/** The statement, if one is needed, after which the rest of a transaction finds the tables by their plain names. */
export function enterSchema(dataSource: DataSource): string[] {
  const schema = schemaOf(dataSource);
  return schema === undefined ? [] : [`SET LOCAL search_path = ${pg.escapeIdentifier(schema)}`];
}

/** For a statement that cannot run in a transaction. */
export function qualified(dataSource: DataSource, table: string): string {
  const schema = schemaOf(dataSource);
  return schema === undefined ? table : `${pg.escapeIdentifier(schema)}.${table}`;
}

export async function ensureSchema(manager: EntityManager, mustExist: boolean): Promise<void> {
  const schema = schemaOf(manager.dataSource);
  if (schema === undefined) return;
  // IF NOT EXISTS would need the right to create schemas even when this one is there.
  const found = await manager.query<unknown[]>("SELECT FROM pg_namespace WHERE nspname = $1", [schema]);
  if (found.length > 0) return;
  if (mustExist)
    throw InputError.at(
      "--schema",
      `there is no schema "${schema}"; check the name, or create it with assay migrate`,
    );
  await manager.query(`CREATE SCHEMA ${pg.escapeIdentifier(schema)}`);
}

function schemaOf({ options }: DataSource): string | undefined {
  return options.type === "postgres" ? options.schema : undefined;
}
