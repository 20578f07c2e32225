import { isDeepStrictEqual } from "node:util";
import type { Contents, Entry, EntryKind, Head, HeldAlias } from "../../model/catalog/entry.js";
import type { Timeline } from "../../model/catalog/timeline.js";
import { distinct, remember } from "../../model/collections.js";
import { fold, type Place } from "../../model/ids.js";
import type { ChangeCounts } from "../../model/receipt.js";
import { BEGINNING } from "../../model/time.js";
import type { StoredEntry } from "../../store/queries/entries.js";
import { emptyLedger, extend, type Fields, type Item, type Ledger, listIn, ROOT } from "./ledger.js";
import { effectiveTimeline } from "./merge.js";

interface Versioned {
  versions: Timeline<unknown>;
}

/** An item's history before and after a write. */
export interface Revised {
  item: Item;
  before: Timeline<Fields>;
  after: Timeline<Fields>;
}

/** An entry that a write is working on. */
export class OpenEntry {
  readonly head: Head<unknown>;
  readonly contents: Contents;
  readonly ledger: Ledger;
  /** The items that this write's catalog names, and whether it changed what is declared of them. */
  readonly named = new Map<Item, { redeclared: boolean; declaredBefore?: Fields }>();
  /** The items that this write changed, the entry itself first. */
  readonly revised: Revised[] = [];
  /** Its ledger changed, so it must be derived again and saved. */
  dirty = false;
  /** A change to its catalog may have opened or closed issues without any new result. */
  rejudged = false;
  private readonly numbers = new Map<string, number>();

  constructor(
    readonly no: number,
    readonly kind: EntryKind,
    readonly id: string,
    stored?: { head: Head<unknown>; contents: Contents; ledger: object },
  ) {
    this.head = { versions: [], ...stored?.head };
    this.contents = stored?.contents ?? { attributes: [], checks: [] };
    this.ledger = (stored?.ledger as Ledger | undefined) ?? emptyLedger();
    this.contents.attributes.forEach(({ name, parent }, no) =>
      this.numbers.set(nameIn(parent, "#", name), no),
    );
    this.contents.checks.forEach(({ key, attribute }, no) =>
      this.numbers.set(nameIn(attribute, "@", key), no),
    );
  }

  /** These three give a new name the next number. */
  attributeNo(name: string, parent?: number): number {
    const add = (): number => this.contents.attributes.push({ name, parent, versions: [] }) - 1;
    return remember(this.numbers, nameIn(parent, "#", name), add);
  }

  checkNo(key: string, attribute?: number): number {
    const add = (): number => this.contents.checks.push({ key, attribute, versions: [] }) - 1;
    return remember(this.numbers, nameIn(attribute, "@", key), add);
  }

  attributeAt({ attribute, path }: Place): number | undefined {
    const column = attribute === undefined ? undefined : this.attributeNo(attribute);
    return path === undefined ? column : this.attributeNo(path, column);
  }

  /** An attribute, if one is given, and all that holds it. */
  itemsDownTo(attribute: number | undefined): Item[] {
    if (attribute === undefined) return [ROOT];
    return [...this.itemsDownTo(this.contents.attributes[attribute]?.parent), `#${attribute}`];
  }

  exists(item: Item): boolean {
    const no = Number(item.slice(1));
    const holder =
      item === ROOT ? this.head : this.contents[item.startsWith("#") ? "attributes" : "checks"][no];
    return (holder?.versions.length ?? 0) > 0;
  }

  addSource(source: string): void {
    if (this.head.sources?.includes(source)) return;
    this.head.sources = [...(this.head.sources ?? []), source];
    this.dirty = true;
  }

  /** Brings head and contents in line with the ledger, and counts what that did to each item. */
  derive(revision: number, counts: ChangeCounts): void {
    for (const [item, holder] of this.items()) {
      const before = holder.versions as Timeline<Fields>;
      const after = this.dirty ? effectiveTimeline(this.ledger, this.kind, item) : before;
      const change =
        changeBetween(before, after) ?? (this.named.get(item)?.redeclared ? "updated" : undefined);
      if (change || this.named.has(item)) counts[change ?? "unchanged"]++;
      if (change && before.length > 0 && !isDeepStrictEqual(termsOf(before), termsOf(after)))
        this.rejudged = true;
      if (change) this.revised.push({ item, before, after });
      holder.versions = after;
    }
    if (!this.dirty) return;
    this.head.aliases = this.heldAliases(revision);
    const reads = distinct(
      this.contents.checks.flatMap(({ versions }) => versions.flatMap(({ alsoChecks = [] }) => alsoChecks)),
    );
    this.head.reads = reads.length > 0 ? reads.filter((no) => no !== this.no) : undefined;
  }

  toEntry(revision: number): Entry {
    return { no: this.no, kind: this.kind, id: this.id, revision, head: this.head } as Entry;
  }

  toStored(): StoredEntry {
    const { no, kind, id, head, contents, ledger } = this;
    return { no, kind, id, head, contents, ledger };
  }

  private items(): [Item, Versioned][] {
    return [
      [ROOT, this.head],
      ...this.contents.attributes.map((attribute, no): [Item, Versioned] => [`#${no}`, attribute]),
      ...this.contents.checks.map((check, no): [Item, Versioned] => [`@${no}`, check]),
    ];
  }

  private heldAliases(revision: number): HeldAlias[] | undefined {
    const held = new Map(this.head.aliases?.map((one) => [nameIn(one.attribute, "=", one.alias), one]));
    const aliases = [this.head, ...this.contents.attributes].flatMap(({ versions }, index) => {
      const attribute = index === 0 ? undefined : index - 1;
      return listIn(versions.at(-1) as Fields | undefined, "aliases").map((alias) =>
        remember(held, nameIn(attribute, "=", alias as string), (): HeldAlias => ({
          alias: alias as string,
          revision,
          attribute,
        })),
      );
    });
    return aliases.length > 0 ? distinct(aliases) : undefined;
  }
}

function nameIn(holder: number | undefined, mark: string, name: string): string {
  return `${holder ?? ""}${mark}${fold(name)}`;
}

function changeBetween(before: Timeline<Fields>, after: Timeline<Fields>): keyof ChangeCounts | undefined {
  if (before === after || isDeepStrictEqual(before, after)) return undefined;
  const [was, is] = [before, after].map((timeline) => {
    const newest = timeline.at(-1);
    return newest !== undefined && !newest.removed && newest.state !== "RETIRED";
  });
  return was === is ? "updated" : is ? "created" : "removed";
}

/** The part of a timeline that bears on issues. */
function termsOf(timeline: Timeline<Fields>): Timeline<Fields> {
  const terms: Timeline<Fields> = [];
  for (const { from, type, threshold, state, removed } of timeline) {
    extend(terms, terms.length === 0 ? BEGINNING : from, { type, threshold, state, removed });
  }
  return terms;
}
