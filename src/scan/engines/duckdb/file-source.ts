import { extname } from "node:path";
import { fold } from "../../../model/ids.js";
import type { FileCheck } from "../../checks-schema.js";
import { attempt, CheckError, type Row, type Session, type Source } from "../../source.js";
import { identifier } from "../../sql.js";
import { partsOf, type Table } from "../../tables.js";
import type { Connection } from "./connection.js";
import type { Dataset } from "./datasets.js";
import { openDataset } from "./tables.js";

const MISSING_TABLE = /^Catalog Error: Table with name "?(.+?)"? does not exist/;

/** Files of data, each of which is a view from the first time that it is named. */
export class FileSource implements Source {
  private readonly opened = new Map<Dataset, { table: Table; select: string } | CheckError>();

  constructor(
    private readonly connection: Connection,
    private readonly database: string,
    private readonly datasets: Dataset[],
  ) {}

  snapshot<Value>(work: () => Promise<Value>): Promise<Value> {
    return work();
  }

  async rows(statement: string): Promise<Row[]> {
    const rows = await attempt(() => this.connection.rows(statement));
    if (!(rows instanceof CheckError)) return rows;
    // SQL from the file may name another file.
    const dataset = this.datasetNamed(MISSING_TABLE.exec(rows.message)?.[1] ?? "");
    if (!dataset || this.opened.has(dataset)) throw rows;
    await this.open(dataset);
    return this.rows(statement);
  }

  standalone(statement: string): string {
    const views = [...this.opened].flatMap(([{ name }, view]) =>
      view instanceof CheckError || !fold(statement).includes(fold(identifier(name).slice(1, -1)))
        ? []
        : `${view.table.sql} AS (${view.select})`,
    );
    return views.length > 0 ? `WITH ${views.join(",\n")}\n${statement}` : statement;
  }

  session(): Promise<Session> {
    return Promise.resolve({ database: this.database, schema: "" });
  }

  async findTable(written: string): Promise<Table> {
    const name = partsOf(written).join(".");
    const dataset = this.datasetNamed(name);
    if (dataset) return this.open(dataset);
    const others = this.datasets.slice(0, 10).map((one) => one.name);
    throw new CheckError(`no file is named ${name}; try ${others.join(", ")}`);
  }

  schemas(): Promise<{ schema: string; names: string[] }[]> {
    return Promise.resolve([{ schema: "", names: this.datasets.map(({ name }) => name) }]);
  }

  declaredChecks(): Promise<FileCheck[]> {
    return Promise.resolve([]);
  }

  close(): Promise<void> {
    return Promise.resolve(this.connection.close());
  }

  private datasetNamed(written: string): Dataset | undefined {
    const spellings = ({ name, files }: Dataset): string[] => [name, name + extname(files[0]?.path ?? "")];
    return (
      this.datasets.find(({ name }) => name === written) ??
      this.datasets.find((dataset) => spellings(dataset).map(fold).includes(fold(written)))
    );
  }

  private async open(dataset: Dataset): Promise<Table> {
    const view = this.opened.get(dataset) ?? (await attempt(() => openDataset(this.connection, dataset)));
    this.opened.set(dataset, view);
    if (view instanceof CheckError) throw view;
    return view.table;
  }
}
