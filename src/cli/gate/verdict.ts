import type { Outcome, ScoreModel } from "../../model/vocabulary.js";
import { asFlag } from "../choices.js";
import { QualityGateError } from "../failure.js";
import { printable } from "../terminal.js";
import { count, figure } from "../wording.js";

/** The conditions that the data must meet for the command to succeed. */
export interface Gate {
  failUnder: number | null;
  each: boolean;
  failOn: Outcome[];
}

export type Failure =
  | { reason: "NOTHING_RAN" | "NO_SCORE"; id: string }
  | { reason: "SCORE_UNDER"; id: string; value: number }
  | { reason: "OUTCOME"; id: string; outcome: Outcome };

/** `--json` prints this as `gate`. */
export interface Verdict extends Gate {
  passed: boolean;
  /** What `value` is the score of, in words. */
  scored: string;
  model: ScoreModel;
  value: number | null;
  failures: Failure[];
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
  const { passed, failures, failUnder, each, failOn, value, scored, model } = verdict;
  const basis = `Scored ${scored} under the ${asFlag(model)} model: ${value === null ? "no score" : figure(value)}`;
  if (passed) {
    const held = each ? `every asset reaches ${failUnder}` : `${figure(value)} reaches ${failUnder}`;
    const clean = `no check has the outcome ${failOn.map(asFlag).join(" or ")}`;
    return [
      basis,
      `Gate passed: ${[...(failUnder === null ? [] : [held]), ...(failOn.length > 0 ? [clean] : [])].join("; ")}`,
    ];
  }
  const hidden = failures.length - FAILURES_SHOWN;
  return [
    basis,
    "Gate failed:",
    ...failures.slice(0, FAILURES_SHOWN).map((failure) => `  ${failure.id}: ${explain(failure, verdict)}`),
    ...(hidden > 0 ? [`  and ${hidden} more; --json lists them all`] : []),
  ];
}

function explain(failure: Failure, { failUnder, model }: Verdict): string {
  switch (failure.reason) {
    case "NOTHING_RAN":
      return "no check ran to a verdict";
    case "NO_SCORE":
      return `no score under the ${asFlag(model)} model`;
    case "OUTCOME":
      return asFlag(failure.outcome);
    case "SCORE_UNDER": {
      // Rounding must not make it read "90.00 is under 90".
      const short = figure(failure.value);
      return `${Number(short) < (failUnder ?? 0) ? short : failure.value} is under ${failUnder}`;
    }
  }
}
