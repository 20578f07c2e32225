import { SETTINGS_ID } from "../../model/catalog/entry.js";
import { distinct, isPresent } from "../../model/collections.js";
import { parseNestedId } from "../../model/ids.js";
import type { ValidCatalog } from "../../model/input/catalog.js";
import type { EntryName } from "./workspace.js";

export const SETTINGS: EntryName = { kind: "SETTINGS", id: SETTINGS_ID };
export const assetNamed = (id: string): EntryName => ({ kind: "ASSET", id });
export const pipelineNamed = (id: string): EntryName => ({ kind: "PIPELINE", id });
export const definitionNamed = (id: string): EntryName => ({ kind: "DEFINITION", id });
export const alertRuleNamed = (id: string): EntryName => ({ kind: "ALERT_RULE", id });

export function attributesIn({ groups }: ValidCatalog): string[] {
  return (groups ?? []).flatMap((group) => group.attributes ?? []);
}

/** Every entry that a catalog describes or refers to. */
export function namedIn(catalog: ValidCatalog): EntryName[] {
  const { settings, groups, pipelines, definitions, alertRules } = catalog;
  return [
    ...assetsIn(catalog).map(assetNamed),
    ...(groups ?? []).flatMap((group): EntryName[] =>
      group.parent ? [group, { kind: "DOMAIN", id: group.parent }] : [group],
    ),
    ...(pipelines ?? []).map(({ id }) => pipelineNamed(id)),
    ...(definitions ?? []).map(({ subjectKind }) => definitionNamed(subjectKind)),
    ...(alertRules ?? []).map(({ id }) => alertRuleNamed(id)),
    ...(settings ? [SETTINGS] : []),
  ];
}

function assetsIn(catalog: ValidCatalog): string[] {
  const ids = [
    ...(catalog.assets ?? []).flatMap((asset) => {
      const attributes = asset.attributes ?? [];
      const holders = [asset, ...attributes, ...attributes.flatMap(({ keys }) => keys ?? [])];
      return [
        asset.id,
        asset.upstream,
        ...holders.flatMap(({ checks }) => checks ?? []).map((check) => check.alsoChecks),
      ];
    }),
    ...(catalog.groups ?? []).flatMap((group) => [group.assets, group.addAssets, group.removeAssets]),
    ...(catalog.pipelines ?? []).flatMap((pipeline) => [pipeline.inputs, pipeline.outputs]),
    ...attributesIn(catalog).map((id) => parseNestedId(id)?.asset),
  ];
  return distinct(ids.flat().filter(isPresent));
}
