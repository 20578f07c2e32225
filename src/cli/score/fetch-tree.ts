import { groupBy } from "../../model/collections.js";
import {
  ScoreAssetsDocument,
  ScoreAttributesDocument,
  ScoreChecksDocument,
  type ScoredAttributesFragment,
  ScoreGroupAttributesDocument,
  ScoreGroupsDocument,
  ScoreKeysDocument,
  ScorePipelinesDocument,
} from "../generated/operations.js";
import { arrange, type HeldAsset, type NestedGroup } from "./arrange.js";
import type { ScoreClient } from "./score-client.js";
import { allPages } from "./pages.js";
import { assetsOf, cutTo, nodeOf, type ScoreNode } from "./tree.js";

/** A subject with `depth` levels beneath it. The tree of a group ends at attributes, that of an asset at checks. */
export async function fetchTree(
  scoreClient: ScoreClient,
  subject: ScoreNode,
  depth: number,
): Promise<ScoreNode> {
  return depth === 0 ? subject : cutTo(depth, await expand(scoreClient, subject, depth));
}

async function expand(scoreClient: ScoreClient, subject: ScoreNode, depth: number): Promise<ScoreNode> {
  switch (subject.kind) {
    case "CHECK":
    case "PIPELINE":
      return subject;
    case "ATTRIBUTE": {
      const { attribute } = await scoreClient.read(ScoreKeysDocument, { attribute: subject.id });
      if (!attribute) return subject;
      // An attribute's own `keys` are today's.
      const columns = await attributesOf(scoreClient, attribute.asset.id);
      const children = columns.find(({ id }) => id === subject.id)?.children ?? [];
      return withChecks(scoreClient, attribute.asset.id, { ...subject, children });
    }
    case "ASSET":
      return withChecks(scoreClient, subject.id, {
        ...subject,
        children: await attributesOf(scoreClient, subject.id),
      });
    case "ORGANIZATION":
    case "DOMAIN": {
      const { children } = arrange(
        subject,
        await nestedGroups(scoreClient),
        await assetsIn(scoreClient, subject, depth),
      );
      return {
        ...subject,
        children: children.concat(subject.kind === "DOMAIN" ? [] : await pipelines(scoreClient)),
      };
    }
    default: {
      const assets = (await assetsIn(scoreClient, subject, depth)).map(({ node }) => node);
      const attributes = await attributesOfGroup(scoreClient, subject);
      return { ...subject, children: [...assets, ...attributes] };
    }
  }
}

async function nestedGroups(scoreClient: ScoreClient): Promise<NestedGroup[]> {
  const ofKind = async (kind: "DOMAIN" | "DATA_PRODUCT"): Promise<NestedGroup[]> => {
    const groups = await allPages(
      async (after) => (await scoreClient.read(ScoreGroupsDocument, { kind, after })).groups,
    );
    return groups.map((group) => ({
      node: nodeOf(group),
      domains: group.parentsAt.map(({ id }) => id),
    }));
  };
  return [...(await ofKind("DOMAIN")), ...(await ofKind("DATA_PRODUCT"))];
}

async function pipelines(scoreClient: ScoreClient): Promise<ScoreNode[]> {
  const all = await allPages(
    async (after) => (await scoreClient.read(ScorePipelinesDocument, { after })).pipelines,
  );
  return all.map((pipeline) => nodeOf(pipeline));
}

async function assetsIn(scoreClient: ScoreClient, subject: ScoreNode, depth: number): Promise<HeldAsset[]> {
  const variables = {
    filter: assetsOf(subject),
    withAttributes: depth > 1,
  };
  const assets = await allPages(
    async (after) => (await scoreClient.read(ScoreAssetsDocument, { ...variables, after })).assets,
  );
  const held: HeldAsset[] = [];
  for (const asset of assets) {
    const attributes = asset.attributes ? await attributesOf(scoreClient, asset.id, asset.attributes) : [];
    held.push({
      node: nodeOf(asset, attributes),
      groups: asset.groups.map((group) => ({ kind: group.subjectKind, id: group.id })),
    });
  }
  return held;
}

async function attributesOf(
  scoreClient: ScoreClient,
  asset: string,
  firstPage?: ScoredAttributesFragment,
): Promise<ScoreNode[]> {
  const attributes = await allPages(
    async (after) => (await scoreClient.read(ScoreAttributesDocument, { asset, after })).asset?.attributes,
    firstPage,
  );
  return attributes.map(attributeNode);
}

export async function attributesOfGroup(
  scoreClient: ScoreClient,
  { kind, id }: ScoreNode,
): Promise<ScoreNode[]> {
  if (kind !== "TERM" && kind !== "TAG") return [];
  const attributes = await allPages(
    async (after) =>
      (await scoreClient.read(ScoreGroupAttributesDocument, { kind, id, after })).group?.attributesAt,
  );
  return attributes.map(attributeNode);
}

function attributeNode(attribute: ScoredAttributesFragment["nodes"][number]): ScoreNode {
  const keys = attribute.keys.map((key) => nodeOf(key));
  return nodeOf(attribute, keys);
}

/** Adds each check of an asset to its place in `tree`, which is that asset or a part of it. */
async function withChecks(scoreClient: ScoreClient, asset: string, tree: ScoreNode): Promise<ScoreNode> {
  const checks = await allPages(
    async (after) => (await scoreClient.read(ScoreChecksDocument, { asset, after })).asset?.checks,
  );
  const byAttribute = groupBy(checks, ({ attribute }) => attribute?.id);
  const attach = (node: ScoreNode): ScoreNode => {
    const own = byAttribute.get(node.kind === "ASSET" ? undefined : node.id) ?? [];
    return { ...node, children: [...node.children.map(attach), ...own.map((check) => nodeOf(check))] };
  };
  return attach(tree);
}
