import { groupBy } from "../../model/collections.js";
import type { Client } from "../client.js";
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
import { allPages } from "./pages.js";
import { cutTo, nodeOf, type ScoreNode } from "./tree.js";

/** A subject with `depth` levels beneath it. The tree of a group ends at attributes, that of an asset at checks. */
export async function fetchTree(client: Client, subject: ScoreNode, depth: number): Promise<ScoreNode> {
  return depth === 0 ? subject : cutTo(depth, await expand(client, subject, depth));
}

async function expand(client: Client, subject: ScoreNode, depth: number): Promise<ScoreNode> {
  switch (subject.kind) {
    case "CHECK":
    case "PIPELINE":
      return subject;
    case "ATTRIBUTE": {
      const { attribute } = await client.request(ScoreKeysDocument, { attribute: subject.id });
      if (!attribute) return subject;
      const children = attribute.keys.map((key) => nodeOf(key));
      return withChecks(client, attribute.asset.id, { ...subject, children });
    }
    case "ASSET":
      return withChecks(client, subject.id, { ...subject, children: await attributesOf(client, subject.id) });
    case "ORGANIZATION":
    case "DOMAIN": {
      const { children } = arrange(
        subject,
        await nestedGroups(client),
        await assetsIn(client, subject, depth),
      );
      return {
        ...subject,
        children: children.concat(subject.kind === "DOMAIN" ? [] : await pipelines(client)),
      };
    }
    default: {
      const assets = (await assetsIn(client, subject, depth)).map(({ node }) => node);
      const attributes = subject.kind === "TERM" ? await attributesOfTerm(client, subject.id) : [];
      return { ...subject, children: [...assets, ...attributes] };
    }
  }
}

async function nestedGroups(client: Client): Promise<NestedGroup[]> {
  const ofKind = async (kind: "DOMAIN" | "DATA_PRODUCT"): Promise<NestedGroup[]> => {
    const groups = await allPages(
      async (after) => (await client.request(ScoreGroupsDocument, { kind, after })).groups,
    );
    return groups.map((group) => ({
      node: nodeOf(group),
      domain: "parent" in group ? group.parent?.id : undefined,
    }));
  };
  return [...(await ofKind("DOMAIN")), ...(await ofKind("DATA_PRODUCT"))];
}

async function pipelines(client: Client): Promise<ScoreNode[]> {
  const all = await allPages(
    async (after) => (await client.request(ScorePipelinesDocument, { after })).pipelines,
  );
  return all.map((pipeline) => nodeOf(pipeline));
}

async function assetsIn(client: Client, { kind, id }: ScoreNode, depth: number): Promise<HeldAsset[]> {
  const variables = {
    filter: kind === "ORGANIZATION" ? null : { inGroups: [{ kind, id }] },
    withAttributes: depth > 1,
  };
  const assets = await allPages(
    async (after) => (await client.request(ScoreAssetsDocument, { ...variables, after })).assets,
  );
  const held: HeldAsset[] = [];
  for (const asset of assets) {
    const attributes = asset.attributes ? await attributesOf(client, asset.id, asset.attributes) : [];
    held.push({
      node: nodeOf(asset, attributes),
      groups: asset.groups.map((group) => ({ kind: group.subjectKind, id: group.id })),
    });
  }
  return held;
}

async function attributesOf(
  client: Client,
  asset: string,
  firstPage?: ScoredAttributesFragment,
): Promise<ScoreNode[]> {
  const attributes = await allPages(
    async (after) => (await client.request(ScoreAttributesDocument, { asset, after })).asset?.attributes,
    firstPage,
  );
  return attributes.map(attributeNode);
}

async function attributesOfTerm(client: Client, term: string): Promise<ScoreNode[]> {
  const attributes = await allPages(async (after) => {
    const { group } = await client.request(ScoreTermAttributesDocument, { term, after });
    return group?.__typename === "Term" ? group.attributes : null;
  });
  return attributes.map(attributeNode);
}

function attributeNode(attribute: ScoredAttributesFragment["nodes"][number]): ScoreNode {
  const keys = attribute.keys.map((key) => nodeOf(key));
  return nodeOf(attribute, keys);
}

/** Hangs each check of an asset on its place in `tree`, which is that asset or a part of it. */
async function withChecks(client: Client, asset: string, tree: ScoreNode): Promise<ScoreNode> {
  const checks = await allPages(
    async (after) => (await client.request(ScoreChecksDocument, { asset, after })).asset?.checks,
  );
  const byAttribute = groupBy(checks, ({ attribute }) => attribute?.id);
  const attach = (node: ScoreNode): ScoreNode => {
    const own = byAttribute.get(node.kind === "ASSET" ? undefined : node.id) ?? [];
    return { ...node, children: [...node.children.map(attach), ...own.map((check) => nodeOf(check))] };
  };
  return attach(tree);
}
