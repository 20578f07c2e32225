import { groupBy } from "../../../model/collections.js";
import { fold } from "../../../model/ids.js";
import type { FileCheck } from "../../checks-schema.js";
import { CheckError, type Row, type Session, type Source } from "../../source.js";
import { identifier, standardLiteral as literal } from "../../sql.js";
import { dotted, partsOf, type Table } from "../../tables.js";
import type { Connection } from "./connection.js";
import { duckdb } from "./dialect.js";
import { columnsOf } from "./tables.js";

const TABLES = `
  SELECT table_schema, table_name, table_type FROM information_schema.tables
  WHERE table_catalog = current_database() ORDER BY ALL`;

interface Constraint {
  type: string;
  columns: string[];
  expression: string | null;
  parent: string | null;
  keys: string[];
}

/** A DuckDB database. While it is attached to be read, no process can write to it. */
export class DatabaseSource implements Source {
  constructor(
    private readonly connection: Connection,
    private readonly database: string,
  ) {}

  snapshot<Value>(work: () => Promise<Value>): Promise<Value> {
    return work();
  }

  rows(statement: string): Promise<Row[]> {
    return this.connection.rows(statement);
  }

  session(): Promise<Session> {
    return Promise.resolve({ database: this.database, schema: "main" });
  }

  async findTable(written: string): Promise<Table> {
    const wanted = fold(partsOf(written).join("."));
    const found = (await this.tables()).find(({ schema, name }) =>
      [`${schema}.${name}`, `${this.database}.${schema}.${name}`, schema === "main" ? name : ""]
        .map(fold)
        .includes(wanted),
    );
    if (!found) throw new CheckError(`table ${written} does not exist`);
    const sql = `${identifier(found.schema)}.${identifier(found.name)}`;
    const primaryKey =
      (await this.constraints(found)).find(({ type }) => type === "PRIMARY KEY")?.columns ?? [];
    return { ...found, dialect: duckdb, sql, primaryKey, columns: await columnsOf(this.connection, sql) };
  }

  async schemas(): Promise<{ schema: string; names: string[] }[]> {
    const bySchema = groupBy(await this.tables(), ({ schema }) => schema);
    return [...bySchema].map(([schema, tables]) => ({ schema, names: tables.map(({ name }) => name) }));
  }

  async declaredChecks(table: Table): Promise<FileCheck[]> {
    return (await this.constraints(table)).flatMap(
      ({ type, columns, expression, parent, keys }): FileCheck[] => {
        const column = columns.length === 1 ? columns[0] : undefined;
        const keyFor = (prefix: string): string => [prefix, ...columns].join("_");
        if (type === "NOT NULL" && column) return [{ type: "not_null", column }];
        if (type === "PRIMARY KEY" || type === "UNIQUE")
          return [{ type: "unique", ...(column ? { column } : { key: keyFor("unique"), columns }) }];
        if (type === "FOREIGN KEY" && column && parent)
          return [{ type: "relationship", column, to: dotted(table.schema, parent, ...keys) }];
        return type === "CHECK"
          ? [{ type: "custom", key: keyFor("check"), column, expression: `(${expression}) IS NOT FALSE` }]
          : [];
      },
    );
  }

  close(): Promise<void> {
    return Promise.resolve(this.connection.close());
  }

  private async tables(): Promise<Pick<Table, "schema" | "name" | "kind">[]> {
    return (await this.rows(TABLES)).map(([schema, name, type]) => ({
      schema: schema ?? "",
      name: name ?? "",
      kind: type === "VIEW" ? "VIEW" : "TABLE",
    }));
  }

  private async constraints({ schema, name }: Pick<Table, "schema" | "name">): Promise<Constraint[]> {
    const rows = await this.rows(`
      SELECT json_object('type', constraint_type, 'columns', constraint_column_names, 'expression', expression,
                         'parent', referenced_table, 'keys', referenced_column_names)
      FROM duckdb_constraints()
      WHERE database_name = current_database() AND schema_name = ${literal(schema)} AND table_name = ${literal(name)}
      ORDER BY constraint_index`);
    return rows.map(([json]) => JSON.parse(json ?? "") as Constraint);
  }
}
