import { distinct } from "../../../model/collections.js";
import { CheckError } from "../../source.js";
import { identifier, nameFor } from "../../sql.js";
import { type Column, distinguisher, type Table } from "../../tables.js";
import type { Connection } from "./connection.js";
import { type Dataset, fileArguments } from "./datasets.js";
import { duckdb } from "./dialect.js";
import { inferTypes, textNameOf, typedColumns } from "./infer-types.js";
import { readCsv, readJsonLines } from "./read-text.js";
import { kindOf } from "./values.js";

function columnOf(name: string, dataType: string): Column {
  const typeId = dataType.replace(/^DECIMAL\([\d,]+\)$/, "DECIMAL");
  return {
    name,
    attribute: name,
    dataType,
    typeId,
    baseType: typeId,
    kind: kindOf(dataType),
    dialect: duckdb,
    notNull: false,
    readable: true,
  };
}

export async function columnsOf(connection: Connection, table: string): Promise<Column[]> {
  const attributeOf = distinguisher();
  return (await connection.rows(`DESCRIBE ${table}`)).map(([name, type, nullable]) => ({
    ...columnOf(name ?? "", type ?? ""),
    attribute: attributeOf(name ?? ""),
    notNull: nullable === "NO",
  }));
}

/** Makes a view of the dataset's name. `select` gives the same rows in any DuckDB. */
export async function openDataset(
  connection: Connection,
  dataset: Dataset,
): Promise<{ table: Table; select: string }> {
  const { name, files } = dataset;
  const [format, other] = distinct(files.map((file) => file.format));
  if (other)
    throw new CheckError(`${name} holds both ${format} and ${other} files; name one kind with a glob`);
  const sql = identifier(name);
  const table = { dialect: duckdb, schema: "", name, sql, kind: "FILE" as const, primaryKey: [] };

  if (format === "parquet") {
    const select = `SELECT * FROM read_parquet(${fileArguments(
      files.map(({ path }) => path),
      dataset,
    )}, union_by_name = true)`;
    await connection.rows(`CREATE VIEW ${sql} AS ${select}`);
    return { select, table: { ...table, columns: await columnsOf(connection, sql) } };
  }

  const stored = nameFor(name);
  const { select, spellings, unreadable, warnings } = await (format === "csv" ? readCsv : readJsonLines)(
    connection,
    dataset,
    stored,
  );
  const inferred = await inferTypes(connection, stored);
  await connection.rows(`CREATE VIEW ${sql} AS SELECT ${typedColumns(inferred)} FROM ${stored}`);
  const columns = inferred.map(({ name, type }): Column => ({
    ...columnOf(name, type?.dataType ?? "VARCHAR"),
    name: spellings.get(name) ?? name,
    kind: "text",
    storedAs: type ? textNameOf(name) : name,
    inferred: type?.as,
  }));
  return {
    select: `SELECT ${typedColumns(inferred)} FROM (${select})`,
    table: {
      ...table,
      columns,
      unreadable,
      warnings: [...warnings, ...inferred.flatMap(({ warning }) => warning ?? [])],
    },
  };
}
