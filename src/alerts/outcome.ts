import { randomUUID } from "node:crypto";
import { fold } from "../model/ids.js";
import { formatInstant, type Instant } from "../model/time.js";
import type { RequestLoaders } from "../reads/request-loaders.js";
import type { AlertChanges, NewAlert, OpenAlert } from "../store/queries/alert-writes.js";
import type { NewDelivery } from "../store/queries/outbox.js";
import { checkOf, type Violation } from "./conditions/condition.js";
import { messageOf, type AlertPayload, type Description } from "./payload.js";
import { topicOf } from "./topics.js";
import { entryNoOf, type RuleTarget } from "./targets.js";
import { inline } from "./wording.js";

/** What an evaluation decided about one alert. A muted one has no description. */
export type Decision =
  | { action: "add"; alert: NewAlert; description: Description | undefined }
  | { action: "end"; alert: OpenAlert; description: Description | undefined }
  | { action: "move"; alert: OpenAlert; since: Instant };

export interface Outcome extends AlertChanges {
  deliveries: NewDelivery[];
}

export async function addition(
  loaders: RequestLoaders,
  target: RuleTarget,
  violation: Violation,
  muted: boolean,
): Promise<Decision> {
  const { rule, subject } = target;
  const { issue } = violation;
  const [check, description] = await Promise.all([
    issue && checkOf(loaders, issue),
    muted ? undefined : violation.describeStart(),
  ]);
  const alert: NewAlert = {
    id: randomUUID(),
    topic: topicOf(target, violation),
    ruleId: rule.id,
    condition: rule.condition,
    channel: rule.channel && fold(rule.channel),
    subjectUid: subject.uid,
    subjectKind: subject.subjectKind,
    subjectId: subject.id,
    subjectName: inline(subject.name),
    entryNo: entryNoOf(check ?? subject),
    checkUid: check?.uid ?? null,
    checkId: check?.id ?? null,
    since: issue?.openedAt ?? null,
    muted,
    message: description ? messageOf(description) : "",
    raisedAt: loaders.snapshot.now,
  };
  return { action: "add", alert, description };
}

export function outcomeOf(decisions: Decision[], at: Instant): Outcome {
  const added = decisions.filter((decision) => decision.action === "add");
  const ended = decisions.filter((decision) => decision.action === "end");
  const moved = decisions.filter((decision) => decision.action === "move");
  return {
    added: added.map(({ alert }) => alert),
    ended: ended.map(({ alert }) => alert),
    moved: moved.map(({ alert, since }) => ({ no: alert.no, since })),
    // An alert's end goes out before the start of the one that takes its place.
    deliveries: [
      ...ended.flatMap(({ alert, description }) => deliveryOf("alert.resolved", alert, description, at)),
      ...added.flatMap(({ alert, description }) => deliveryOf("alert.raised", alert, description, at)),
    ],
  };
}

function deliveryOf(
  type: AlertPayload["type"],
  alert: OpenAlert | NewAlert,
  description: Description | undefined,
  at: Instant,
): NewDelivery | [] {
  const { id: alertId, topic, channel, ruleId, condition, checkId } = alert;
  if (!description || channel === null) return [];
  const subject = { kind: alert.subjectKind, id: alert.subjectId, name: alert.subjectName };
  const { score = null, causes = [], confidence = null, target = null } = description;
  const message = messageOf(description);
  const notice: AlertPayload = {
    type,
    timestamp: formatInstant(at),
    data: { alertId, ruleId, condition, subject, checkId, message, score, causes, confidence, target },
  };
  return { alertId, topic, channel, notice };
}
