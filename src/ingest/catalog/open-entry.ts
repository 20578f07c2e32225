import { isDeepStrictEqual } from "node:util";
import type { Contents, Entry, EntryKind, Head, HeldAlias } from "../../model/catalog/entry.js";
import {
  type Declarations,
  type Fields,
  type Item,
  listIn,
  ROOT,
  type SourceSummary,
} from "../../model/catalog/fields.js";
import type { Timeline } from "../../model/catalog/timeline.js";
import { distinct, remember, required } from "../../model/collections.js";
import { fold, type Place } from "../../model/ids.js";
import type { ChangeCounts } from "../../model/receipt.js";
import { BEGINNING } from "../../model/time.js";
import { contentsFrom, declarationsFrom } from "../../store/catalog/from-rows.js";
import { EntryRows } from "../../store/catalog/tables.js";
import type { SourceHistory } from "../observed/source-history.js";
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
  summary: SourceSummary;
  /** The items that this write's catalog names, and whether it changed what is declared of them. */
  readonly named = new Map<Item, { redeclared: boolean; declaredBefore?: Fields }>();
  /** The items that this write changed, the entry itself first. */
  readonly revised: Revised[] = [];
  /** It is new, or something was declared or observed that may change it, so it must be derived again and saved. */
  dirty: boolean;
  private whole: { stored: EntryRows; declarations: Declarations } | undefined;
  private readonly numbers = new Map<string, number>();

  constructor(
    readonly no: number,
    readonly kind: EntryKind,
    readonly id: string,
    stored?: { head: Head<unknown>; contents: Contents | null; summary: SourceSummary },
  ) {
    this.head = { versions: [], ...stored?.head };
    this.contents = stored?.contents ?? { attributes: [], checks: [] };
    this.summary = stored?.summary ?? {
      currentSources: [],
      lastObservedChange: BEGINNING,
      repeatedDigests: [],
    };
    this.dirty = !stored;
    if (!stored) this.takeRows(new EntryRows());
    this.contents.attributes.forEach(({ name, parent }, no) =>
      this.numbers.set(nameIn(parent, "#", name), no),
    );
    this.contents.checks.forEach(({ key, attribute }, no) =>
      this.numbers.set(nameIn(attribute, "@", key), no),
    );
  }

  /** Until it has its rows, only what the read model holds is known of it. */
  get hasRows(): boolean {
    return this.whole !== undefined;
  }

  get stored(): EntryRows {
    return required(this.whole, `the rows of "${this.id}"`).stored;
  }

  get declarations(): Declarations {
    return required(this.whole, `the rows of "${this.id}"`).declarations;
  }

  takeRows(stored: EntryRows): void {
    this.whole = { stored, declarations: declarationsFrom(stored) };
    const { attributes, checks } = contentsFrom(stored);
    // What this write has added so far lies past the end of these.
    Object.assign(this.contents.attributes, attributes);
    Object.assign(this.contents.checks, checks);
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

  /** The number of the attribute or check at a place, if it has one. */
  find({ attribute, path, check }: Place): number | undefined {
    let no: number | undefined;
    for (const [mark, name] of [
      ["#", attribute],
      ["#", path],
      ["@", check],
    ] as const) {
      if (name !== undefined && (no = this.numbers.get(nameIn(no, mark, name))) === undefined) break;
    }
    return no;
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

  changedBy(source: string): void {
    this.head.sources = distinct([...(this.head.sources ?? []), source]);
    this.dirty = true;
  }

  /** Brings head and contents in line with what is declared and observed. */
  derive({ timelines, summary }: SourceHistory, revision: number): void {
    this.summary = summary;
    for (const [item, holder] of this.items()) {
      const before = holder.versions as Timeline<Fields>;
      const after = effectiveTimeline(this.declarations, timelines, this.kind, item);
      if (this.named.get(item)?.redeclared || !isDeepStrictEqual(before, after)) {
        this.revised.push({ item, before, after });
      }
      holder.versions = after;
    }
    this.head.aliases = this.heldAliases(revision);
    this.head.reads = distinct(
      this.contents.checks.flatMap(({ versions }) => versions.flatMap(({ alsoChecks = [] }) => alsoChecks)),
    ).filter((no) => no !== this.no);
  }

  /** Adds what this write did to each item that it named or changed. */
  count(counts: ChangeCounts): void {
    for (const revised of this.revised) counts[changeIn(revised)]++;
    counts.unchanged += this.named.size - this.revised.filter(({ item }) => this.named.has(item)).length;
  }

  toEntry(revision: number): Entry {
    return { no: this.no, kind: this.kind, id: this.id, revision, head: this.head } as Entry;
  }

  private items(): [Item, Versioned][] {
    return [
      [ROOT, this.head],
      ...this.contents.attributes.map((attribute, no): [Item, Versioned] => [`#${no}`, attribute]),
      ...this.contents.checks.map((check, no): [Item, Versioned] => [`@${no}`, check]),
    ];
  }

  private heldAliases(revision: number): HeldAlias[] {
    const held = new Map(this.head.aliases?.map((one) => [nameIn(one.attribute, "=", one.alias), one]));
    const aliases = [this.head, ...this.contents.attributes].flatMap(({ versions }, index) => {
      const attribute = index === 0 ? undefined : index - 1;
      return (listIn(versions.at(-1) as Fields | undefined, "aliases") as string[]).map((alias) =>
        remember(held, nameIn(attribute, "=", alias), (): HeldAlias => ({ alias, revision, attribute })),
      );
    });
    return distinct(aliases);
  }
}

function nameIn(holder: number | undefined, mark: string, name: string): string {
  return `${holder ?? ""}${mark}${fold(name)}`;
}

function changeIn({ before, after }: Revised): keyof ChangeCounts {
  const [was, is] = [before, after].map((timeline) => {
    const newest = timeline.at(-1);
    return newest !== undefined && !newest.removed && newest.state !== "RETIRED";
  });
  return was === is ? "updated" : is ? "created" : "removed";
}
