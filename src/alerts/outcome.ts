import { randomUUID } from "node:crypto";
import { fold } from "../model/ids.js";
import { formatInstant, type Instant } from "../model/time.js";
import type { RequestLoaders } from "../reads/request-loaders.js";
import type { AlertChanges, NewAlert, OpenAlert } from "../store/queries/alert-writes.js";
import type { NewDelivery } from "../store/queries/outbox.js";
import { checkOf, type Finding } from "./conditions/condition.js";
import { messageOf, type Notice, type Story } from "./notice.js";
import { topicOf } from "./topics.js";
import { entryNoOf, type Watch } from "./watches.js";
import { inline } from "./wording.js";

/** What an evaluation decided about one alert. A muted one has no story. */
export type Decision =
  | { action: "add"; alert: NewAlert; story: Story | undefined }
  | { action: "end"; alert: OpenAlert; story: Story | undefined }
  | { action: "move"; alert: OpenAlert; since: Instant };

export interface Outcome extends AlertChanges {
  deliveries: NewDelivery[];
}

export async function addition(
  loaders: RequestLoaders,
  watch: Watch,
  finding: Finding,
  muted: boolean,
): Promise<Decision> {
  const { rule, subject } = watch;
  const { issue } = finding;
  const [check, story] = await Promise.all([
    issue && checkOf(loaders, issue),
    muted ? undefined : finding.tell(),
  ]);
  const alert: NewAlert = {
    id: randomUUID(),
    topic: topicOf(watch, finding),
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
    message: story ? messageOf(story) : "",
    raisedAt: loaders.snapshot.now,
  };
  return { action: "add", alert, story };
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
      ...ended.flatMap(({ alert, story }) => deliveryOf("alert.resolved", alert, story, at)),
      ...added.flatMap(({ alert, story }) => deliveryOf("alert.raised", alert, story, at)),
    ],
  };
}

function deliveryOf(
  type: Notice["type"],
  alert: OpenAlert | NewAlert,
  story: Story | undefined,
  at: Instant,
): NewDelivery | [] {
  const { id: alertId, topic, channel, ruleId, condition, checkId } = alert;
  if (!story || channel === null) return [];
  const subject = { kind: alert.subjectKind, id: alert.subjectId, name: alert.subjectName };
  const { score = null, causes = [] } = story;
  const notice: Notice = {
    type,
    timestamp: formatInstant(at),
    data: { alertId, ruleId, condition, subject, checkId, message: messageOf(story), score, causes },
  };
  return { alertId, topic, channel, notice };
}
