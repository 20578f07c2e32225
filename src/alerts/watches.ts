import type { AlertRule } from "../model/catalog/alert-rule.js";
import type { Estate } from "../model/catalog/estate.js";
import { isInAsset, type Spot, spotOf, type Subject } from "../model/subjects.js";
import type { View } from "../rollup/view.js";

/** One rule on one subject. */
export interface Watch {
  rule: AlertRule;
  subject: Subject;
}

/** None while the rule's subject is unknown or removed. */
export async function watchesOf(rule: AlertRule, { subjects, estate }: View): Promise<Watch[]> {
  const named = await subjects.find(rule.subject);
  if (!named || ("removed" in named && named.removed)) return [];
  return watchedIn(named, rule, estate).map((subject) => ({ rule, subject }));
}

function watchedIn(named: Subject, { condition, eachAsset }: AlertRule, estate: Estate): Subject[] {
  if (named.subjectKind === "PIPELINE" || isInAsset(named)) return [named];
  if (condition === "PIPELINE_SIGNAL") return estate.pipelines();
  return eachAsset ? estate.assetsOf(named) : [named];
}

export function spotsBeneath(subject: Subject, estate: Estate): readonly Spot[] {
  if (subject.subjectKind === "PIPELINE") return [];
  return isInAsset(subject) ? [spotOf(subject)] : estate.membersOf(subject);
}

export function entryNoOf(subject: Subject): number | null {
  if (subject.subjectKind === "ORGANIZATION") return null;
  return isInAsset(subject) ? spotOf(subject).asset.no : subject.no;
}
