import { type AttributeRef } from "../../model/catalog/entry.js";
import { measureOf } from "../../model/catalog/measure.js";
import { distinct, isPresent, remember } from "../../model/collections.js";
import { parseNestedId } from "../../model/ids.js";
import type {
  ValidAsset,
  ValidAttribute,
  ValidCatalog,
  ValidCheck,
  ValidGroup,
  ValidPipeline,
} from "../../model/input/catalog.js";
import type { ValidDimensional } from "../../model/input/model-settings.js";
import type { Json } from "../../model/vocabulary.js";
import { LISTS_CHECKS } from "../observed/source-values.js";
import { type Fields, type Item, ROOT } from "../../model/catalog/fields.js";
import { takeFormerIds, takeFormerNames } from "../rename/former-ids.js";
import { idField } from "../rename/tool-ids.js";
import {
  alertRuleNamed,
  assetNamed,
  attributesIn,
  definitionNamed,
  namedIn,
  pipelineNamed,
  SETTINGS,
} from "./names.js";
import type { OpenEntry } from "./open-entry.js";
import { NO_URN_TARGETS, type UrnTargets } from "./urns.js";
import type { EntryName, Workspace } from "./workspace.js";

/** One place in the input that speaks of an item: it describes the item, or with no `fields` only refers to it. */
export interface CatalogPatch {
  entry: OpenEntry;
  item: Item;
  path: string;
  fields?: Fields;
}

type Maybe<Value> = Value | null | undefined;

/** Turns a catalog's ids into numbers, creating what is new. `path` is where the catalog lies in the input. */
export async function patchesOf(
  workspace: Workspace,
  catalog: ValidCatalog,
  path: string,
  urns: UrnTargets = NO_URN_TARGETS,
): Promise<CatalogPatch[]> {
  await workspace.load(
    namedIn(catalog)
      .map((name) => workspace.numberOf(name))
      .concat(attributesIn(catalog).map((id) => workspace.history.holderOf("ATTRIBUTE", id)?.entry.no)),
  );
  return new PatchBuilder(workspace, urns).catalog(catalog, path);
}

class PatchBuilder {
  private readonly patches: CatalogPatch[] = [];
  private readonly attributeAliases = new Map<string, { entry: OpenEntry; no: number }>();

  constructor(
    private readonly workspace: Workspace,
    private readonly urns: UrnTargets,
  ) {}

  catalog(
    { settings, assets, groups, pipelines, definitions, alertRules }: ValidCatalog,
    path: string,
  ): CatalogPatch[] {
    takeFormerIds(
      this.workspace,
      (assets ?? []).map(({ id, toolId }) => ({ ...assetNamed(id), toolId })),
    );
    takeFormerIds(
      this.workspace,
      (pipelines ?? []).map(({ id }) => pipelineNamed(id)),
    );
    takeFormerIds(this.workspace, groups ?? []);
    this.openAll(assets ?? [], assetNamed);
    this.openAll(pipelines ?? [], pipelineNamed);
    for (const group of groups ?? []) this.workspace.open(group);
    assets?.forEach((asset, index) => this.asset(asset, `${path}assets[${index}]`));
    groups?.forEach((group, index) => this.group(group, `${path}groups[${index}]`));
    pipelines?.forEach((pipeline, index) => this.pipeline(pipeline, `${path}pipelines[${index}]`));
    definitions?.forEach(({ subjectKind, measures }, index) => {
      const patch = { measures: measures.map(measureOf), removed: measures.length === 0 || undefined };
      this.add(
        this.workspace.open(definitionNamed(subjectKind)),
        ROOT,
        `${path}definitions[${index}]`,
        patch,
      );
    });
    alertRules?.forEach(({ id, ...fields }, index) =>
      this.add(this.workspace.open(alertRuleNamed(id)), ROOT, `${path}alertRules[${index}]`, fields),
    );
    if (settings) this.add(this.workspace.open(SETTINGS), ROOT, `${path}settings`, settings);
    return this.patches;
  }

  /** All ids come before any alias, so that an alias never captures an id of the same write. */
  private openAll(
    inputs: { id: string; aliases?: Maybe<string[]> }[],
    named: (id: string) => EntryName,
  ): void {
    const opened = inputs.map(({ id, aliases }) => ({ aliases, entry: this.workspace.open(named(id)) }));
    for (const { entry, aliases } of opened)
      for (const alias of aliases ?? []) this.workspace.answerTo(entry, alias);
  }

  private pipeline({ id, inputs, outputs, ...fields }: ValidPipeline, path: string): void {
    this.add(this.workspace.open(pipelineNamed(id)), ROOT, path, {
      ...fields,
      inputs: this.assets(inputs, `${path}.inputs`),
      outputs: this.assets(outputs, `${path}.outputs`),
    });
  }

  private asset(asset: ValidAsset, path: string): void {
    const { id, toolId, attributes, checks, upstream, ...fields } = asset;
    const entry = this.workspace.open(assetNamed(id));
    this.add(entry, ROOT, path, {
      ...fields,
      ...(toolId && {
        [idField(toolId)]: id,
        aliases: distinct([...(fields.aliases ?? []), toolId]).filter((alias) => alias !== id),
      }),
      upstream: this.assets(upstream, `${path}.upstream`),
      [LISTS_CHECKS]: [asset, ...(attributes ?? [])].some((holder) => holder.checks) || undefined,
    });
    takeFormerNames(entry, attributes ?? []);
    attributes?.forEach((attribute, index) =>
      this.attribute(entry, attribute, `${path}.attributes[${index}]`),
    );
    this.checks(entry, checks, path);
  }

  private attribute(entry: OpenEntry, attribute: ValidAttribute, path: string, parent?: number): void {
    const { name, keys, checks, ...fields } = attribute;
    const no = entry.attributeNo(name, parent);
    this.add(entry, `#${no}`, path, fields);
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
    checks?.forEach(({ key, fingerprint, aliases, alsoChecks, ...fields }, index) => {
      const path = `${holderPath}.checks[${index}]`;
      const patch = { ...fields, alsoChecks: this.assets(alsoChecks, `${path}.alsoChecks`) };
      if (!fingerprint) return this.add(entry, `@${entry.checkNo(key, attribute)}`, path, patch);
      const no = entry.fingerprints.numberOf({
        attributeNo: attribute ?? null,
        text: fingerprint,
        origin: null,
        type: fields.type ?? key,
        name: null,
        keys: distinct([key, ...(aliases ?? [])]),
        toolIds: [],
      });
      this.add(entry, `~${no}`, path, patch);
    });
  }

  private group(group: ValidGroup, path: string): void {
    const { kind: _kind, id: _id, parent, assets, addAssets, removeAssets, attributes, ...fields } = group;
    this.add(this.workspace.open(group), ROOT, path, {
      ...fields,
      parent: parent ? this.refer({ kind: "DOMAIN", id: parent }, `${path}.parent`) : parent,
      assets: this.assets(assets, `${path}.assets`),
      addAssets: this.assets(addAssets, `${path}.addAssets`),
      removeAssets: removeAssets?.map((id) => this.numberOf(assetNamed(id))).filter(isPresent),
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

  /** An id that this write brings comes before the name inside a URN. */
  private numberOf(name: EntryName): number | undefined {
    const own = this.workspace.numberOf(name);
    return own ?? (name.kind === "ASSET" ? this.urns.assets.get(name.id) : undefined);
  }

  private referred(name: EntryName): OpenEntry {
    const no = this.numberOf(name);
    return no === undefined ? this.workspace.create(name) : this.workspace.numbered(no);
  }

  private refer(name: EntryName, path: string): number {
    const entry = this.referred(name);
    this.patches.push({ entry, item: ROOT, path });
    return entry.no;
  }

  private referToAttribute(id: string, path: string): AttributeRef[] {
    const found = this.attributeByAlias(id) ?? this.urns.attributes.get(id) ?? this.attributeById(id);
    if (!found) {
      this.workspace.problems.push({
        path,
        message: "names no attribute; write it as <asset>#<name>, or use an alias",
      });
      return [];
    }
    for (const item of found.entry.itemsDownTo(found.no))
      this.patches.push({ entry: found.entry, item, path });
    return [`${found.entry.no}#${found.no}`];
  }

  private attributeByAlias(alias: string): { entry: OpenEntry; no: number } | undefined {
    const holder = this.workspace.history.holderOf("ATTRIBUTE", alias);
    return holder?.held.attribute === undefined
      ? this.attributeAliases.get(alias)
      : { entry: this.workspace.numbered(holder.entry.no), no: holder.held.attribute };
  }

  private attributeById(id: string): { entry: OpenEntry; no: number } | undefined {
    const parsed = parseNestedId(id);
    if (!parsed?.place.attribute || parsed.place.check) return undefined;
    const entry = this.referred(assetNamed(parsed.asset));
    return { entry, no: entry.attributeAt(parsed.place) ?? 0 };
  }

  private add(entry: OpenEntry, item: Item, path: string, input: object): void {
    const { dimensional, ...rest }: { dimensional?: Maybe<ValidDimensional> } = input;
    const fields = { ...rest, ...flattened(dimensional) };
    // The round trip drops absent fields, and leaves plain objects that compare equal to stored ones.
    this.patches.push({
      entry,
      item,
      path,
      fields: JSON.parse(JSON.stringify(fields)) as Record<string, Json>,
    });
  }
}

/** As two fields, each of which stays or is reset on its own. */
function flattened(dimensional: Maybe<ValidDimensional>): Fields {
  const { decayDays, weights } =
    dimensional === null ? { decayDays: null, weights: null } : (dimensional ?? {});
  return {
    decayDays,
    dimensionWeights:
      weights && Object.fromEntries(weights.map(({ dimension, weight }) => [dimension, weight])),
  };
}
