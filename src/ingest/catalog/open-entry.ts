import { isDeepStrictEqual } from "node:util";
import { isPastOrPresentId } from "../../model/catalog/catalog-history.js";
import type { Contents, Entry, EntryKind, Head, HeldAlias } from "../../model/catalog/entry.js";
import {
  type Declarations,
  type Fields,
  isCheck,
  type Item,
  listIn,
  numberIn,
  ROOT,
  type SourceSummary,
} from "../../model/catalog/fields.js";
import type { Fingerprint } from "../../model/catalog/fingerprint.js";
import type { Settings } from "../../model/catalog/settings.js";
import type { Timeline } from "../../model/catalog/timeline.js";
import { distinct, remember, required } from "../../model/collections.js";
import { fold, nestedId, type Place } from "../../model/ids.js";
import type { ChangeCounts } from "../../model/receipt.js";
import { BEGINNING, type Instant } from "../../model/time.js";
import { contentsFrom, declarationsFrom } from "../../store/catalog/from-rows.js";
import { EntryRows } from "../../store/catalog/tables.js";
import { assignChecks } from "../identity/assign-checks.js";
import { Fingerprints } from "../identity/fingerprints.js";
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
  readonly fingerprints: Fingerprints;
  summary: SourceSummary;
  /** The items that this write's catalog names, and whether it changed what is declared of them. */
  readonly named = new Map<Item, { redeclared: boolean; declaredBefore?: Fields }>();
  /** The items that this write changed, the entry itself first. */
  readonly revised: Revised[] = [];
  /** The edits of checks that this write brought to light. */
  edits: { checkNo: number; at: Instant }[] = [];
  /** Its id before this write, if that changed. */
  renamedFrom: string | undefined;
  /** It is new, or something was declared or observed that may change it, so it must be derived again and saved. */
  dirty: boolean;
  private whole: { stored: EntryRows; declarations: Declarations } | undefined;
  private readonly numbers = new Map<string, number>();

  constructor(
    readonly no: number,
    readonly kind: EntryKind,
    public id: string,
    stored?: {
      head: Head<unknown>;
      contents: Contents | null;
      summary: SourceSummary;
      fingerprints: Fingerprint[];
    },
  ) {
    this.head = { versions: [], ...stored?.head };
    this.contents = stored?.contents ?? { attributes: [], checks: [] };
    this.summary = stored?.summary ?? {
      currentSources: [],
      lastObservedChange: BEGINNING,
      repeatedDigests: [],
    };
    this.fingerprints = new Fingerprints(stored?.fingerprints);
    this.dirty = !stored;
    if (!stored) this.takeRows(new EntryRows());
    this.contents.attributes.forEach(({ name, formerNames = [], parent }, no) => {
      for (const one of [name, ...formerNames]) this.numbers.set(nameIn(parent, "#", one), no);
    });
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
    attributes.forEach(({ versions }, no) =>
      Object.assign(required(this.contents.attributes[no], "an attribute"), { versions }),
    );
    Object.assign(this.contents.checks, checks);
  }

  /** These three give a new name the next number. */
  attributeNo(name: string, parent?: number): number {
    const add = (): number => this.contents.attributes.push({ name, parent, versions: [] }) - 1;
    return remember(this.numbers, nameIn(parent, "#", name), add);
  }

  checkNo(key: string, attribute?: number): number {
    return this.findCheck(key, attribute) ?? this.addCheck(key, attribute);
  }

  attributeAt({ attribute, path }: Place): number | undefined {
    const column = attribute === undefined ? undefined : this.attributeNo(attribute);
    return path === undefined ? column : this.attributeNo(path, column);
  }

  /** Those of the names that are free will find the attribute too. */
  addFormerNames(no: number, names: string[]): void {
    const attribute = required(this.contents.attributes[no], "an attribute");
    for (const name of names.filter((one) => !this.numbers.has(nameIn(attribute.parent, "#", one)))) {
      attribute.formerNames = [...(attribute.formerNames ?? []), name];
      this.numbers.set(nameIn(attribute.parent, "#", name), no);
    }
  }

  /** Frees a name that an attribute once had, for another to take. */
  releaseFormerName(name: string, parent?: number): void {
    const holder = this.contents.attributes[this.numbers.get(nameIn(parent, "#", name)) ?? -1];
    if (!holder || fold(holder.name) === fold(name)) return;
    const kept = holder.formerNames?.filter((former) => fold(former) !== fold(name));
    holder.formerNames = kept?.length ? kept : undefined;
    this.numbers.delete(nameIn(parent, "#", name));
    this.dirty = true;
  }

  rename(id: string): void {
    this.renamedFrom ??= this.id;
    this.id = id;
    this.dirty = true;
  }

  addCheck(key: string, attribute?: number): number {
    const no = this.contents.checks.push({ key, attribute, versions: [] }) - 1;
    this.numbers.set(nameIn(attribute, "@", key), no);
    return no;
  }

  /** By its own key, and not by an alias. */
  checkKeyed(key: string, attribute?: number): number | undefined {
    return this.numbers.get(nameIn(attribute, "@", key));
  }

  /** The number of the attribute or check at a place, if it has one. */
  find({ attribute, path, check }: Place): number | undefined {
    let no: number | undefined;
    for (const name of [attribute, path]) {
      if (name !== undefined && (no = this.numbers.get(nameIn(no, "#", name))) === undefined)
        return undefined;
    }
    return check === undefined ? no : this.findCheck(check, no);
  }

  checkId(no: number): string {
    const { key, attribute } = required(this.contents.checks[no], "a check");
    const [, column, path] = this.itemsDownTo(attribute).map(
      (item) => this.contents.attributes[numberIn(item)]?.name,
    );
    return nestedId(this.id, { attribute: column, path, check: key });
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
  derive(
    observed: SourceHistory,
    { revision, newChecks }: { revision: number; newChecks: Settings["newChecks"] },
  ): void {
    const timelines =
      this.fingerprints.all.length > 0
        ? assignChecks(this, observed.histories, observed.timelines)
        : observed.timelines;
    this.summary = observed.summary;
    for (const item of Object.keys(timelines) as Item[]) {
      if (isCheck(item) && !this.exists(item))
        this.declarations.drafts[item] = newChecks === "DRAFT" || undefined;
    }
    for (const [item, holder] of this.items()) {
      const before = holder.versions as Timeline<Fields>;
      const after = effectiveTimeline(this.declarations, timelines, this.kind, item);
      if (this.named.get(item)?.redeclared || !isDeepStrictEqual(before, after)) {
        this.revised.push({ item, before, after });
      }
      holder.versions = after;
    }
    this.head.aliases = [
      ...this.givenAliases(revision),
      ...(this.head.aliases ?? []).filter(isPastOrPresentId),
    ];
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

  /** A key whose check has left no trace yields to an alias. */
  private findCheck(key: string, attribute?: number): number | undefined {
    const own = this.checkKeyed(key, attribute);
    return own !== undefined && this.exists(`@${own}`)
      ? own
      : (this.fingerprints.checkAliased(key, attribute) ?? own);
  }

  items(): [Item, Versioned][] {
    return [
      [ROOT, this.head],
      ...this.contents.attributes.map((attribute, no): [Item, Versioned] => [`#${no}`, attribute]),
      ...this.contents.checks.map((check, no): [Item, Versioned] => [`@${no}`, check]),
    ];
  }

  private givenAliases(revision: number): HeldAlias[] {
    const given = this.head.aliases?.filter((one) => !isPastOrPresentId(one));
    const held = new Map(given?.map((one) => [nameIn(one.attribute, "=", one.alias), one]));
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
