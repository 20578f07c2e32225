import { type Command, InvalidArgumentError } from "commander";
import { distinct } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { type Outcome, OUTCOMES, SCORE_MODELS, type ScoreModel } from "../../model/vocabulary.js";
import { listChoices, oneOf } from "../choices.js";
import type { Gate } from "./verdict.js";

export interface GateFlags {
  model?: ScoreModel;
  failUnder?: number;
  minConfidence?: number;
  each?: boolean;
  failOn?: Outcome[];
}

const BAD_OUTCOMES = OUTCOMES.filter((outcome) => outcome !== "PASS");

export function addModelOption(command: Command): Command {
  return command.option(
    "--model <model>",
    `score with this model, not the default: ${listChoices(SCORE_MODELS)}`,
    oneOf(SCORE_MODELS),
  );
}

export function addGateOptions(command: Command): Command {
  return addModelOption(command)
    .option("--fail-under <score>", "exit with 1 if the score is lower, or there is none", parseScore)
    .option("--min-confidence <percent>", "exit with 1 if less of the score is verified", parseScore)
    .option("--each", "hold each asset to --fail-under and --min-confidence")
    .option(
      "--fail-on <outcomes>",
      `exit with 1 if a check has one of these: ${listChoices(BAD_OUTCOMES)}`,
      parseOutcomes,
    );
}

/** Returns undefined when the flags ask for no gate. */
export function gateOf({ failUnder, minConfidence, each = false, failOn }: GateFlags): Gate | undefined {
  const hasBound = (failUnder ?? minConfidence) !== undefined;
  if (!hasBound && !failOn) return undefined;
  return {
    failUnder: failUnder ?? null,
    minConfidence: minConfidence ?? null,
    each: each && hasBound,
    failOn: failOn ?? [],
  };
}

/** For a command that stores a run and then judges it. */
export function gateOnWrite(flags: GateFlags & { dryRun?: boolean }): Gate | undefined {
  const gate = gateOf(flags);
  if (gate && flags.dryRun) {
    throw InputError.at(
      "--dry-run",
      "stores nothing, so the gate would have nothing to judge; leave one out",
    );
  }
  if (flags.each && !gate?.each) throw InputError.at("--each", "needs --fail-under or --min-confidence");
  if (flags.model && !gate)
    throw InputError.at("--model", "needs --fail-under, --min-confidence or --fail-on");
  return gate;
}

export function parseScore(text: string): number {
  const score = /^\d+(\.\d+)?%?$/.test(text.trim()) ? parseFloat(text) : Infinity;
  if (score > 100) throw new InvalidArgumentError("Use a number from 0 to 100, such as 90 or 99.5.");
  return score;
}

function parseOutcomes(text: string, earlier: Outcome[] | undefined): Outcome[] {
  return distinct([...(earlier ?? []), ...text.split(",").map(oneOf(BAD_OUTCOMES))]);
}
