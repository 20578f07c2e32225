import type { FileCheck } from "../../checks-schema.js";
import { identifier } from "../../sql.js";
import { dotted, readableColumns, type Table } from "../../tables.js";
import type { PostgresSource } from "./source.js";

const namesOf = (table: string, numbers: string): string => `
  ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = ${table} AND attnum = ANY (${numbers})
        ORDER BY array_position(${numbers}, attnum))`;

/** A unique constraint has an index too. */
const UNIQUE = `
  SELECT ${namesOf("indrelid", "(indkey::int2[])[:indnkeyatts - 1]")} AS columns, pg_get_expr(indpred, indrelid) AS where
  FROM pg_index WHERE indrelid = $1::regclass AND indisunique AND indexprs IS NULL ORDER BY NOT indisprimary, indexrelid`;

/** A key to a partitioned table is repeated for each partition, with the first as its parent. */
const FOREIGN = `
  SELECT conname AS name, ${namesOf("conrelid", "conkey")} AS columns, nspname AS schema, relname AS parent,
         ${namesOf("confrelid", "confkey")} AS keys
  FROM pg_constraint JOIN pg_class c ON c.oid = confrelid JOIN pg_namespace n ON n.oid = relnamespace
  WHERE conrelid = $1::regclass AND contype = 'f' AND conparentid = 0 ORDER BY conname`;

const CHECKS = `
  SELECT conname AS name, ${namesOf("conrelid", "conkey")} AS columns, pg_get_expr(conbin, conrelid, true) AS expression
  FROM pg_constraint WHERE conrelid = $1::regclass AND contype = 'c' ORDER BY conname`;

const ENUMS = `
  SELECT attname AS column, array_agg(enumlabel::text ORDER BY enumsortorder) AS values
  FROM pg_attribute JOIN pg_enum ON enumtypid = atttypid WHERE attrelid = $1::regclass GROUP BY attname`;

interface Constraint {
  name: string;
  columns: string[];
}

type ForeignKey = Constraint & { schema: string; parent: string; keys: string[] };

export async function declaredChecks(source: PostgresSource, table: Table): Promise<FileCheck[]> {
  const read = <Shape>(sql: string): Promise<Shape[]> => source.records<Shape>(sql, [table.sql]);
  const unique = await read<{ columns: string[]; where: string | null }>(UNIQUE);
  const foreign = await read<ForeignKey>(FOREIGN);
  const checks = await read<Constraint & { expression: string }>(CHECKS);
  const enums = await read<{ column: string; values: string[] }>(ENUMS);
  return [
    ...readableColumns(table).flatMap(({ name, notNull }): FileCheck[] =>
      notNull ? [{ type: "not_null", column: name }] : [],
    ),
    ...unique.map(({ columns, where }): FileCheck => ({
      type: "unique",
      ...(columns.length === 1 ? { column: columns[0] } : { key: `unique_${columns.join("_")}`, columns }),
      where: where ?? undefined,
    })),
    ...foreign.map((key) => referenceOf(table, key)),
    ...enums.map((labels): FileCheck => ({ type: "accepted_values", ...labels })),
    // A constraint lets null through.
    ...checks.map(({ name, columns, expression }): FileCheck => ({
      type: "custom",
      key: name,
      column: columns.length === 1 ? columns[0] : undefined,
      expression: `(${expression}) IS NOT FALSE`,
    })),
  ];
}

function referenceOf(table: Table, { name, columns, schema, parent, keys }: ForeignKey): FileCheck {
  const [column, key] = [columns[0], keys[0]];
  if (columns.length === 1 && column && key)
    return { type: "relationship", column, to: dotted(schema, parent, key) };
  const listed = (alias: string, names: string[]): string =>
    `(${names.map((one) => `${alias}.${identifier(one)}`).join(", ")})`;
  const own = listed(identifier(table.name), columns);
  return {
    type: "custom",
    key: name,
    dimension: "CONSISTENCY",
    expression: `EXISTS (SELECT FROM ${identifier(schema)}.${identifier(parent)} AS referenced WHERE ${listed("referenced", keys)} = ${own})`,
    where: `${own} IS NOT NULL`,
  };
}
