import { fold } from "../model/ids.js";
import { CheckError, type Source } from "./source.js";
import { identifier } from "./sql.js";

export interface Column {
  name: string;
  /** Its name in Assay. */
  attribute: string;
  /** As declared, such as `character varying(20)`. */
  dataType: string;
  typeId: string;
  /** The type beneath any domain, such as `int4`. */
  baseType: string;
  /** `pg_type.typcategory` */
  category: string;
  notNull: boolean;
  readable: boolean;
}

export interface Table {
  oid: number;
  schema: string;
  name: string;
  /** What follows FROM. */
  sql: string;
  isView: boolean;
  columns: Column[];
  primaryKey: string[];
}

const NAMED = `
  SELECT c.oid, n.nspname AS schema, c.relname AS name, c.relkind IN ('v', 'm') AS "isView"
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

const PART = /"((?:[^"]|"")+)"(?=\.|$)|[^.]+/g;

/** Splits a name at the dots that are outside double quotes. */
export function partsOf(name: string): string[] {
  return Array.from(name.matchAll(PART), ([part, quoted]) => quoted?.replaceAll('""', '"') ?? part);
}

/** The reverse of `partsOf`. */
export function dotted(...parts: string[]): string {
  return parts.map((part) => (/^\w+$/.test(part) ? part : identifier(part))).join(".");
}

/** The exact spelling wins. Failing that, letter case does not matter, and a dot may be part of a name. */
export async function findTable(source: Source, written: string): Promise<Table> {
  const parts = partsOf(written);
  const found = await source.records<Omit<Table, "sql">>(NAMED, [parts.join(".")]);
  const table =
    found.find(({ schema, name }) => name === parts.at(-1) && schema === (parts.at(-2) ?? schema)) ??
    found[0];
  if (!table) throw new CheckError(`table ${written} does not exist`);

  const columns = await source.records<Column & { keyPosition: number | null }>(COLUMNS, [table.oid]);
  const attributeOf = distinguisher();
  return {
    ...table,
    sql: `${identifier(table.schema)}.${identifier(table.name)}`,
    columns: columns.map((column) => ({ ...column, attribute: attributeOf(column.name) })),
    primaryKey: columns
      .filter(({ keyPosition }) => keyPosition)
      .sort((a, b) => Number(a.keyPosition) - Number(b.keyPosition))
      .map(({ name }) => name),
  };
}

/** Ids ignore letter case and names in PostgreSQL do not, so the second of `id` and `ID` becomes `ID~2`. */
export function distinguisher(): (name: string) => string {
  const seen = new Map<string, number>();
  return (name) => {
    const nth = (seen.get(fold(name)) ?? 0) + 1;
    seen.set(fold(name), nth);
    return nth > 1 || name.trim() === "" ? `${name}~${nth}` : name;
  };
}

export function findColumn({ columns }: Table, written: string): Column | undefined {
  const bare = partsOf(written).join(".");
  return (
    columns.find(({ name }) => name === written) ??
    columns.find(({ name }) => name === bare) ??
    columns.find(({ name }) => fold(name) === fold(bare))
  );
}

export function requireColumn(table: Table, written: string): Column {
  const column = findColumn(table, written);
  const place = `${identifier(written)} of ${dotted(table.schema, table.name)}`;
  if (!column) throw new CheckError(`column ${place} does not exist`);
  if (!column.readable) throw new CheckError(`permission denied for column ${place}`);
  return column;
}

export function readableColumns({ columns }: Table): Column[] {
  return columns.filter(({ readable }) => readable);
}
