import { type AttributeRef, SETTINGS_ID } from "../../model/catalog/entry.js";
import { distinct, isPresent, remember } from "../../model/collections.js";
import { parseNestedId } from "../../model/ids.js";
import type {
  ValidAsset,
  ValidAttribute,
  ValidCatalog,
  ValidCheck,
  ValidGroup,
} from "../../model/input/catalog.js";
import type { Json } from "../../model/vocabulary.js";
import { LISTS_CHECKS } from "./claims.js";
import { type Fields, type Item, ROOT } from "./ledger.js";
import type { OpenEntry } from "./open-entry.js";
import type { EntryName, Workspace } from "./workspace.js";

/** One place in the input that speaks of an item: it describes the item, or with no `patch` only refers to it. */
export interface Remark {
  entry: OpenEntry;
  item: Item;
  path: string;
  patch?: Fields;
}

type Maybe<Value> = Value | null | undefined;

/** Turns a catalog's ids into numbers, creating what is new. `path` is where the catalog lies in the input. */
export async function describe(workspace: Workspace, catalog: ValidCatalog, path: string): Promise<Remark[]> {
  await workspace.load(
    namedIn(catalog)
      .map((name) => workspace.numberOf(name))
      .concat(attributesIn(catalog).map((id) => workspace.catalog.holderOf("ATTRIBUTE", id)?.entry.no)),
  );
  return new Describer(workspace).catalog(catalog, path);
}

const assetNamed = (id: string): EntryName => ({ kind: "ASSET", id });

function attributesIn({ groups }: ValidCatalog): string[] {
  return (groups ?? []).flatMap((group) => group.attributes ?? []);
}

function namedIn(catalog: ValidCatalog): EntryName[] {
  const checksOf = (holder: { checks?: Maybe<ValidCheck[]>; keys?: unknown }): ValidCheck[] => [
    ...(holder.checks ?? []),
    ...((holder.keys ?? []) as ValidAttribute[]).flatMap(checksOf),
  ];
  const assets = [
    ...(catalog.assets ?? []).flatMap((asset) => [
      asset.id,
      asset.upstream,
      ...[asset, ...(asset.attributes ?? [])].flatMap(checksOf).map((check) => check.alsoChecks),
    ]),
    ...(catalog.groups ?? []).flatMap((group) => [group.assets, group.addAssets, group.removeAssets]),
    ...attributesIn(catalog).map((id) => parseNestedId(id)?.asset),
  ];
  return [
    ...distinct(assets.flat().filter(isPresent)).map(assetNamed),
    ...(catalog.groups ?? []).flatMap((group): EntryName[] =>
      group.parent ? [group, { kind: "DOMAIN", id: group.parent }] : [group],
    ),
    ...(catalog.settings === undefined ? [] : [{ kind: "SETTINGS", id: SETTINGS_ID } as const]),
  ];
}

class Describer {
  private readonly remarks: Remark[] = [];
  private readonly attributeAliases = new Map<string, { entry: OpenEntry; no: number }>();

  constructor(private readonly workspace: Workspace) {}

  catalog({ settings, assets, groups }: ValidCatalog, path: string): Remark[] {
    // All ids come before any alias, so that an alias never captures an id of the same write.
    const entries = (assets ?? []).map((asset) => ({
      asset,
      entry: this.workspace.open(assetNamed(asset.id)),
    }));
    for (const { asset, entry } of entries) {
      for (const alias of asset.aliases ?? []) this.workspace.answerTo(entry, alias);
    }
    entries.forEach(({ asset, entry }, index) => this.asset(entry, asset, `${path}assets[${index}]`));
    for (const group of groups ?? []) this.workspace.open(group);
    groups?.forEach((group, index) => this.group(group, `${path}groups[${index}]`));
    if (settings) {
      this.say(this.workspace.open({ kind: "SETTINGS", id: SETTINGS_ID }), ROOT, `${path}settings`, settings);
    }
    return this.remarks;
  }

  private asset(entry: OpenEntry, asset: ValidAsset, path: string): void {
    const { id: _id, attributes, checks, upstream, ...fields } = asset;
    this.say(entry, ROOT, path, {
      ...fields,
      upstream: this.assets(upstream, `${path}.upstream`),
      [LISTS_CHECKS]: [asset, ...(attributes ?? [])].some((holder) => holder.checks) || undefined,
    });
    attributes?.forEach((attribute, index) =>
      this.attribute(entry, attribute, `${path}.attributes[${index}]`),
    );
    this.checks(entry, checks, path);
  }

  private attribute(entry: OpenEntry, attribute: ValidAttribute, path: string, parent?: number): void {
    const { name, keys, checks, ...fields } = attribute;
    const no = entry.attributeNo(name, parent);
    this.say(entry, `#${no}`, path, fields);
    for (const alias of fields.aliases ?? []) remember(this.attributeAliases, alias, () => ({ entry, no }));
    keys?.forEach((key, index) =>
      this.attribute(entry, { ...key, keys: null }, `${path}.keys[${index}]`, no),
    );
    this.checks(entry, checks, path, no);
  }

  private checks(
    entry: OpenEntry,
    checks: Maybe<ValidCheck[]>,
    holderPath: string,
    attribute?: number,
  ): void {
    checks?.forEach(({ key, alsoChecks, ...fields }, index) => {
      const path = `${holderPath}.checks[${index}]`;
      const patch = { ...fields, alsoChecks: this.assets(alsoChecks, `${path}.alsoChecks`) };
      this.say(entry, `@${entry.checkNo(key, attribute)}`, path, patch);
    });
  }

  private group(group: ValidGroup, path: string): void {
    const { kind: _kind, id: _id, parent, assets, addAssets, removeAssets, attributes, ...fields } = group;
    this.say(this.workspace.open(group), ROOT, path, {
      ...fields,
      parent: parent ? this.refer({ kind: "DOMAIN", id: parent }, `${path}.parent`) : parent,
      assets: this.assets(assets, `${path}.assets`),
      addAssets: this.assets(addAssets, `${path}.addAssets`),
      removeAssets: removeAssets?.map((id) => this.workspace.numberOf(assetNamed(id))).filter(isPresent),
      attributes:
        attributes &&
        distinct(
          attributes.flatMap((id, index) => this.referToAttribute(id, `${path}.attributes[${index}]`)),
        ),
    });
  }

  private assets(ids: Maybe<string[]>, path: string): Maybe<number[]> {
    return ids && distinct(ids.map((id, index) => this.refer(assetNamed(id), `${path}[${index}]`)));
  }

  private refer(name: EntryName, path: string): number {
    const entry = this.workspace.open(name);
    this.remarks.push({ entry, item: ROOT, path });
    return entry.no;
  }

  private referToAttribute(id: string, path: string): AttributeRef[] {
    const found = this.attributeByAlias(id) ?? this.attributeById(id);
    if (!found) {
      this.workspace.problems.push({
        path,
        message: "names no attribute; write it as <asset>#<name>, or use an alias",
      });
      return [];
    }
    for (const item of found.entry.itemsDownTo(found.no))
      this.remarks.push({ entry: found.entry, item, path });
    return [`${found.entry.no}#${found.no}`];
  }

  private attributeByAlias(alias: string): { entry: OpenEntry; no: number } | undefined {
    const holder = this.workspace.catalog.holderOf("ATTRIBUTE", alias);
    return holder?.held.attribute === undefined
      ? this.attributeAliases.get(alias)
      : { entry: this.workspace.numbered(holder.entry.no), no: holder.held.attribute };
  }

  private attributeById(id: string): { entry: OpenEntry; no: number } | undefined {
    const parsed = parseNestedId(id);
    if (!parsed?.place.attribute || parsed.place.check) return undefined;
    const entry = this.workspace.open(assetNamed(parsed.asset));
    return { entry, no: entry.attributeAt(parsed.place) ?? 0 };
  }

  private say(entry: OpenEntry, item: Item, path: string, fields: object): void {
    // The round trip drops absent fields, and leaves plain objects that compare equal to stored ones.
    this.remarks.push({
      entry,
      item,
      path,
      patch: JSON.parse(JSON.stringify(fields)) as Record<string, Json>,
    });
  }
}
