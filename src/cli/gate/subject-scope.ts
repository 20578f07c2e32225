import { InputError } from "../../model/errors.js";
import type { Outcome } from "../../model/vocabulary.js";
import { gapsOf, summarize } from "../gaps/fetch-gaps.js";
import {
  GateAssetChecksDocument,
  GateAssetsDocument,
  GateCheckDocument,
  type GatedChecksFragment,
  ScoreKeysDocument,
} from "../generated/operations.js";
import { attributesOfGroup } from "../score/fetch-tree.js";
import { mutedFailures } from "../score/muted.js";
import { allPages } from "../score/pages.js";
import { type PinnedOptions, type ScoreClient, scoreClientOf } from "../score/score-client.js";
import { assetsOf, kindInWords, type ScoreNode } from "../score/tree.js";
import { type Scope, scoresOf } from "./judge.js";

type Checks = GatedChecksFragment["nodes"];

/** A subject's score, its assets, and the latest result of each check beneath it. */
export function subjectScope(subject: ScoreNode, pinned: PinnedOptions): Scope {
  return async (client, { each, failOn }) => {
    const scoreClient = scoreClientOf(client, pinned);
    const checks = failOn.length > 0 ? await checksBeneath(scoreClient, subject, failOn) : [];
    return {
      ...pinned,
      whole: subject,
      muted: await mutedFailures(scoreClient, subject),
      isPipeline: subject.kind === "PIPELINE",
      gaps: await summarize(scoreClient, await gapsOf(scoreClient, subject), subject),
      scored: `the ${kindInWords(subject.kind)}${subject.kind === "ORGANIZATION" ? "" : ` ${subject.id}`} as of ${pinned.asOf}`,
      assets: each ? await scoresOf(scoreClient, assetsOf(subject)) : [],
      gatedOutcomes: checks.map((check) => ({ check, outcome: check.latestResult?.outcome ?? null })),
      idle: [],
    };
  };
}

async function checksBeneath(
  scoreClient: ScoreClient,
  subject: ScoreNode,
  outcomes: Outcome[],
): Promise<Checks> {
  const { kind, id } = subject;
  if (kind === "PIPELINE")
    throw InputError.at("--fail-on", "judges checks, and a pipeline has none; use --fail-under");
  if (kind === "ATTRIBUTE") return checksOfAttribute(scoreClient, id, outcomes);
  if (kind === "CHECK") {
    const { check } = await scoreClient.read(GateCheckDocument, { id });
    return check ? [check] : [];
  }
  const filter = assetsOf(subject);
  const assets = await allPages(
    async (after) => (await scoreClient.read(GateAssetsDocument, { filter, outcomes, after })).assets,
  );
  const found: Checks[] = [];
  for (const asset of assets) found.push(await checksOfAsset(scoreClient, asset.id, outcomes, asset.checks));
  for (const attribute of await attributesOfGroup(scoreClient, subject)) {
    found.push(await checksOfAttribute(scoreClient, attribute.id, outcomes));
  }
  return found.flat();
}

function checksOfAsset(
  scoreClient: ScoreClient,
  asset: string,
  outcomes: Outcome[],
  firstPage?: GatedChecksFragment,
): Promise<Checks> {
  return allPages(
    async (after) =>
      (await scoreClient.read(GateAssetChecksDocument, { asset, outcomes, after })).asset?.checks,
    firstPage,
  );
}

async function checksOfAttribute(scoreClient: ScoreClient, id: string, outcomes: Outcome[]): Promise<Checks> {
  const { attribute } = await scoreClient.read(ScoreKeysDocument, { attribute: id });
  if (!attribute) return [];
  const places = new Set([id, ...attribute.keys.map((key) => key.id)]);
  const checks = await checksOfAsset(scoreClient, attribute.asset.id, outcomes);
  return checks.filter((check) => check.attribute && places.has(check.attribute.id));
}
