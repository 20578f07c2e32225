import type { Finding } from "./conditions/condition.js";
import type { Watch } from "./watches.js";

// A topic names what an alert is about, and has at most one open alert. Topics are stored, so their form is fixed.

export function topicOf({ rule, subject }: Watch, finding?: Finding): string {
  const check = finding?.issue ? ` ${finding.issue.assetNo}@${finding.issue.checkNo}` : "";
  return `${rule.no} ${rule.condition} ${subject.uid}${check}`;
}

/** The same for all the alerts of a watch. */
export function watchOfTopic(topic: string): string {
  return topic.split(" ", 3).join(" ");
}

export function ruleOfTopic(topic: string): number {
  return parseInt(topic);
}
