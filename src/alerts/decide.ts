import { alertRulesIn } from "../model/catalog/alert-rule.js";
import { distinct, groupBy } from "../model/collections.js";
import type { RequestLoaders } from "../reads/request-loaders.js";
import { type Cursor, type OpenAlert, openAlerts } from "../store/queries/alert-writes.js";
import type { Violation } from "./conditions/condition.js";
import { CONDITIONS } from "./conditions/index.js";
import { Facts } from "./facts.js";
import { addition, type Decision } from "./outcome.js";
import { Recency } from "./recency.js";
import { Scope } from "./scope.js";
import { ruleOfTopic, topicOf, targetOfTopic } from "./topics.js";
import { type RuleTarget, targetsOf } from "./targets.js";

interface DecideOptions {
  isSweep: boolean;
  /** The number of one rule. The others and their alerts are then left alone. */
  onlyRule: number | undefined;
}

/** Compares what holds in one snapshot with the alerts that are open in it. It writes nothing. */
export async function decide(
  loaders: RequestLoaders,
  cursor: Cursor,
  { isSweep, onlyRule }: DecideOptions,
): Promise<Decision[]> {
  const scope = new Scope(loaders, cursor, isSweep);
  const isJudged = (ruleNo: number): boolean => onlyRule === undefined || ruleNo === onlyRule;
  const rules = alertRulesIn(loaders.catalog).filter((rule) => isJudged(rule.no) && scope.concerns(rule));
  const targets = (await Promise.all(rules.map((rule) => targetsOf(rule, loaders)))).flat();
  const due = targets.filter((target) => scope.isDue(target));
  if (due.length === 0 && !scope.catalogChanged) return [];

  const subjects = scope.catalogChanged ? null : distinct(due.map(({ subject }) => subject.uid));
  const alerts = (await openAlerts(loaders.snapshot.sql, subjects)).filter(({ topic }) =>
    isJudged(ruleOfTopic(topic)),
  );
  const open = groupBy(alerts, ({ topic }) => targetOfTopic(topic));
  const decider = new Decider(new Facts(loaders, cursor));
  const decisions = await Promise.all(
    due.map((target) => decider.decide(target, open.get(topicOf(target)) ?? [])),
  );
  if (!scope.catalogChanged) return decisions.flat();

  for (const target of targets) open.delete(topicOf(target));
  return [...open.values()].flat().map(endWithoutTarget).concat(decisions.flat());
}

function endWithoutTarget(alert: OpenAlert): Decision {
  const summary = `The rule was changed or removed, or ${alert.subjectName} is no longer in its reach.`;
  return { action: "end", alert, description: alert.muted ? undefined : { summary } };
}

class Decider {
  private readonly recency: Recency;

  constructor(private readonly facts: Facts) {
    this.recency = new Recency(facts);
  }

  async decide(target: RuleTarget, open: OpenAlert[]): Promise<Decision[]> {
    const violations = await CONDITIONS[target.rule.condition].find(target, this.facts);
    const unmatched = new Map(open.map((alert) => [alert.topic, alert]));
    const held = violations.map((violation) => {
      const topic = topicOf(target, violation);
      const alert = unmatched.get(topic);
      unmatched.delete(topic);
      return alert ? this.stillHolds(target, violation, alert) : this.begins(target, violation);
    });
    const ended = [...unmatched.values()].map((alert) => this.end(target, alert));
    return (await Promise.all([...ended, ...held])).flat();
  }

  private async begins(target: RuleTarget, violation: Violation): Promise<Decision> {
    return addition(
      this.facts.loaders,
      target,
      violation,
      await this.recency.isBackfilled(target, violation),
    );
  }

  private async stillHolds(target: RuleTarget, violation: Violation, alert: OpenAlert): Promise<Decision[]> {
    const { issue } = violation;
    // The check passed and failed again between two evaluations, unless a late PASS only split the old issue.
    const isAnotherIssue = (issue?.previousEnd ?? -Infinity) > (alert.since ?? Infinity);
    const startsAnew = alert.muted
      ? await this.recency.isRenewed(target, violation)
      : isAnotherIssue && !(await this.recency.isBackfilled(target, violation));
    if (startsAnew)
      return Promise.all([this.end(target, alert), addition(this.facts.loaders, target, violation, false)]);
    return issue && issue.openedAt !== alert.since ? [{ action: "move", alert, since: issue.openedAt }] : [];
  }

  private async end(target: RuleTarget, alert: OpenAlert): Promise<Decision> {
    const isDelivered = !alert.muted && alert.channel !== null;
    const description = isDelivered
      ? await CONDITIONS[alert.condition].describeEnd(target, this.facts, alert)
      : undefined;
    return { action: "end", alert, description };
  }
}
