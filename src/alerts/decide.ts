import { alertRulesIn } from "../model/catalog/alert-rule.js";
import { distinct, groupBy } from "../model/collections.js";
import type { RequestLoaders } from "../reads/request-loaders.js";
import { type Cursor, type OpenAlert, openAlerts } from "../store/queries/alert-writes.js";
import type { Finding } from "./conditions/condition.js";
import { CONDITIONS } from "./conditions/index.js";
import { Facts } from "./facts.js";
import { addition, type Decision } from "./outcome.js";
import { Recency } from "./recency.js";
import { Scope } from "./scope.js";
import { ruleOfTopic, topicOf, watchOfTopic } from "./topics.js";
import { type Watch, watchesOf } from "./watches.js";

interface Occasion {
  isSweep: boolean;
  /** The number of one rule. The others and their alerts are then left alone. */
  onlyRule: number | undefined;
}

/** Compares what holds in one snapshot with the alerts that are open in it. It writes nothing. */
export async function decide(
  loaders: RequestLoaders,
  cursor: Cursor,
  { isSweep, onlyRule }: Occasion,
): Promise<Decision[]> {
  const scope = new Scope(loaders, cursor, isSweep);
  const isJudged = (ruleNo: number): boolean => onlyRule === undefined || ruleNo === onlyRule;
  const rules = alertRulesIn(loaders.catalog).filter((rule) => isJudged(rule.no) && scope.concerns(rule));
  const watches = (await Promise.all(rules.map((rule) => watchesOf(rule, loaders)))).flat();
  const due = watches.filter((watch) => scope.isDue(watch));
  if (due.length === 0 && !scope.catalogChanged) return [];

  const subjects = scope.catalogChanged ? null : distinct(due.map(({ subject }) => subject.uid));
  const alerts = (await openAlerts(loaders.snapshot.sql, subjects)).filter(({ topic }) =>
    isJudged(ruleOfTopic(topic)),
  );
  const open = groupBy(alerts, ({ topic }) => watchOfTopic(topic));
  const judge = new Judge(new Facts(loaders, cursor));
  const decisions = await Promise.all(due.map((watch) => judge.watch(watch, open.get(topicOf(watch)) ?? [])));
  if (!scope.catalogChanged) return decisions.flat();

  for (const watch of watches) open.delete(topicOf(watch));
  return [...open.values()].flat().map(unwatched).concat(decisions.flat());
}

function unwatched(alert: OpenAlert): Decision {
  const summary = `The rule was changed or removed, or ${alert.subjectName} is no longer in its reach.`;
  return { action: "end", alert, story: alert.muted ? undefined : { summary } };
}

class Judge {
  private readonly recency: Recency;

  constructor(private readonly facts: Facts) {
    this.recency = new Recency(facts);
  }

  async watch(watch: Watch, open: OpenAlert[]): Promise<Decision[]> {
    const findings = await CONDITIONS[watch.rule.condition].find(watch, this.facts);
    const unmatched = new Map(open.map((alert) => [alert.topic, alert]));
    const held = findings.map((finding) => {
      const topic = topicOf(watch, finding);
      const alert = unmatched.get(topic);
      unmatched.delete(topic);
      return alert ? this.stillHolds(watch, finding, alert) : this.begins(watch, finding);
    });
    const ended = [...unmatched.values()].map((alert) => this.end(watch, alert));
    return (await Promise.all([...ended, ...held])).flat();
  }

  private async begins(watch: Watch, finding: Finding): Promise<Decision> {
    return addition(this.facts.loaders, watch, finding, await this.recency.isBackfilled(watch, finding));
  }

  private async stillHolds(watch: Watch, finding: Finding, alert: OpenAlert): Promise<Decision[]> {
    const { issue } = finding;
    // The check passed and failed again between two evaluations, unless a late PASS only split the old issue.
    const isAnotherIssue = (issue?.previousEnd ?? -Infinity) > (alert.since ?? Infinity);
    const startsAnew = alert.muted
      ? await this.recency.isRenewed(watch, finding)
      : isAnotherIssue && !(await this.recency.isBackfilled(watch, finding));
    if (startsAnew)
      return Promise.all([this.end(watch, alert), addition(this.facts.loaders, watch, finding, false)]);
    return issue && issue.openedAt !== alert.since ? [{ action: "move", alert, since: issue.openedAt }] : [];
  }

  private async end(watch: Watch, alert: OpenAlert): Promise<Decision> {
    const isHeard = !alert.muted && alert.channel !== null;
    const story = isHeard ? await CONDITIONS[alert.condition].tellEnd(watch, this.facts, alert) : undefined;
    return { action: "end", alert, story };
  }
}
