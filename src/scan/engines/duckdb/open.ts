import { resolve } from "node:path";
import { InputError } from "../../../model/errors.js";
import { CheckError, type Source, type SourceOptions } from "../../source.js";
import { identifier, standardLiteral as literal } from "../../sql.js";
import { Connection } from "./connection.js";
import { DatabaseSource } from "./database-source.js";
import { databaseNameOf, findDatasets, isDatabaseFile, patternFor } from "./datasets.js";
import { FileSource } from "./file-source.js";

const NAMED = 5;

export async function openDuckDb(
  { from, timeout }: SourceOptions,
  warn?: (message: string) => void,
): Promise<Source> {
  const database = databaseNameOf(from);
  const connection = await Connection.open(timeout);
  try {
    if (isDatabaseFile(from)) {
      // Under its own name, a database called like one of its schemas would make that name ambiguous.
      const alias = identifier("assay_scanned");
      await connection.rows(`ATTACH ${literal(resolve(from))} AS ${alias} (TYPE duckdb, READ_ONLY)`);
      await connection.rows(`USE ${alias}`);
      await connection.confineTo([]);
      return new DatabaseSource(connection, database);
    }
    const { datasets, passedOver } = await findDatasets(from, connection);
    const more = passedOver.length > NAMED ? ` and ${passedOver.length - NAMED} more` : "";
    if (passedOver.length > 0)
      warn?.(
        `passed over, as not CSV, Parquet or JSON Lines: ${passedOver.slice(0, NAMED).join(", ")}${more}`,
      );
    await connection.confineTo(
      datasets.flatMap(({ files }) => files.flatMap(({ path }) => [path, patternFor(path)])),
    );
    return new FileSource(connection, database, datasets);
  } catch (error) {
    connection.close();
    throw error instanceof CheckError ? InputError.at("--from", `cannot be read: ${error.message}`) : error;
  }
}
