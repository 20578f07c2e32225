import { DAY, HOUR, MINUTE } from "../../model/time.js";
import type { Gap, ScoreNode } from "../score/tree.js";
import { printable } from "../terminal.js";
import { count, figure, firstFew, percent } from "../wording.js";
import type { GapSummary, GapTotal } from "./fetch-gaps.js";

/** What is wrong with the gap's subject, in words that can follow its name. */
export function faultOf({ kind, since }: Gap, asOf: string): string {
  switch (kind) {
    case "MUTED":
      return "is muted";
    case "NEVER_RAN":
      return "has never run";
    case "ERRORED":
      return "crashed";
    case "SKIPPED":
      return "was skipped";
    case "STALE":
      return since === null ? "judged nothing" : `has been silent for ${ageOf(since, asOf)}`;
    case "UNCHECKED_ASSET":
    case "UNCHECKED_ATTRIBUTE":
      return "has no check";
  }
}

export function describeGap(gap: Gap, asOf: string): string {
  return `${printable(gap.label)} ${faultOf(gap, asOf)}`;
}

export function describeTotal({ kind, count: amount, latest }: GapTotal, asOf: string): string {
  switch (kind) {
    case "MUTED":
      return `${count(amount, "check is", "checks are")} muted`;
    case "NEVER_RAN":
      return `${count(amount, "check has", "checks have")} never run`;
    case "ERRORED":
      return `${count(amount, "check")} crashed`;
    case "SKIPPED":
      return `${count(amount, "check was", "checks were")} skipped`;
    case "STALE":
      return latest === null
        ? `${count(amount, "check")} judged nothing`
        : `nothing has arrived for ${ageOf(latest, asOf)} from ${count(amount, "check")}`;
    case "UNCHECKED_ASSET":
      return `${count(amount, "asset has", "assets have")} no check`;
    case "UNCHECKED_ATTRIBUTE":
      return `${count(amount, "attribute has", "attributes have")} no check`;
  }
}

export function describeBuilds({ failedBuilds }: GapSummary): string[] {
  if (failedBuilds.length === 0) return [];
  return [
    `the ${failedBuilds.length > 1 ? "builds" : "build"} of ${printable(firstFew(failedBuilds))} failed`,
  ];
}

/** A failed build comes first, since it is why the checks after it did not run. */
export function causesOf(gaps: GapSummary, asOf: string): string[] {
  return [...describeBuilds(gaps), ...gaps.totals.map((total) => describeTotal(total, asOf))];
}

/** A score and its confidence in one sentence. */
export function describeScore({ id, value, confidence }: ScoreNode): string {
  const score = `${printable(id)} ${value === null ? "has no score" : `scores ${figure(value)}`}`;
  if (!confidence) return score;
  if (value === null) return `${score}, and ${percent(confidence.value)} confidence`;
  return `${score}${confidence.low ? ", but" : ""} with ${percent(confidence.value)} confidence`;
}

function ageOf(since: string, asOf: string): string {
  const age = Date.parse(asOf) - Date.parse(since);
  if (age >= 2 * DAY) return count(Math.floor(age / DAY), "day");
  return age >= HOUR ? count(Math.floor(age / HOUR), "hour") : count(Math.floor(age / MINUTE), "minute");
}
