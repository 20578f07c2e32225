import { type CatalogHistory, nameOf } from "../../model/catalog/catalog-history.js";
import type { EntryKind } from "../../model/catalog/entry.js";
import { distinct, isPresent, remember, required } from "../../model/collections.js";
import type { Problem } from "../../model/errors.js";
import type { ChangeCounts } from "../../model/receipt.js";
import { loadEntries, saveEntries } from "../../store/queries/entries.js";
import type { Sql } from "../../store/sql.js";
import { OpenEntry } from "./open-entry.js";

export interface EntryName {
  kind: EntryKind;
  id: string;
}

/** The catalog entries that one write reads or changes. They are loaded together and saved together. */
export class Workspace {
  /** The faults found so far. The write goes on, to list them all, and is then refused. */
  readonly problems: Problem[] = [];
  private readonly entries = new Map<number, OpenEntry>();
  /** The ids and aliases that this write brings. */
  private readonly newNames = new Map<string, number>();
  private nextNo: number;

  constructor(
    private readonly sql: Sql,
    readonly catalog: CatalogHistory,
    private readonly revision: number,
  ) {
    this.nextNo = catalog.size + 1;
  }

  async load(numbers: Iterable<number | undefined>): Promise<void> {
    const missing = distinct(numbers)
      .filter(isPresent)
      .filter((no) => !this.entries.has(no));
    if (missing.length === 0) return;
    for (const { no, contents, ledger } of await loadEntries(this.sql, missing)) {
      const { kind, id, head } = required(this.catalog.entry(no), `entry number ${no}`);
      this.entries.set(no, new OpenEntry(no, kind, id, { head, contents, ledger }));
    }
  }

  loadNamed(names: EntryName[]): Promise<void> {
    return this.load(names.map((name) => this.numberOf(name)));
  }

  numberOf({ kind, id }: EntryName): number | undefined {
    return this.catalog.find(kind, id)?.no ?? this.newNames.get(nameOf(kind, id));
  }

  /** The entry of that name, which must have been loaded, or a new one. */
  open(name: EntryName): OpenEntry {
    const known = this.numberOf(name);
    if (known !== undefined) return this.numbered(known);
    const entry = new OpenEntry(this.nextNo++, name.kind, name.id);
    this.entries.set(entry.no, entry);
    this.answerTo(entry, name.id);
    return entry;
  }

  numbered(no: number): OpenEntry {
    return required(this.entries.get(no), `entry number ${no} among those loaded`);
  }

  /** Lets the rest of this write use an alias that is not stored yet. */
  answerTo(entry: OpenEntry, alias: string): void {
    remember(this.newNames, nameOf(entry.kind, alias), () => entry.no);
  }

  rejudged(): OpenEntry[] {
    return [...this.entries.values()].filter((entry) => entry.rejudged);
  }

  revised(): OpenEntry[] {
    return [...this.entries.values()].filter((entry) => entry.revised.length > 0);
  }

  /** Saves what changed, and gives the catalog as the write leaves it. */
  async save(): Promise<{ catalog: CatalogHistory; counts: ChangeCounts; changed: number[] }> {
    const counts = { created: 0, updated: 0, unchanged: 0, removed: 0 };
    for (const entry of this.entries.values()) entry.derive(this.revision, counts);
    const changed = [...this.entries.values()].filter(
      (entry) => entry.dirty || !this.catalog.entry(entry.no),
    );
    await saveEntries(
      this.sql,
      changed.map((entry) => entry.toStored()),
      this.revision,
    );
    const catalog = this.catalog.with(changed.map((entry) => entry.toEntry(this.revision)));
    return { catalog, counts, changed: changed.map(({ no }) => no) };
  }
}
