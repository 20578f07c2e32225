import { checksBeneath } from "../../model/catalog/layout.js";
import { isOfType } from "../../model/check-types.js";
import type { Asset, Check, Group } from "../../model/subjects.js";
import { scoreCheck } from "../check-score.js";
import {
  type CheckFilter,
  type MemberPlanner,
  type Pending,
  type Plan,
  type ScoringModel,
  settle,
} from "../plan.js";
import { didNotRun, scoreResult } from "../result-score.js";
import { outcomeAsJudged, type ResultScorer, type Sheet } from "../sheet.js";
import { mean, type Step } from "../step.js";
import { type AssetRules, planMeanOfMembers, planWithinAsset } from "./shared.js";

/** RULE_AVERAGE, after Microsoft Purview: plain means, in which every check of an asset has the same say. */
export const ruleAverage: ScoringModel = {
  roles: ["SCORED", "MONITORED"],
  scorersFor,
  own: (plan, spot) => planWithinAsset(plan, spot, rulesFor),
  collection: (plan, collection, member) =>
    collection.subjectKind === "DOMAIN"
      ? planBranch(plan, collection, member, new Set()).step
      : planMeanOfMembers(plan, collection, member),
};

function rulesFor(sheet: Sheet, counts: CheckFilter): AssetRules {
  const scorerOf = scorersFor(sheet);
  const stepOf = (check: Check): Step => scoreCheck(sheet, check, scorerOf(check));
  return {
    check: stepOf,
    attribute: (attribute) => mean(attribute, checksBeneath(attribute).filter(counts).map(stepOf)),
    asset: () => mean(sheet.layout.asset, sheet.layout.checks.filter(counts).map(stepOf)),
  };
}

function scorersFor(sheet: Sheet): (check: Check) => ResultScorer {
  // Taken from all checks, so that a score by dimension judges the same rows.
  const forbiddingNulls = new Set(
    sheet.layout.checks
      .filter((check) => check.state === "ACTIVE" && isOfType(check, "not_null"))
      .map((check) => check.attribute),
  );
  const countsEmpty = ({ attribute, skipsNulls }: Check): boolean =>
    attribute ? forbiddingNulls.has(attribute) : !skipsNulls;
  return (check) => (isOfType(check, "freshness") ? passOrNothing(sheet) : byRows(sheet, countsEmpty(check)));
}

function byRows({ settings }: Sheet, empty: boolean): ResultScorer {
  const judging = { empty, ignored: settings.countIgnoredRows };
  return (result) => scoreResult(result, judging, settings);
}

function passOrNothing({ contents }: Sheet): ResultScorer {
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
  const children = plan.estate
    .childrenOf(group)
    .filter(({ no }) => !visited.has(no))
    .map((child) => planBranch(plan, child, member, visited));
  const beneath = new Set(children.flatMap(({ assets }) => assets));
  const own = plan.estate.ownAssetsOf(group).filter((asset) => !beneath.has(asset));
  const inputs = [...children.map(({ step }) => step), ...own.map((asset) => member({ asset }))];
  return { step: () => mean(group, settle(inputs)), assets: [...beneath, ...own] };
}
