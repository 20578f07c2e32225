import DataLoader from "dataloader";
import type { EntityManager } from "typeorm";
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

/** Reads the catalog's entities. The entries of one kind that are asked for together take one round trip. */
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
      const selects = await this.sql.orm(async (manager) =>
        wanted.map((table) => selectFrom(manager, table, leftOut)),
      );
      // Several statements in one round trip take no parameters. These are numbers, so they are safe as text.
      const answers = await this.sql.rowsOfEach<Row>(
        selects.map((select) => `${select} = ANY('{${numbers.join()}}')`),
      );
      wanted.forEach((table, index) => {
        for (const row of answers[index] ?? []) entry(row[table.owner]).of(table).push(row);
      });
      return numbers.map(entry);
    };
    return new DataLoader(batch, { cache: false });
  }
}

const knownSelects = new Map<string, string>();

/**
 * A statement that ends in `WHERE <the entry's number>`. It gives plain objects, because `find` takes twice as long
 * to build instances of the entity. A column of an embedded entity has its path as its name, such as `subject.kind`.
 */
function selectFrom(manager: EntityManager, { entity, owner }: Table, leftOut: string[]): string {
  const repository = manager.getRepository(entity);
  const { tablePath, columns } = repository.metadata;
  return remember(knownSelects, `${tablePath} ${leftOut.join()}`, () => {
    const query = repository.createQueryBuilder("row").select([]);
    for (const { propertyPath } of columns)
      if (!leftOut.includes(propertyPath)) query.addSelect(`row.${propertyPath}`, propertyPath);
    return query.where(`row.${owner}`).getQuery();
  });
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
