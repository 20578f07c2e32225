import type { z } from "zod";
import { fold } from "../../model/ids.js";
import type { AssetInput, AttributeInput, CheckInput } from "../../model/input/catalog.js";
import { clipped } from "../messages.js";
import type { AssetKind } from "../../model/vocabulary.js";
import type { Diagnostics } from "../format.js";
import { placeIn, type Locate, type Path } from "../places.js";
import { distinctIds } from "../values.js";
import { freshnessProperties, testProperties } from "./check-settings.js";
import { isEphemeral, parentIdsOf, type Column, type Node } from "./manifest.js";
import { assetSettings, columnSettings, metaOf, ownerNamed, settingsOf, testSettings } from "./meta.js";
import { isTest, relationName, type Project, type ProjectAsset, type ProjectCheck } from "./project.js";
import { columnNamed } from "./tests.js";

type Traits = Pick<CheckInput, "dimension" | "role">;

interface Attribute {
  name: string;
  dataType?: string;
  settings?: z.output<typeof columnSettings>;
  checks: CheckInput[];
}

/** The columns that the project documents, without the expressions that stand among them to carry a test. */
export function documentedColumns(node: Node): { name: string; column: Column; path: Path }[] {
  return Object.entries(node.columns ?? {}).flatMap(([key, column]) => {
    const written = column.name ?? key;
    const name = columnNamed(written) ?? (column.quote ? written : undefined);
    return name === undefined ? [] : [{ name, column, path: [...node.path, "columns", key] }];
  });
}

export function describeAsset(
  asset: ProjectAsset,
  checks: readonly ProjectCheck[],
  project: Project,
  diagnostics: Diagnostics,
): AssetInput {
  const { id, main, nodes } = asset;
  const settings = settingsOf(main, assetSettings, within(project, main.path), diagnostics);
  const attributes = attributesOf(asset, checks, project, diagnostics);
  const ownChecks: CheckInput[] = [];
  for (const check of checks) {
    const attribute = check.column === undefined ? undefined : attributeNamed(attributes, check.column);
    const inherited = { ...settings, ...attribute?.settings };
    (attribute?.checks ?? ownChecks).push(describeCheck(check, inherited, project, diagnostics));
  }

  const upstream = nodes.flatMap(parentIdsOf).flatMap((parent) => project.assets.get(parent) ?? []);
  return {
    id,
    toolId: main.id,
    name: main.label ?? relationName(main),
    kind: kindOf(main, project),
    aliases: nodes.map((node) => node.id).filter((alias) => alias !== id),
    owner: ownerNamed(metaOf(main).owner) ?? ownerNamed(main.owner),
    // dbt on Windows writes backslashes.
    filePath: main.original_file_path?.replaceAll("\\", "/"),
    criticality: settings?.criticality,
    target: settings?.target,
    staleAfterHours: settings?.staleAfterHours,
    upstream: distinctIds(upstream.filter((parent) => parent !== asset).map((parent) => parent.id)),
    attributes: [...attributes.values()].map(describeAttribute),
    checks: ownChecks,
  };
}

function within({ manifest }: Project, start: Path): Locate {
  return (path) => placeIn(manifest.file, [...start, ...path]);
}

function kindOf(node: Node, { catalog }: Project): AssetKind | undefined {
  if (node.kind === "exposure") return node.type === "dashboard" ? "DASHBOARD" : "REPORT";
  // A source may be another project's model, so it gets no kind unless the warehouse confirms one.
  if (node.kind === "source") return catalog?.relations.get(node.id)?.isView ? "VIEW" : undefined;
  if (isEphemeral(node)) return "MODEL";
  return node.config?.materialized?.endsWith("view") ? "VIEW" : "TABLE";
}

/** Names keep the project's spelling; types come from the warehouse, which often answers in capitals. */
function attributesOf(
  { nodes }: ProjectAsset,
  checks: readonly ProjectCheck[],
  project: Project,
  diagnostics: Diagnostics,
): Map<string, Attribute> {
  const attributes = new Map<string, Attribute>();
  for (const { name, column, path } of nodes.flatMap(documentedColumns)) {
    const attribute = attributeNamed(attributes, name);
    attribute.dataType ??= column.data_type;
    attribute.settings ??= settingsOf(column, columnSettings, within(project, path), diagnostics);
  }
  for (const { column } of checks) if (column !== undefined) attributeNamed(attributes, column);
  for (const { name, type } of nodes.flatMap(
    (node) => project.catalog?.relations.get(node.id)?.columns ?? [],
  )) {
    const attribute = attributeNamed(attributes, name);
    attribute.dataType = type ?? attribute.dataType;
  }
  return attributes;
}

function attributeNamed(attributes: Map<string, Attribute>, name: string): Attribute {
  const attribute = attributes.get(fold(name)) ?? { name, checks: [] };
  attributes.set(fold(name), attribute);
  return attribute;
}

function describeAttribute({ name, dataType, settings, checks }: Attribute): AttributeInput {
  return {
    name,
    dataType: dataType && clipped(dataType),
    weight: settings?.weight,
    critical: settings?.critical,
    checks,
  };
}

function describeCheck(
  check: ProjectCheck,
  inherited: Traits,
  project: Project,
  diagnostics: Diagnostics,
): CheckInput {
  const { node, key, fingerprint, aliases, type, alsoChecks } = check;
  if (!isTest(node)) {
    return {
      key,
      fingerprint,
      aliases,
      type,
      properties: type === "freshness" ? freshnessProperties(node) : undefined,
    };
  }
  const own = settingsOf(node, testSettings, within(project, node.path), diagnostics);
  // A unit test is about the model's code, so what the model says of its data does not reach it.
  const { dimension, role }: Traits = { ...(node.kind === "test" ? inherited : {}), ...own };
  return {
    key,
    fingerprint,
    aliases,
    name: clipped(node.name),
    type,
    dimension,
    role,
    weight: own?.weight,
    alsoChecks,
    properties: testProperties(node),
  };
}
