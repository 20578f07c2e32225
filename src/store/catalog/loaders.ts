import DataLoader from "dataloader";
import type { EntryKind } from "../../model/catalog/entry.js";
import { isPresent, remember, required } from "../../model/collections.js";
import { GROUP_KINDS } from "../../model/vocabulary.js";
import type { Sql } from "../sql.js";
import * as tables from "./tables.js";
import { EntryRows, type Table } from "./tables.js";
import type { CatalogEntryRow } from "../entities/catalog-entry.js";

type Row = Record<string, unknown>;
type Loader = DataLoader<number, EntryRows>;

/** Long lists that no read uses. */
const ONLY_FOR_WRITES: (keyof CatalogEntryRow)[] = ["currentSources", "repeatedDigests"];

/** Reads the catalog's entities. The entries of one kind that are asked for together take one statement for each table. */
export class CatalogLoaders {
  private readonly heads = new Map<EntryKind, Loader>();
  private readonly wholes = new Map<EntryKind, Loader>();

  constructor(private readonly sql: Sql) {}

  /** What every process keeps in memory of an entry. */
  head(no: number, kind: EntryKind): Promise<EntryRows> {
    return remember(this.heads, kind, () => this.loaderOf(headTables(kind), ONLY_FOR_WRITES)).load(no);
  }

  /** All that a write needs to change it. */
  whole(no: number, kind: EntryKind): Promise<EntryRows> {
    return remember(this.wholes, kind, () => this.loaderOf(allTables(kind))).load(no);
  }

  private loaderOf(wanted: Table[], leftOut: string[] = []): Loader {
    const batch = async (numbers: readonly number[]): Promise<EntryRows[]> => {
      const entries = new Map(numbers.map((no) => [no, new EntryRows()]));
      const entry = (no: unknown): EntryRows => required(entries.get(no as number), "the entry of a row");
      for (const table of wanted) {
        const rows = await this.rowsIn(table, numbers, leftOut);
        for (const row of rows) entry(row[table.owner]).of(table).push(row);
      }
      return numbers.map(entry);
    };
    return new DataLoader(batch, { cache: false });
  }

  /**
   * Plain objects, because `find` takes twice as long to build instances of the entity. A column of an embedded entity
   * has its path as its name, such as `subject.kind`.
   */
  private async rowsIn(
    { entity, owner }: Table,
    numbers: readonly number[],
    leftOut: string[],
  ): Promise<Row[]> {
    const repository = await this.sql.orm((manager) => Promise.resolve(manager.getRepository(entity)));
    const query = repository.createQueryBuilder("row").select([]).where(`row.${owner} = ANY($1)`);
    for (const { propertyPath } of repository.metadata.columns)
      if (!leftOut.includes(propertyPath)) query.addSelect(`row.${propertyPath}`, propertyPath);
    return this.sql.rows<Row>(query.getQuery(), [numbers]);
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

function allTables(kind: EntryKind): Table[] {
  const { ATTRIBUTES, ATTRIBUTE_HISTORY, CHECKS, CHECK_HISTORY, MUTES, DECLARATIONS } = tables;
  const inAsset = [ATTRIBUTES, ATTRIBUTE_HISTORY.versions, CHECKS, CHECK_HISTORY.versions, MUTES];
  return [...headTables(kind), DECLARATIONS, ...(kind === "ASSET" ? inAsset : [])];
}
