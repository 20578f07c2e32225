import DataLoader from "dataloader";
import { Any } from "typeorm";
import type { EntryKind } from "../../model/catalog/entry.js";
import { groupBy, isPresent, remember } from "../../model/collections.js";
import { GROUP_KINDS } from "../../model/vocabulary.js";
import type { Sql } from "../sql.js";
import * as tables from "./tables.js";
import { EntryRows, type Table } from "./tables.js";

/** Reads the catalog's entities. All the entries that are asked for together take one statement for each table. */
export class CatalogLoaders {
  private readonly loaders = new Map<Table, DataLoader<number, object[]>>();

  constructor(private readonly sql: Sql) {}

  /** What every process keeps in memory of an entry. */
  head(no: number, kind: EntryKind): Promise<EntryRows> {
    return this.rowsIn(headTables(kind), no);
  }

  /** All that a write needs to change it. */
  whole(no: number, kind: EntryKind): Promise<EntryRows> {
    const { ATTRIBUTES, ATTRIBUTE_HISTORY, CHECKS, CHECK_HISTORY, DECLARATIONS } = tables;
    const inAsset = [ATTRIBUTES, ATTRIBUTE_HISTORY.versions, CHECKS, CHECK_HISTORY.versions];
    return this.rowsIn([...headTables(kind), DECLARATIONS, ...(kind === "ASSET" ? inAsset : [])], no);
  }

  private async rowsIn(wanted: Table[], no: number): Promise<EntryRows> {
    const found = await Promise.all(wanted.map((table) => this.loaderOf(table).load(no)));
    const rows = new EntryRows();
    wanted.forEach((table, index) => rows.byTable.set(table, found[index] ?? []));
    return rows;
  }

  private loaderOf(table: Table): DataLoader<number, object[]> {
    const { entity, owner } = table;
    const batch = async (numbers: readonly number[]): Promise<object[][]> => {
      const rows = await this.sql.orm((manager) =>
        manager.getRepository(entity).findBy({ [owner]: Any(numbers) }),
      );
      const byEntry = groupBy(rows, (row) => Reflect.get(row, owner) as number);
      return numbers.map((no) => byEntry.get(no) ?? []);
    };
    return remember(this.loaders, table, () => new DataLoader(batch, { cache: false }));
  }
}

function headTables(kind: EntryKind): Table[] {
  const { subject, versions, links } = tables.TABLES_OF[kind];
  const hasAliases = kind === "ASSET" || kind === "PIPELINE" || GROUP_KINDS.some((group) => group === kind);
  const others = [
    ...(hasAliases ? [tables.ALIASES] : []),
    ...(kind === "ASSET" ? [tables.CHECKED_ASSETS] : []),
  ];
  return [tables.ENTRIES, subject, versions, ...links, ...others].filter(isPresent);
}
