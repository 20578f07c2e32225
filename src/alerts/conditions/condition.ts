import { required } from "../../model/collections.js";
import type { Check } from "../../model/subjects.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import type { LiveIssue } from "../../store/queries/alert-facts.js";
import type { OpenAlert } from "../../store/queries/alert-writes.js";
import type { CheckRef } from "../../store/queries/result-lists.js";
import type { Facts } from "../facts.js";
import type { Description } from "../payload.js";
import type { RuleTarget } from "../targets.js";

/** One reason for an alert to be open. */
export interface Violation {
  issue?: LiveIssue;
  /** Silence can cause it. A back-fill never mutes it, since the newer fact that would end the wait may not come. */
  ignoresBackfill?: boolean;
  /** Called only for a new violation, since describing one can cost far more than detecting it. */
  describeStart(): Description | Promise<Description>;
}

export interface Condition {
  /** None while the condition does not hold. */
  find(target: RuleTarget, facts: Facts): Promise<Violation[]>;
  describeEnd(target: RuleTarget, facts: Facts, alert: OpenAlert): Description | Promise<Description>;
}

export function thresholdOf({ rule }: RuleTarget): number {
  return required(rule.threshold, `the threshold of the rule ${rule.id}`);
}

export async function checkOf(
  { assetSnapshots }: RequestLoaders,
  { assetNo, checkNo }: CheckRef,
): Promise<Check> {
  return required((await assetSnapshots.of(assetNo)).layout.checkByNo[checkNo], "the check of a violation");
}
