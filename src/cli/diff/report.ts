import { groupBy } from "../../model/collections.js";
import { count, figure } from "../wording.js";
import type { Diff } from "./compare.js";
import { type Change, changesIn, type DiffFailure } from "./gate.js";

/** `--format json` prints this. */
export interface DiffReport extends Diff {
  passed: boolean;
  failOn: Change[];
  maxDrop: number | null;
  failures: DiffFailure[];
  /** How the comparison could mislead. They hold no text from the files. */
  cautions: string[];
  /** From the reading of the files. */
  warnings: string[];
}

export function cautionsOn(diff: Diff, { againstFiles }: { againstFiles: boolean }): string[] {
  const { assets, removedChecks } = diff;
  const cautions: string[] = [];
  if (assets.length > 0 && assets.every(({ before }) => before.value === null && !before.confidence)) {
    cautions.push(
      "Production has none of these assets, so every failure counts as new. If it has them under other ids, add --map-prefix.",
    );
  }
  if (removedChecks.length > 0 && !againstFiles) {
    cautions.push(
      "A removal may only mean that the branch is behind production. If so, bring it up to date and build again.",
    );
  }
  return cautions;
}

/** Why the gate failed, or what it let through, in a phrase with no text from the files. */
export function summaryOf(report: DiffReport): string {
  if (!report.passed) return tally(report.failures, report);
  const allowed = changesIn(report);
  if (allowed.length > 0) return `allowing ${tally(allowed, report)}`;
  if (report.checksRun === 0) return "no check ran";
  return report.newFailures.length > 0 ? "no new failure that counts" : "no new failures";
}

function tally(failures: DiffFailure[], report: DiffReport): string {
  return [...groupBy(failures, ({ reason }) => reason)]
    .map(([reason, { length }]) => describeReason(reason, length, report))
    .join(", ");
}

function describeReason(reason: DiffFailure["reason"], amount: number, report: DiffReport): string {
  switch (reason) {
    case "FAIL":
      return count(amount, "new failure");
    case "ERROR":
      return count(amount, "new error");
    case "WARN":
      return count(amount, "new warning");
    case "REMOVED":
      return `${count(amount, "failing check")} removed`;
    case "EDITED":
      return `${count(amount, "failing check")} weakened`;
    case "UNCHECKED":
      return `${count(amount, "new asset")} with no check`;
    case "NOTHING_RAN":
      return report.checksRun > 0 ? "results in which nothing ran" : "nothing ran";
    case "SCORE_DROP":
      return `a drop of more than ${report.maxDrop} points`;
  }
}

export function describeDrop({ before, after, maxDrop }: DiffReport): string {
  return `went from ${figure(before.value)} to ${after.value === null ? "no score" : figure(after.value)}, and may drop by ${maxDrop} at most`;
}
