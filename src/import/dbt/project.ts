import { groupBy } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import { withinLimit } from "../check-keys.js";
import type { ImportOptions } from "../format.js";
import { qualify } from "../values.js";
import type { Catalog } from "./catalog.js";
import { isEphemeral, parentIdsOf, type Manifest, type Node } from "./manifest.js";
import { typeOfTest } from "./test-types.js";
import { keyCandidates, testedColumn, testedNode } from "./tests.js";

export interface ProjectAsset {
  id: string;
  database: string | undefined;
  /** The node that the asset's description and settings are taken from. */
  main: Node;
  /** Every node with this id: a table can be a seed and a source, or a source twice. */
  nodes: Node[];
}

export interface ProjectCheck {
  /** The test, or the model or source whose run or freshness is the check. */
  node: Node;
  asset: ProjectAsset;
  column: string | undefined;
  fingerprint: string;
  /** The plain key, which checks of one kind share. The server tells them apart. */
  key: string;
  /** The other keys that the check may be stored under, least specific first. */
  aliases: string[];
  type: string;
  alsoChecks: string[];
}

/** A manifest in Assay's terms. Its maps go by the id of a dbt node. */
export interface Project {
  manifest: Manifest;
  catalog: Catalog | undefined;
  source: string;
  /** The id of the pipeline that builds the project. */
  pipeline: string;
  assets: Map<string, ProjectAsset>;
  checks: Map<string, ProjectCheck>;
  /** Why a node is neither an asset nor a check. */
  leftOut: Map<string, string>;
}

export const BUILT_KINDS = new Set(["model", "seed", "snapshot"]);
const TEST_KINDS = new Set(["test", "unit_test"]);
const DISABLED = "it is disabled";

export function isTest(node: Node): boolean {
  return TEST_KINDS.has(node.kind);
}

export function resolveProject(
  manifest: Manifest,
  catalog: Catalog | undefined,
  options: ImportOptions,
): Project {
  const leftOut = new Map(
    manifest.disabledIds.filter((id) => !manifest.nodes.has(id)).map((id) => [id, DISABLED]),
  );
  const kept = [...manifest.nodes.values()].filter((node) => {
    const reason = reasonToLeaveOut(node, options);
    if (reason) leftOut.set(node.id, reason);
    return !reason;
  });

  const assets = resolveAssets(
    kept.filter((node) => !isTest(node)),
    options,
  );
  const checks = new Map<string, ProjectCheck>();
  for (const node of kept) {
    const asset = assets.get(node.id);
    const check = asset ? listedCheck(node, asset) : testCheck(node, manifest, assets);
    if (typeof check === "string") leftOut.set(node.id, check);
    else if (check) checks.set(node.id, check);
  }
  const { source = `dbt:${manifest.project}`, pipeline = `dbt.${manifest.project}` } = options;
  return { manifest, catalog, source, pipeline, assets, checks, leftOut };
}

function reasonToLeaveOut(node: Node, { excludePackages }: ImportOptions): string | undefined {
  if (node.config?.enabled === false) return DISABLED;
  if (isTest(node)) return undefined;
  if (!BUILT_KINDS.has(node.kind) && node.kind !== "source" && node.kind !== "exposure") {
    return `a node of type ${node.kind} holds no data`;
  }
  return excludePackages?.includes(node.package) ? `package ${node.package} is excluded` : undefined;
}

function resolveAssets(nodes: Node[], options: ImportOptions): Map<string, ProjectAsset> {
  const assets = new Map<string, ProjectAsset>();
  for (const namesakes of groupBy(nodes, (node) => fold(locationOf(node, options).id)).values()) {
    const main = namesakes.find(({ kind }) => kind !== "source") ?? namesakes[0];
    if (!main) continue;
    const asset = { ...locationOf(main, options), main, nodes: [...new Set([main, ...namesakes])] };
    for (const node of namesakes) assets.set(node.id, asset);
  }
  return assets;
}

export function hasRelation(node: Node): boolean {
  return node.kind !== "exposure" && !isEphemeral(node);
}

export function relationName(node: Node): string {
  return (node.kind === "source" ? node.identifier : node.alias) ?? node.name;
}

function locationOf(node: Node, { prefix, prefixMap }: ImportOptions): Pick<ProjectAsset, "id" | "database"> {
  if (!hasRelation(node)) return { id: node.id, database: undefined };
  const parts = [node.database, node.schema, relationName(node)];
  const written = qualify(
    parts.flatMap((part) => (part ? part.replace(/^["`](.+)["`]$/, "$1") : [])).join("."),
    prefix,
  );
  const id = prefixMap?.apply(written) ?? written;
  const database = node.database ?? undefined;
  return { id, database: database && id !== written ? id.split(".")[0] : database };
}

/** A model's run, or a source's freshness where the project sets a limit for it. */
function listedCheck(node: Node, asset: ProjectAsset): ProjectCheck | undefined {
  const limits = [node.freshness, node.config?.freshness];
  const watched = node.kind === "source" && limits.some((limit) => limit?.warn_after ?? limit?.error_after);
  if (!watched && (!BUILT_KINDS.has(node.kind) || isEphemeral(node))) return undefined;
  return nodeCheck(watched ? "freshness" : "model_run", node, asset);
}

export function nodeCheck(type: "freshness" | "model_run", node: Node, asset: ProjectAsset): ProjectCheck {
  const fingerprint = `${type}:${node.id}`;
  return {
    node,
    asset,
    column: undefined,
    type,
    alsoChecks: [],
    fingerprint,
    ...keysOf([type, fingerprint]),
  };
}

function keysOf([plain, ...others]: readonly [string, ...string[]]): Pick<ProjectCheck, "key" | "aliases"> {
  return { key: withinLimit(plain), aliases: others.map(withinLimit) };
}

/** The check that a test is, or the reason why it is none. */
function testCheck(test: Node, manifest: Manifest, assets: Project["assets"]): ProjectCheck | string {
  const tested = testedNode(test, manifest);
  if (!tested) return "the manifest does not say which model or source it tests";
  const asset = assets.get(tested.id);
  if (!asset) return "what it tests is left out";

  const column = testedColumn(test);
  const generic = test.test_metadata;
  const others = parentIdsOf(test)
    .flatMap((id) => assets.get(id) ?? [])
    .filter((other) => other !== asset);
  return {
    node: test,
    asset,
    column,
    type: test.kind === "unit_test" ? "unit_test" : generic ? typeOfTest(generic.name) : "singular",
    alsoChecks: [...new Set(others)].map(({ id }) => id),
    fingerprint: test.id,
    ...keysOf(
      keyCandidates({
        name: test.name,
        genericName: generic?.name,
        namespace: generic?.namespace,
        target: tested.source_name ? `${tested.source_name}_${tested.name}` : tested.name,
        uniqueId: test.id,
      }),
    ),
  };
}
