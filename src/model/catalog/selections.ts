import { append, distinct, isPresent, lazy, remember } from "../collections.js";
import { fold } from "../ids.js";
import type { Instant } from "../time.js";
import { groupAt } from "./entry-subjects.js";
import type { AssetEntry, Entry, GroupEntry } from "./entry.js";
import { idsAt, pastIdsOf } from "./past-ids.js";
import { matcherOf, parsePattern, type PatternField, plainPartOf } from "./pattern.js";
import { versionAt } from "./timeline.js";
import { ValueIndex } from "./value-index.js";

type Matcher = (value: string) => boolean;
type AssetField = Exclude<PatternField, "tag">;
type Selector = (at: Instant, groupBorn: Instant) => number[];

/**
 * Finds the assets that a pattern matches at a time. A pattern is compared with the whole catalog once, for
 * all times, so each moment of a history looks only at the assets that ever matched.
 */
export class Selections {
  private readonly selectors = new Map<string, Selector>();
  private readonly holders = new Map<AssetField, ValueIndex<AssetEntry>>();
  private readonly tags = lazy(() =>
    this.entries.filter((entry): entry is GroupEntry => entry.kind === "TAG"),
  );

  constructor(private readonly entries: readonly Entry[]) {}

  /** Some may not exist at that time. `groupBorn` is the birth of the group that has the pattern. */
  matching(pattern: string, at: Instant, groupBorn: Instant): number[] {
    return remember(this.selectors, pattern, () => this.selectorOf(pattern))(at, groupBorn);
  }

  private selectorOf(text: string): Selector {
    const pattern = parsePattern(text);
    const { field } = pattern;
    const matches = matcherOf(pattern);
    if (field === "tag") return this.tagSelector(matches);
    const found = this.holdersOf(field)
      .containing(plainPartOf(pattern))
      .filter(([value]) => matches(value));
    const values = new Set(found.map(([value]) => value));
    const assets = distinct(found.flatMap(([, holders]) => holders));
    return (at) =>
      assets
        .filter((asset) => valuesAt(asset, field, at).some((value) => values.has(fold(value))))
        .map(({ no }) => no);
  }

  /** A group sees the tags that it was born with over its whole past, and a later one from that tag's birth. */
  private tagSelector(matches: Matcher): Selector {
    const tags = this.tags().filter((tag) => allIdsOf(tag).map(fold).some(matches));
    return (at, groupBorn) => {
      const seenAt = Math.max(at, groupBorn);
      const seen = tags.filter(({ head }) => versionAt(head.versions, seenAt));
      const taken = new Set(seen.flatMap((tag) => idsAt(tag, seenAt)).map(fold));
      return seen.flatMap((entry) => {
        // A renamed tag answers to its former id until another takes that.
        const former = pastIdsOf(entry).filter(({ id, until }) => until <= seenAt && !taken.has(fold(id)));
        const ids = [...idsAt(entry, seenAt), ...former.map(({ id }) => id)];
        const tag = groupAt(entry, at);
        return tag && !tag.removed && ids.map(fold).some(matches) ? tag.assets : [];
      });
    };
  }

  /** Each value that a field ever had, in lower case, and the assets that had it. */
  private holdersOf(field: AssetField): ValueIndex<AssetEntry> {
    return remember(this.holders, field, () => {
      const byValue = new Map<string, AssetEntry[]>();
      for (const entry of this.entries) {
        if (entry.kind !== "ASSET") continue;
        const values =
          field === "id" ? allIdsOf(entry) : entry.head.versions.map((one) => one[STORED_AS[field]]);
        for (const value of values) if (value !== undefined) append(byValue, fold(value), entry);
      }
      return new ValueIndex(byValue);
    });
  }
}

const STORED_AS = { owner: "owner", path: "filePath" } as const;

function valuesAt(asset: AssetEntry, field: AssetField, at: Instant): string[] {
  if (field === "id") return idsAt(asset, at);
  return [versionAt(asset.head.versions, at)?.[STORED_AS[field]]].filter(isPresent);
}

function allIdsOf(entry: Entry): string[] {
  return [entry, ...pastIdsOf(entry)].map(({ id }) => id);
}
