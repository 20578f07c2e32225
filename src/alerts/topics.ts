import type { Violation } from "./conditions/condition.js";
import type { RuleTarget } from "./targets.js";

// A topic is an alert's deduplication key: at most one open alert has it. Topics are stored, so their form is fixed.

export function topicOf({ rule, subject }: RuleTarget, violation?: Violation): string {
  const check = violation?.issue ? ` ${violation.issue.assetNo}@${violation.issue.checkNo}` : "";
  return `${rule.no} ${rule.condition} ${subject.uid}${check}`;
}

/** The part of a topic that names the rule and the subject, without the check. */
export function targetOfTopic(topic: string): string {
  return topic.split(" ", 3).join(" ");
}

export function ruleOfTopic(topic: string): number {
  return parseInt(topic);
}
