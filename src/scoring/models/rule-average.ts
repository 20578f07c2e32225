import { checksBeneath } from "../../model/catalog/layout.js";
import { isOfType } from "../../model/check-types.js";
import { type Asset, type Check, type Group, isInForce } from "../../model/subjects.js";
import { scoreCheck } from "../check-score.js";
import {
  type CheckFilter,
  type MemberPlanner,
  type Pending,
  type Plan,
  type ScoringModel,
  readAll,
} from "../plan.js";
import { didNotRun, scoreResult } from "../result-score.js";
import { outcomeAsJudged, type ResultScorer, type AssetSnapshot } from "../asset-snapshot.js";
import { mean, type Step } from "../step.js";
import { type AssetRules, planMeanOfMembers, planWithinAsset } from "./shared.js";

/** RULE_AVERAGE, after Microsoft Purview: plain means, in which every check of an asset has the same say. */
export const ruleAverage: ScoringModel = {
  roles: ["SCORED", "MONITORED"],
  scorersFor,
  own: (plan, path) => planWithinAsset(plan, path, rulesFor),
  collection: (plan, collection, member) =>
    collection.subjectKind === "DOMAIN"
      ? planBranch(plan, collection, member, new Set()).step
      : planMeanOfMembers(plan, collection, member),
};

function rulesFor(snapshot: AssetSnapshot, counts: CheckFilter): AssetRules {
  const scorerOf = scorersFor(snapshot);
  const stepOf = (check: Check): Step => scoreCheck(snapshot, check, scorerOf(check));
  return {
    check: stepOf,
    attribute: (attribute) => mean(attribute, checksBeneath(attribute).filter(counts).map(stepOf)),
    asset: () => mean(snapshot.layout.asset, snapshot.layout.checks.filter(counts).map(stepOf)),
  };
}

function scorersFor(snapshot: AssetSnapshot): (check: Check) => ResultScorer {
  // Taken from all checks, so that a score by dimension judges the same rows.
  const forbiddingNulls = new Set(
    snapshot.layout.checks
      .filter((check) => isInForce(check) && isOfType(check, "not_null"))
      .map((check) => check.attribute),
  );
  const countsEmpty = ({ attribute, skipsNulls }: Check): boolean =>
    attribute ? forbiddingNulls.has(attribute) : !skipsNulls;
  return (check) =>
    isOfType(check, "freshness") ? passOrNothing(snapshot) : byRows(snapshot, countsEmpty(check));
}

function byRows({ settings }: AssetSnapshot, empty: boolean): ResultScorer {
  const judging = { empty, ignored: settings.countIgnoredRows };
  return (result) => scoreResult(result, judging, settings);
}

function passOrNothing({ contents }: AssetSnapshot): ResultScorer {
  return (result) => {
    const outcome = didNotRun(result) ? null : outcomeAsJudged(contents, result);
    return outcome === null ? null : outcome === "PASS" ? 100 : 0;
  };
}

/** A domain or data product, with every asset beneath it. */
interface Branch {
  step: Pending<Step>;
  assets: Asset[];
}

/** The mean of a group's data products, its subdomains and those of its own assets that are in none of them. */
function planBranch(plan: Plan, group: Group, member: MemberPlanner, visited: Set<number>): Branch {
  visited.add(group.no);
  const children = plan.catalog
    .childrenOf(group)
    .filter(({ no }) => !visited.has(no))
    .map((child) => planBranch(plan, child, member, visited));
  const beneath = new Set(children.flatMap(({ assets }) => assets));
  const own = plan.catalog.ownAssetsOf(group).filter((asset) => !beneath.has(asset));
  const inputs = [...children.map(({ step }) => step), ...own.map((asset) => member({ asset }))];
  return { step: () => mean(group, readAll(inputs)), assets: [...beneath, ...own] };
}
