import { subjectIn } from "../../model/catalog/layout.js";
import type { Attribute, Check, Collection, Spot } from "../../model/subjects.js";
import {
  type CheckFilter,
  countsIn,
  keyOf,
  type MemberPlanner,
  type Pending,
  type Plan,
  settle,
} from "../plan.js";
import type { Sheet } from "../sheet.js";
import { mean, type Step, unscored } from "../step.js";

/** How a model scores each level of one asset. */
export interface AssetRules {
  check(check: Check): Step;
  attribute(attribute: Attribute): Step;
  asset(): Step;
}

export function planWithinAsset(
  plan: Plan,
  spot: Spot,
  rulesFor: (sheet: Sheet, counts: CheckFilter) => AssetRules,
): Pending<Step> {
  return plan.step({
    asset: spot.asset,
    key: keyOf(spot),
    from: (sheet) => {
      const subject = subjectIn(sheet.layout, spot);
      if (!subject) return unscored("", "NO_CHECKS");
      const counts = countsIn(plan);
      const rules = rulesFor(sheet, counts);
      if (subject.subjectKind === "ASSET") return rules.asset();
      if (subject.subjectKind === "ATTRIBUTE") return rules.attribute(subject);
      return counts(subject) ? rules.check(subject) : unscored(subject, "NOT_SCORABLE");
    },
  });
}

export function planMeanOfMembers(plan: Plan, collection: Collection, member: MemberPlanner): Pending<Step> {
  const members = plan.estate.membersOf(collection).map(member);
  return () => mean(collection, settle(members));
}
