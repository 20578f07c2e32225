import { CheckError } from "../../source.js";
import { identifier } from "../../sql.js";
import { type Column, distinguisher, partsOf, type Table } from "../../tables.js";
import { postgres } from "./dialect.js";
import type { PostgresSource } from "./source.js";
import { kindOf } from "./values.js";

/** Partitions are scanned through their parent, and a foreign table is another database's. */
export const SCHEMAS = `
  SELECT nspname AS schema, array_agg(relname::text ORDER BY relname) AS names
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
  WHERE relkind IN ('r', 'p', 'v', 'm') AND NOT relispartition AND relispopulated
    AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
    AND nspname <> 'information_schema' AND nspname !~ '^pg_'
  GROUP BY nspname ORDER BY nspname`;

const NAMED = `
  SELECT c.oid, n.nspname AS schema, c.relname AS name,
         CASE WHEN c.relkind IN ('v', 'm') THEN 'VIEW' ELSE 'TABLE' END AS kind
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND lower($1) IN (
    lower(n.nspname || '.' || c.relname COLLATE "default"),
    lower(current_database() || '.' || n.nspname || '.' || c.relname COLLATE "default"),
    CASE WHEN n.nspname = ANY (current_schemas(false)) THEN lower(c.relname::text COLLATE "default") END)
  ORDER BY array_position(current_schemas(false), n.nspname), n.nspname DESC, c.relname DESC`;

const COLUMNS = `
  SELECT a.attname AS name, format_type(a.atttypid, a.atttypmod) AS "dataType", a.atttypid::text AS "typeId",
         coalesce(base.typname, t.typname) AS "baseType", t.typcategory AS category, a.attnotnull AS "notNull",
         has_column_privilege(a.attrelid, a.attnum, 'SELECT') AS readable,
         array_position(k.conkey, a.attnum) AS "keyPosition"
  FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
  LEFT JOIN pg_type base ON base.oid = t.typbasetype
  LEFT JOIN pg_constraint k ON k.conrelid = a.attrelid AND k.contype = 'p'
  WHERE a.attrelid = $1 AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum`;

type FoundTable = Pick<Table, "schema" | "name" | "kind"> & { oid: number };
type FoundColumn = Omit<Column, "attribute" | "kind" | "dialect"> & {
  category: string;
  keyPosition: number | null;
};

/** The exact spelling wins. Failing that, letter case does not matter, and a dot may be part of a name. */
export async function findTable(source: PostgresSource, written: string): Promise<Table> {
  const parts = partsOf(written);
  const found = await source.records<FoundTable>(NAMED, [parts.join(".")]);
  const table =
    found.find(({ schema, name }) => name === parts.at(-1) && schema === (parts.at(-2) ?? schema)) ??
    found[0];
  if (!table) throw new CheckError(`table ${written} does not exist`);

  const columns = await source.records<FoundColumn>(COLUMNS, [table.oid]);
  const attributeOf = distinguisher();
  return {
    ...table,
    dialect: postgres,
    sql: `${identifier(table.schema)}.${identifier(table.name)}`,
    columns: columns.map((column) => ({
      ...column,
      attribute: attributeOf(column.name),
      kind: kindOf(column),
      dialect: postgres,
    })),
    primaryKey: columns
      .filter(({ keyPosition }) => keyPosition)
      .sort((a, b) => Number(a.keyPosition) - Number(b.keyPosition))
      .map(({ name }) => name),
  };
}
