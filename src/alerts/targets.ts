import type { AlertRule } from "../model/catalog/alert-rule.js";
import type { CatalogAsOf } from "../model/catalog/catalog-as-of.js";
import { isInAsset, type SubjectPath, subjectPathOf, type Subject } from "../model/subjects.js";
import type { RequestLoaders } from "../reads/request-loaders.js";

/** A rule, and one of the subjects that it applies to. */
export interface RuleTarget {
  rule: AlertRule;
  subject: Subject;
}

/** None while the rule's subject is unknown or removed. */
export async function targetsOf(
  rule: AlertRule,
  { subjects, catalog }: RequestLoaders,
): Promise<RuleTarget[]> {
  const named = await subjects.find(rule.subject);
  if (!named || ("removed" in named && named.removed)) return [];
  return subjectsIn(named, rule, catalog).map((subject) => ({ rule, subject }));
}

function subjectsIn(named: Subject, { condition, eachAsset }: AlertRule, catalog: CatalogAsOf): Subject[] {
  if (named.subjectKind === "PIPELINE" || isInAsset(named)) return [named];
  if (condition === "PIPELINE_SIGNAL") return catalog.pipelines();
  return eachAsset ? catalog.assetsOf(named) : [named];
}

export function pathsBeneath(subject: Subject, catalog: CatalogAsOf): readonly SubjectPath[] {
  if (subject.subjectKind === "PIPELINE") return [];
  return isInAsset(subject) ? [subjectPathOf(subject)] : catalog.membersOf(subject);
}

export function entryNoOf(subject: Subject): number | null {
  if (subject.subjectKind === "ORGANIZATION") return null;
  return isInAsset(subject) ? subjectPathOf(subject).asset.no : subject.no;
}
