import { required } from "../../model/collections.js";
import type { Check } from "../../model/subjects.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import type { LiveIssue } from "../../store/queries/alert-facts.js";
import type { OpenAlert } from "../../store/queries/alert-writes.js";
import type { CheckRef } from "../../store/queries/result-lists.js";
import type { Facts } from "../facts.js";
import type { Story } from "../notice.js";
import type { Watch } from "../watches.js";

/** One reason for an alert to be open. */
export interface Finding {
  issue?: LiveIssue;
  /** It would hold whichever old facts had come, so a back-fill cannot be its cause. */
  isOverdue?: boolean;
  /** Asked only when it is new, since a story may cost far more than a verdict. */
  tell(): Story | Promise<Story>;
}

export interface Condition {
  /** None while the condition does not hold. */
  find(watch: Watch, facts: Facts): Promise<Finding[]>;
  tellEnd(watch: Watch, facts: Facts, alert: OpenAlert): Story | Promise<Story>;
}

export function thresholdOf({ rule }: Watch): number {
  return required(rule.threshold, `the threshold of the rule ${rule.id}`);
}

export async function checkOf(
  { assetSnapshots }: RequestLoaders,
  { assetNo, checkNo }: CheckRef,
): Promise<Check> {
  return required((await assetSnapshots.of(assetNo)).layout.checkByNo[checkNo], "the check of a finding");
}
