import { judgesScore, needsThreshold, thresholdOf } from "../../model/catalog/alert-rule.js";
import { CatalogAsOf } from "../../model/catalog/catalog-as-of.js";
import type { CatalogHistory } from "../../model/catalog/catalog-history.js";
import type { AlertRuleFields } from "../../model/catalog/entry.js";
import { channelFault } from "../../model/channel-names.js";
import type { Problem } from "../../model/errors.js";
import { fold } from "../../model/ids.js";
import type { SubjectRef } from "../../model/subjects.js";
import { type AlertCondition, ORGANIZATION_ID, type SubjectKind } from "../../model/vocabulary.js";
import { findAttribute } from "../find-attribute.js";
import { findCheck } from "../find-check.js";
import type { Write } from "../write.js";
import type { CatalogPatch } from "./patches.js";
import type { Fields } from "../../model/catalog/fields.js";
import type { Workspace } from "./workspace.js";

/** For each field of a rule, what is wrong with it, if anything. */
type Messages = Record<string, string | false | undefined>;

/** Checks the alert rules that a write declares. An error is added to the write's problems, and warnings are returned. */
export async function reviewAlertRules(
  { workspace, channels }: Write,
  patches: CatalogPatch[],
  history: CatalogHistory,
): Promise<Problem[]> {
  const warnings: Problem[] = [];
  for (const { entry, path, fields = {} } of patches) {
    const stored = history.entry(entry.no);
    const rule = stored?.kind === "ALERT_RULE" ? stored.head.versions.at(-1) : undefined;
    if (!rule || rule.removed) continue;
    const channel = typeof fields.channel === "string" && channelFault(fields.channel, channels);
    workspace.problems.push(...problemsAt(path, { ...faultsOf(rule), channel }));
    const subject = (await isKnown(rule.subject, workspace, history))
      ? lacksTarget(rule, history) &&
        `"${rule.subject.id}" has no target, so the rule waits for one; declare its target, or set eachAsset to watch those of a group's assets`
      : `"${rule.subject.id}" is not known, so the rule waits for it; check its kind and spelling`;
    warnings.push(...problemsAt(path, { ...ignoredFields(rule, fields), subject }));
  }
  return warnings;
}

function faultsOf({ condition, subject: { kind, id }, eachAsset, threshold }: AlertRuleFields): Messages {
  const watchesPipelines = condition === "PIPELINE_SIGNAL" || kind === "PIPELINE";
  return {
    "subject.kind": faultOfKind(condition, kind),
    "subject.id": kind === "ORGANIZATION" && fold(id) !== ORGANIZATION_ID && `must be "${ORGANIZATION_ID}"`,
    eachAsset:
      eachAsset &&
      (watchesPipelines || kind === "ATTRIBUTE" || kind === "CHECK") &&
      "this rule has no assets to watch one by one; leave it out",
    threshold:
      needsThreshold(condition) &&
      threshold === undefined &&
      `is required for ${condition}; give a number from 0 to 100`,
  };
}

function faultOfKind(condition: AlertCondition, kind: SubjectKind): string | false {
  switch (condition) {
    case "SCORE_BELOW":
    case "SCORE_DROP":
      return false;
    case "PIPELINE_SIGNAL":
      return (
        kind !== "PIPELINE" &&
        kind !== "ORGANIZATION" &&
        "must be PIPELINE for PIPELINE_SIGNAL, or ORGANIZATION to watch every pipeline"
      );
    case "TARGET_MISSED":
      return (
        ["ATTRIBUTE", "CHECK", "PIPELINE"].includes(kind) &&
        "only an asset, a group or the organization can have a target; name one of those, or use SCORE_BELOW"
      );
    case "CONFIDENCE_BELOW":
      return (
        kind === "PIPELINE" && "a pipeline has no confidence; use PIPELINE_SIGNAL to hear when it is late"
      );
    case "ISSUE_OPENED":
    case "VALUE_ANOMALY":
      return (
        kind === "PIPELINE" &&
        `a pipeline has no checks for ${condition} to watch; name an asset or a group, or use PIPELINE_SIGNAL`
      );
  }
}

function lacksTarget({ condition, subject, eachAsset }: AlertRuleFields, history: CatalogHistory): boolean {
  if (condition !== "TARGET_MISSED" || eachAsset) return false;
  const catalog = new CatalogAsOf(history, Number.MAX_SAFE_INTEGER);
  const { kind, id } = subject;
  if (kind === "ORGANIZATION") return catalog.settings.target === null;
  const entry = kind === "ATTRIBUTE" || kind === "CHECK" ? undefined : history.resolve(kind, id);
  return entry !== undefined && (catalog.asset(entry.no) ?? catalog.group(entry.no))?.target === null;
}

function ignoredFields(rule: AlertRuleFields, fields: Fields): Messages {
  const message = `has no effect on ${rule.condition}`;
  return {
    threshold: fields.threshold != null && thresholdOf(rule) === null && message,
    model: fields.model != null && !judgesScore(rule.condition) && message,
  };
}

async function isKnown(
  { kind, id }: SubjectRef,
  workspace: Workspace,
  history: CatalogHistory,
): Promise<boolean> {
  if (kind === "ORGANIZATION") return true;
  if (kind === "CHECK") {
    const check = await findCheck(workspace, id, history);
    return check !== undefined && workspace.numbered(check.entryNo).exists(`@${check.checkNo}`);
  }
  if (kind !== "ATTRIBUTE") return history.resolve(kind, id) !== undefined;
  return (await findAttribute(workspace, id, history)) !== undefined;
}

function problemsAt(path: string, messages: Messages): Problem[] {
  return Object.entries(messages).flatMap(([field, message]) =>
    message ? [{ path: `${path}.${field}`, message }] : [],
  );
}
