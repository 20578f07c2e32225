import { InputError } from "../../model/errors.js";
import type { Outcome } from "../../model/vocabulary.js";
import {
  GateAssetChecksDocument,
  GateAssetsDocument,
  GateCheckDocument,
  type GatedChecksFragment,
  ScoreKeysDocument,
} from "../generated/operations.js";
import { attributesOfTerm } from "../score/fetch-tree.js";
import { allPages } from "../score/pages.js";
import { type Lens, type Reader, readerOf } from "../score/reader.js";
import { assetsOf, type ScoreNode } from "../score/tree.js";
import { type Scope, scoresOf } from "./judge.js";

type Checks = GatedChecksFragment["nodes"];

/** A subject's score, its assets, and the latest result of each check beneath it. */
export function subjectScope(subject: ScoreNode, lens: Lens): Scope {
  return async (client, { each, failOn }) => {
    const reader = readerOf(client, lens);
    const checks = failOn.length > 0 ? await checksBeneath(reader, subject, failOn) : [];
    return {
      model: lens.model,
      whole: subject,
      assets: each ? await scoresOf(reader, assetsOf(subject)) : [],
      findings: checks.map((check) => ({ check, outcome: check.latestResult?.outcome ?? null })),
      idle: [],
    };
  };
}

async function checksBeneath(reader: Reader, subject: ScoreNode, outcomes: Outcome[]): Promise<Checks> {
  const { kind, id } = subject;
  if (kind === "PIPELINE")
    throw InputError.at("--fail-on", "judges checks, and a pipeline has none; use --fail-under");
  if (kind === "ATTRIBUTE") return checksOfAttribute(reader, id, outcomes);
  if (kind === "CHECK") {
    const { check } = await reader.read(GateCheckDocument, { id });
    return check ? [check] : [];
  }
  const filter = assetsOf(subject);
  const assets = await allPages(
    async (after) => (await reader.read(GateAssetsDocument, { filter, outcomes, after })).assets,
  );
  const found: Checks[] = [];
  for (const asset of assets) found.push(await checksOfAsset(reader, asset.id, outcomes, asset.checks));
  for (const attribute of kind === "TERM" ? await attributesOfTerm(reader, id) : []) {
    found.push(await checksOfAttribute(reader, attribute.id, outcomes));
  }
  return found.flat();
}

function checksOfAsset(
  reader: Reader,
  asset: string,
  outcomes: Outcome[],
  firstPage?: GatedChecksFragment,
): Promise<Checks> {
  return allPages(
    async (after) => (await reader.read(GateAssetChecksDocument, { asset, outcomes, after })).asset?.checks,
    firstPage,
  );
}

async function checksOfAttribute(reader: Reader, id: string, outcomes: Outcome[]): Promise<Checks> {
  const { attribute } = await reader.read(ScoreKeysDocument, { attribute: id });
  if (!attribute) return [];
  const places = new Set([id, ...attribute.keys.map((key) => key.id)]);
  const checks = await checksOfAsset(reader, attribute.asset.id, outcomes);
  return checks.filter((check) => check.attribute && places.has(check.attribute.id));
}
