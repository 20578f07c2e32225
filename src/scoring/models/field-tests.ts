import { parseAttributeRef } from "../../model/catalog/entry.js";
import type { CatalogAsOf } from "../../model/catalog/catalog-as-of.js";
import type { FieldTest } from "../../model/catalog/measure.js";
import { append, groupBy, remember } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { Asset, Attribute, Check, Collection, Group } from "../../model/subjects.js";
import type { Json } from "../../model/vocabulary.js";

// The tests that the filters and conditions of MEASURES are made of.

export type Tested = Asset | Attribute | Check | Collection;

/** The ids of the tags on each of an asset's attributes, by attribute number. */
export type AttributeTags = ReadonlyMap<number, string[]>;

const acceptedByTest = new WeakMap<FieldTest, Set<string>>();
const refsByTag = new WeakMap<Group, Map<number, ReturnType<typeof parseAttributeRef>[]>>();

/** `tags` gives the ids of the subject's tags, and is called only if a test reads them. */
export function passesAll(tests: readonly FieldTest[], subject: Tested, tags: () => string[]): boolean {
  return tests.every((test) => {
    const accepted = remember(acceptedByTest, test, () => new Set(test.in.map(fold)));
    const builtIn = builtInField(subject, fold(test.field), tags);
    const value = builtIn === undefined ? property(subject, test.field) : builtIn;
    return textsOf(value).some((text) => accepted.has(fold(text)));
  });
}

export function tagsOfAsset(catalog: CatalogAsOf, asset: Asset): string[] {
  return catalog
    .groupsOf(asset)
    .filter(isTag)
    .map(({ id }) => id);
}

/** Empty unless one of the tests reads tags, so that a change of tags leaves other cached work alone. */
export function attributeTagsFor(
  tests: readonly FieldTest[],
  catalog: CatalogAsOf,
  asset: Asset,
): AttributeTags {
  const tags = new Map<number, string[]>();
  if (!tests.some(({ field }) => fold(field) === "tag")) return tags;
  for (const tag of catalog.attributeGroupsOf(asset).filter(isTag)) {
    const byAsset = remember(refsByTag, tag, () =>
      groupBy(tag.attributes.map(parseAttributeRef), ({ assetNo }) => assetNo),
    );
    for (const { attributeNo } of byAsset.get(asset.no) ?? []) append(tags, attributeNo, tag.id);
  }
  return tags;
}

function isTag({ subjectKind }: Group): boolean {
  return subjectKind === "TAG";
}

/** Undefined where the subject's kind has no such field. */
function builtInField(subject: Tested, field: string, tags: () => string[]): Json | undefined {
  switch (subject.subjectKind) {
    case "CHECK":
      return field === "dimension" || field === "type" || field === "key" || field === "source"
        ? subject[field]
        : undefined;
    case "ATTRIBUTE":
      return field === "tag" ? tags() : field === "critical" ? subject.critical : undefined;
    case "ASSET":
      return field === "tag" ? tags() : field === "kind" || field === "owner" ? subject[field] : undefined;
    case "ORGANIZATION":
      return field === "kind" ? subject.subjectKind : undefined;
    default:
      return field === "kind" ? subject.subjectKind : field === "owner" ? subject.owner : undefined;
  }
}

function property(subject: Tested, name: string): Json {
  if (subject.subjectKind === "ORGANIZATION") return null;
  return Object.entries(subject.properties).flatMap(([key, value]) =>
    fold(key) === fold(name) ? [value] : [],
  );
}

function textsOf(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(textsOf);
  return typeof value === "object" ? [] : [String(value)];
}
