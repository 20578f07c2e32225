import { append } from "../../model/collections.js";
import { ORGANIZATION_ID } from "../../model/vocabulary.js";
import type { ScoreNode } from "./tree.js";

type Named = Pick<ScoreNode, "kind" | "id">;

/** A domain or data product, and the ids of the domains directly above it. */
export interface NestedGroup {
  node: ScoreNode;
  domains: string[];
}

/** An asset with the groups that hold it, and the domains above those. */
export interface HeldAsset {
  node: ScoreNode;
  groups: Named[];
}

const TOP = keyOf({ kind: "ORGANIZATION", id: ORGANIZATION_ID });

/** Nests groups under `root`. An asset goes under each innermost group that holds it, or at the top if none does. */
export function arrange(root: ScoreNode, groups: NestedGroup[], assets: HeldAsset[]): ScoreNode {
  const children = new Map<string, ScoreNode[]>();
  const parents = new Map<string, string[]>();
  for (const { node, domains } of groups) {
    const above = domains.length === 0 ? [TOP] : domains.map((id) => keyOf({ kind: "DOMAIN", id }));
    parents.set(keyOf(node), above);
    for (const parent of above) append(children, parent, node);
  }
  for (const asset of assets) {
    const holders = [TOP, ...asset.groups.map(keyOf).filter((key) => parents.has(key))];
    const outer = new Set(holders.flatMap((key) => parents.get(key) ?? []));
    for (const key of holders) if (!outer.has(key)) append(children, key, asset.node);
  }
  const fill = (node: ScoreNode): ScoreNode =>
    node.kind === "ASSET" ? node : { ...node, children: (children.get(keyOf(node)) ?? []).map(fill) };
  return fill(root);
}

function keyOf({ kind, id }: Named): string {
  return `${kind} ${id}`;
}
