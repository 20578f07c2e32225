import { groupBy } from "../../../model/collections.js";
import type { FileCheck } from "../../checks-schema.js";
import { CheckError, type Row, type Session, type Source, type SourceOptions } from "../../source.js";
import { identifier, standardLiteral as literal } from "../../sql.js";
import { type Column, distinguisher, partsOf, type Table } from "../../tables.js";
import { type TrinoAddress, trinoAddress } from "./address.js";
import { TrinoClient } from "./client.js";
import { trino, typeIdOf } from "./dialect.js";
import { kindOf } from "./values.js";

/** A catalog of Trino. Its names are all in lower case. */
export class TrinoSource implements Source {
  private constructor(
    private readonly client: TrinoClient,
    private readonly names: Session,
  ) {}

  static async open({ from, timeout, interruption }: SourceOptions): Promise<TrinoSource> {
    const address = trinoAddress(from);
    const client = new TrinoClient(address, timeout, interruption?.());
    await requireCatalog(client, address);
    return new TrinoSource(client, { database: address.catalog, schema: address.schema ?? "default" });
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  /** Few connectors can hold a snapshot, so each statement sees the rows of its own moment. */
  snapshot<Value>(work: () => Promise<Value>): Promise<Value> {
    return work();
  }

  rows(statement: string): Promise<Row[]> {
    return this.client.rows(statement);
  }

  session(): Promise<Session> {
    return Promise.resolve(this.names);
  }

  async findTable(written: string): Promise<Table> {
    const parts = partsOf(written.toLowerCase());
    const [name = "", schema = this.names.schema, database = this.names.database] = parts.toReversed();
    const definition = (columns: string, view: string): string =>
      `SELECT ${columns} FROM ${identifier(database)}.information_schema.${view}
       WHERE table_schema = ${literal(schema)} AND table_name = ${literal(name)}`;
    const [[type] = []] = parts.length > 3 ? [] : await this.rows(definition("table_type", "tables"));
    if (!type) {
      const hint = parts.length === 1 ? ` in the schema ${schema}; name another here or in --from` : "";
      throw new CheckError(`table ${written} does not exist${hint}`);
    }
    const columns = await this.rows(
      `${definition("column_name, data_type, is_nullable", "columns")} ORDER BY ordinal_position`,
    );
    // Trino lists none, and no error, when a connector fails to read them.
    if (columns.length === 0) throw new CheckError(`Trino shows this user no column of ${written}`);
    const attributeOf = distinguisher();
    return {
      dialect: trino,
      database,
      schema,
      name,
      sql: [database, schema, name].map(identifier).join("."),
      kind: type.includes("VIEW") ? "VIEW" : "TABLE",
      columns: columns.map((row) => columnOf(row, attributeOf)),
      primaryKey: [],
    };
  }

  async schemas(): Promise<{ schema: string; names: string[] }[]> {
    const tables = await this.rows(
      "SELECT table_schema, table_name FROM information_schema.tables WHERE table_schema <> 'information_schema' ORDER BY 1, 2",
    );
    return Array.from(
      groupBy(tables, ([schema]) => schema ?? ""),
      ([schema, rows]) => ({
        schema,
        names: rows.map(([, name]) => name ?? ""),
      }),
    );
  }

  /** Trino shows no keys or other constraints. */
  declaredChecks({ columns }: Table): Promise<FileCheck[]> {
    return Promise.resolve(
      columns.filter(({ notNull }) => notNull).map(({ name }) => ({ type: "not_null", column: name })),
    );
  }
}

/** A wrong catalog, or a user who may run nothing, would otherwise be stored as an ERROR of every check. */
async function requireCatalog(client: TrinoClient, { catalog, place }: TrinoAddress): Promise<void> {
  const refuse = (reason: string): never => {
    throw new Error(`Cannot scan Trino at ${place}: ${reason}`);
  };
  const rows = await client.rows("SHOW CATALOGS").catch((error: unknown) => {
    if (error instanceof CheckError) refuse(error.message);
    throw error;
  });
  if (!rows.flat().includes(catalog))
    refuse(`this user has no catalog ${catalog}; try ${rows.flat().join(", ")}`);
}

function columnOf([name, type, nullable]: Row, attributeOf: (name: string) => string): Column {
  const dataType = type ?? "";
  const baseType = dataType.replace(/[( ].*/s, "");
  return {
    name: name ?? "",
    attribute: attributeOf(name ?? ""),
    dataType,
    typeId: typeIdOf(dataType),
    baseType,
    kind: kindOf(baseType),
    dialect: trino,
    notNull: nullable === "NO",
    readable: true,
  };
}
