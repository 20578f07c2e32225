import { type CatalogHistory, nameOf } from "../../model/catalog/catalog-history.js";
import type { EntryKind } from "../../model/catalog/entry.js";
import { chunksOf, distinct, isPresent, remember, required } from "../../model/collections.js";
import type { Problem } from "../../model/errors.js";
import type { ChangeCounts } from "../../model/receipt.js";
import { CatalogLoaders } from "../../store/catalog/loaders.js";
import { saveEntries } from "../../store/catalog/save.js";
import { sourceHistoriesOf } from "../observed/source-history.js";
import { loadSummaries } from "../../store/queries/read-model.js";
import type { Sql } from "../../store/sql.js";
import { OpenEntry } from "./open-entry.js";

export interface EntryName {
  kind: EntryKind;
  id: string;
}

const ENTRIES_AT_ONCE = 500;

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
    readonly history: CatalogHistory,
    private readonly revision: number,
  ) {
    this.nextNo = history.size + 1;
  }

  async load(numbers: Iterable<number | undefined>): Promise<void> {
    const missing = distinct(numbers)
      .filter(isPresent)
      .filter((no) => !this.entries.has(no));
    if (missing.length === 0) return;
    for (const { no, contents, ...summary } of await loadSummaries(this.sql, missing)) {
      const { kind, id, head } = required(this.history.entry(no), `entry number ${no}`);
      this.entries.set(no, new OpenEntry(no, kind, id, { head, contents, summary }));
    }
  }

  /** Gives entries their rows, which a write needs only for those that it may change. */
  async loadWhole(entries: Iterable<OpenEntry>): Promise<void> {
    const loaders = new CatalogLoaders(this.sql);
    const missing = distinct(entries).filter(({ hasRows }) => !hasRows);
    await Promise.all(
      missing.map(async (entry) => entry.takeRows(await loaders.whole(entry.no, entry.kind))),
    );
  }

  loadNamed(names: EntryName[]): Promise<void> {
    return this.load(names.map((name) => this.numberOf(name)));
  }

  numberOf({ kind, id }: EntryName): number | undefined {
    return this.history.find(kind, id)?.no ?? this.newNames.get(nameOf(kind, id));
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

  dirty(): OpenEntry[] {
    return [...this.entries.values()].filter((entry) => entry.dirty);
  }

  revised(): OpenEntry[] {
    return [...this.entries.values()].filter((entry) => entry.revised.length > 0);
  }

  /** The loaded assets that a source knows today. */
  assetsOf(source: string): OpenEntry[] {
    return [...this.entries.values()].filter(
      ({ kind, summary }) => kind === "ASSET" && summary.currentSources.includes(source),
    );
  }

  /** Saves what changed, and gives the catalog as the write leaves it. */
  async save(): Promise<{ history: CatalogHistory; counts: ChangeCounts; changed: boolean }> {
    const { sql, revision } = this;
    const changed = this.dirty();
    for (const chunk of chunksOf(changed, ENTRIES_AT_ONCE)) {
      await this.loadWhole(chunk);
      const observed = await sourceHistoriesOf(sql, chunk);
      chunk.forEach((entry, index) => entry.derive(required(observed[index], "a history"), revision));
      await saveEntries(
        sql,
        chunk.map((entry) => {
          const { contents, declarations, summary, stored } = entry;
          return { entry: entry.toEntry(revision), contents, declarations, summary, stored };
        }),
      );
    }
    const counts = { created: 0, updated: 0, unchanged: 0, removed: 0 };
    for (const entry of this.entries.values()) entry.count(counts);
    const history = this.history.with(changed.map((entry) => entry.toEntry(revision)));
    return { history, counts, changed: changed.length > 0 };
  }
}
