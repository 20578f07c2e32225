import { groupBy } from "../../model/collections.js";
import {
  ScoreAssetsDocument,
  ScoreAttributesDocument,
  ScoreChecksDocument,
  type ScoredAttributesFragment,
  ScoreGroupsDocument,
  ScoreKeysDocument,
  ScorePipelinesDocument,
  ScoreTermAttributesDocument,
} from "../generated/operations.js";
import { arrange, type HeldAsset, type NestedGroup } from "./arrange.js";
import type { Reader } from "./reader.js";
import { allPages } from "./pages.js";
import { assetsOf, cutTo, nodeOf, type ScoreNode } from "./tree.js";

/** A subject with `depth` levels beneath it. The tree of a group ends at attributes, that of an asset at checks. */
export async function fetchTree(reader: Reader, subject: ScoreNode, depth: number): Promise<ScoreNode> {
  return depth === 0 ? subject : cutTo(depth, await expand(reader, subject, depth));
}

async function expand(reader: Reader, subject: ScoreNode, depth: number): Promise<ScoreNode> {
  switch (subject.kind) {
    case "CHECK":
    case "PIPELINE":
      return subject;
    case "ATTRIBUTE": {
      const { attribute } = await reader.read(ScoreKeysDocument, { attribute: subject.id });
      if (!attribute) return subject;
      const children = attribute.keys.map((key) => nodeOf(key));
      return withChecks(reader, attribute.asset.id, { ...subject, children });
    }
    case "ASSET":
      return withChecks(reader, subject.id, { ...subject, children: await attributesOf(reader, subject.id) });
    case "ORGANIZATION":
    case "DOMAIN": {
      const { children } = arrange(
        subject,
        await nestedGroups(reader),
        await assetsIn(reader, subject, depth),
      );
      return {
        ...subject,
        children: children.concat(subject.kind === "DOMAIN" ? [] : await pipelines(reader)),
      };
    }
    default: {
      const assets = (await assetsIn(reader, subject, depth)).map(({ node }) => node);
      const attributes = subject.kind === "TERM" ? await attributesOfTerm(reader, subject.id) : [];
      return { ...subject, children: [...assets, ...attributes] };
    }
  }
}

async function nestedGroups(reader: Reader): Promise<NestedGroup[]> {
  const ofKind = async (kind: "DOMAIN" | "DATA_PRODUCT"): Promise<NestedGroup[]> => {
    const groups = await allPages(
      async (after) => (await reader.read(ScoreGroupsDocument, { kind, after })).groups,
    );
    return groups.map((group) => ({
      node: nodeOf(group),
      domain: "parent" in group ? group.parent?.id : undefined,
    }));
  };
  return [...(await ofKind("DOMAIN")), ...(await ofKind("DATA_PRODUCT"))];
}

async function pipelines(reader: Reader): Promise<ScoreNode[]> {
  const all = await allPages(
    async (after) => (await reader.read(ScorePipelinesDocument, { after })).pipelines,
  );
  return all.map((pipeline) => nodeOf(pipeline));
}

async function assetsIn(reader: Reader, subject: ScoreNode, depth: number): Promise<HeldAsset[]> {
  const variables = {
    filter: assetsOf(subject),
    withAttributes: depth > 1,
  };
  const assets = await allPages(
    async (after) => (await reader.read(ScoreAssetsDocument, { ...variables, after })).assets,
  );
  const held: HeldAsset[] = [];
  for (const asset of assets) {
    const attributes = asset.attributes ? await attributesOf(reader, asset.id, asset.attributes) : [];
    held.push({
      node: nodeOf(asset, attributes),
      groups: asset.groups.map((group) => ({ kind: group.subjectKind, id: group.id })),
    });
  }
  return held;
}

async function attributesOf(
  reader: Reader,
  asset: string,
  firstPage?: ScoredAttributesFragment,
): Promise<ScoreNode[]> {
  const attributes = await allPages(
    async (after) => (await reader.read(ScoreAttributesDocument, { asset, after })).asset?.attributes,
    firstPage,
  );
  return attributes.map(attributeNode);
}

export async function attributesOfTerm(reader: Reader, term: string): Promise<ScoreNode[]> {
  const attributes = await allPages(async (after) => {
    const { group } = await reader.read(ScoreTermAttributesDocument, { term, after });
    return group?.__typename === "Term" ? group.attributes : null;
  });
  return attributes.map(attributeNode);
}

function attributeNode(attribute: ScoredAttributesFragment["nodes"][number]): ScoreNode {
  const keys = attribute.keys.map((key) => nodeOf(key));
  return nodeOf(attribute, keys);
}

/** Hangs each check of an asset on its place in `tree`, which is that asset or a part of it. */
async function withChecks(reader: Reader, asset: string, tree: ScoreNode): Promise<ScoreNode> {
  const checks = await allPages(
    async (after) => (await reader.read(ScoreChecksDocument, { asset, after })).asset?.checks,
  );
  const byAttribute = groupBy(checks, ({ attribute }) => attribute?.id);
  const attach = (node: ScoreNode): ScoreNode => {
    const own = byAttribute.get(node.kind === "ASSET" ? undefined : node.id) ?? [];
    return { ...node, children: [...node.children.map(attach), ...own.map((check) => nodeOf(check))] };
  };
  return attach(tree);
}
