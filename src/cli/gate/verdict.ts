import type { Outcome, ScoreModel } from "../../model/vocabulary.js";
import { asFlag } from "../choices.js";
import { QualityGateError } from "../failure.js";
import { printable } from "../terminal.js";
import { count, figure, figureUnder, percent } from "../wording.js";

/** The conditions that the data must meet for the command to succeed. */
export interface Gate {
  failUnder: number | null;
  minConfidence: number | null;
  each: boolean;
  failOn: Outcome[];
}

export type Failure =
  | { reason: "NOTHING_RAN" | "NO_SCORE" | "NO_CONFIDENCE"; id: string }
  | { reason: "CONFIDENCE_UNDER"; id: string; value: number; largestGap?: string }
  | { reason: "SCORE_UNDER"; id: string; value: number }
  | { reason: "OUTCOME"; id: string; outcome: Outcome };

/** `--json` prints this as `gate`. */
export interface Verdict extends Gate {
  passed: boolean;
  /** What `value` is the score of, in words. */
  scored: string;
  model: ScoreModel;
  value: number | null;
  confidence: { value: number; low: boolean } | null;
  /** Why the confidence is under 100, in words. */
  causes: string[];
  failures: Failure[];
  warnings: string[];
}

const FAILURES_SHOWN = 50;

/** Says the verdict through `print`, if there is one, and throws when the gate failed. */
export function enforce(verdict: Verdict, print?: (line: string) => void): void {
  if (print) for (const line of ["", ...describe(verdict)]) print(printable(line));
  if (!verdict.passed) {
    throw new QualityGateError(`the quality gate failed for ${count(verdict.failures.length, "reason")}`);
  }
}

function describe(verdict: Verdict): string[] {
  return [
    ...basis(verdict),
    ...(verdict.passed ? [`Gate passed: ${conditionsMet(verdict).join("; ")}`] : failed(verdict)),
    ...verdict.warnings.map((warning) => `Warning: ${warning}`),
  ];
}

function basis({ scored, model, value, confidence, causes }: Verdict): string[] {
  const score = value === null ? "no score" : figure(value);
  const verified = confidence
    ? `, confidence ${percent(confidence.value)}${confidence.low ? ", unverified" : ""}`
    : "";
  return [
    `Scored ${scored} under the ${asFlag(model)} model: ${score}${verified}`,
    ...causes.map((cause) => `  ${cause}`),
  ];
}

function conditionsMet({ failUnder, minConfidence, each, failOn, value, confidence }: Verdict): string[] {
  const met = [
    failUnder !== null && value !== null && `${each ? "every asset" : figure(value)} reaches ${failUnder}`,
    minConfidence !== null &&
      confidence &&
      `${each ? "every asset's " : ""}confidence reaches ${minConfidence}`,
    failOn.length > 0 && `no check has the outcome ${failOn.map(asFlag).join(" or ")}`,
  ].filter((condition) => typeof condition === "string");
  return met.length > 0 ? met : [value === null ? "all checks are muted" : "there is a score"];
}

function failed(verdict: Verdict): string[] {
  const { failures } = verdict;
  const hidden = failures.length - FAILURES_SHOWN;
  return [
    "Gate failed:",
    ...failures.slice(0, FAILURES_SHOWN).map((failure) => `  ${failure.id}: ${explain(failure, verdict)}`),
    ...(hidden > 0 ? [`  and ${hidden} more; --json lists them all`] : []),
  ];
}

function explain(failure: Failure, { failUnder, minConfidence, model }: Verdict): string {
  switch (failure.reason) {
    case "NOTHING_RAN":
      return "no check ran to a verdict";
    case "NO_SCORE":
      return `no score under the ${asFlag(model)} model`;
    case "OUTCOME":
      return asFlag(failure.outcome);
    case "SCORE_UNDER":
      return `${figureUnder(failure.value, failUnder ?? 0)} is under ${failUnder}`;
    case "NO_CONFIDENCE":
      return "no confidence, as nothing in it can be verified";
    case "CONFIDENCE_UNDER": {
      const gap = failure.largestGap ? ` (${failure.largestGap})` : "";
      return `confidence ${figureUnder(failure.value, minConfidence ?? 0)} is under ${minConfidence}${gap}`;
    }
  }
}
