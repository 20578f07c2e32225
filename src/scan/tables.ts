import { fold } from "../model/ids.js";
import type { CastName } from "./casts.js";
import type { Dialect } from "./dialect.js";
import { CheckError } from "./source.js";
import { identifier } from "./sql.js";
import type { Kind } from "./values.js";

export interface Column {
  name: string;
  /** Its name in Assay. */
  attribute: string;
  /** As declared, such as `character varying(20)`. */
  dataType: string;
  /** What the dialect tells types apart by, whatever their size. */
  typeId: string;
  /** The type beneath any domain, such as `int4`. */
  baseType: string;
  kind: Kind;
  dialect: Dialect;
  notNull: boolean;
  readable: boolean;
  /** For a column of a text file: the name in SQL of its values as they are written. */
  storedAs?: string;
  /** The type that most of those values have. SQL from the file sees the column so, with null for the others. */
  inferred?: CastName;
}

export interface Table {
  dialect: Dialect;
  /** Where it can be another than the session's. */
  database?: string;
  /** Empty where there are no schemas. */
  schema: string;
  name: string;
  /** What follows FROM. In it, the table goes by its `name`. */
  sql: string;
  kind: "TABLE" | "VIEW" | "FILE";
  columns: Column[];
  primaryKey: string[];
  /** The rows of a file that could not be read, which no statement sees. */
  unreadable?: number;
  warnings?: string[];
}

const PART = /"((?:[^"]|"")+)"(?=\.|$)|[^.]+/g;

/** Splits a name at the dots that are outside double quotes. */
export function partsOf(name: string): string[] {
  return Array.from(name.matchAll(PART), ([part, quoted]) => quoted?.replaceAll('""', '"') ?? part);
}

/** The reverse of `partsOf`. */
export function dotted(...parts: string[]): string {
  return parts
    .filter(Boolean)
    .map((part) => (/^\w+$/.test(part) ? part : identifier(part)))
    .join(".");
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

/** Splits a table's name from that of its column. */
export function targetOf(to: string): { table: string; column: string } {
  const parts = partsOf(to);
  return { table: dotted(...parts.slice(0, -1)), column: parts.at(-1) ?? "" };
}

export function storedName({ storedAs, name }: Column): string {
  return storedAs ?? name;
}

/** What a subquery must select to stand in for the table. */
export function selectList(table: Table): string {
  const names = (column: Column): string[] => [
    storedName(column),
    ...(column.inferred ? [column.attribute] : []),
  ];
  return readableColumns(table).flatMap(names).map(identifier).join(", ");
}
