import { compare } from "../collections.js";
import { fold } from "../ids.js";
import type { SubjectRef } from "../subjects.js";
import type { AlertCondition, ScoreModel } from "../vocabulary.js";
import type { AlertRuleFields } from "./entry.js";
import type { CatalogAsOf } from "./catalog-as-of.js";
import { versionAt } from "./timeline.js";

/** With defaults filled in, and null for what its condition does not read. */
export interface AlertRule {
  no: number;
  id: string;
  /** The revision that last changed it. */
  revision: number;
  condition: AlertCondition;
  subject: SubjectRef;
  eachAsset: boolean;
  model: ScoreModel | null;
  threshold: number | null;
  channel: string | null;
}

export const DEFAULT_SIGNAL_THRESHOLD = 70;

/** It reads a score or its confidence, which have a model and can change by the clock alone. */
export function judgesScore(condition: AlertCondition): boolean {
  return needsThreshold(condition) || condition === "CONFIDENCE_BELOW" || condition === "TARGET_MISSED";
}

export function needsThreshold(condition: AlertCondition): boolean {
  return condition === "SCORE_BELOW" || condition === "SCORE_DROP";
}

export function thresholdOf({ condition, threshold }: AlertRuleFields): number | null {
  if (condition === "PIPELINE_SIGNAL") return threshold ?? DEFAULT_SIGNAL_THRESHOLD;
  return needsThreshold(condition) || condition === "CONFIDENCE_BELOW" ? (threshold ?? null) : null;
}

/** In the order of their ids. */
export function alertRulesIn({ history, at, settings }: CatalogAsOf): AlertRule[] {
  const rules = history.alertRules().flatMap(({ no, id, revision, head }): AlertRule | [] => {
    const version = versionAt(head.versions, at);
    if (!version || version.removed) return [];
    const { condition, subject, eachAsset = false, channel = null } = version;
    const model = judgesScore(condition) ? (version.model ?? settings.defaultModel) : null;
    return {
      no,
      id,
      revision,
      condition,
      subject,
      eachAsset,
      model,
      threshold: thresholdOf(version),
      channel,
    };
  });
  return rules.sort((a, b) => compare(fold(a.id), fold(b.id)));
}
