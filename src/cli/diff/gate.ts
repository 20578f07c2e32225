import { type Command, InvalidArgumentError, Option } from "commander";
import type { Batch } from "../../import/format.js";
import { distinct } from "../../model/collections.js";
import { reaches } from "../../scoring/bands.js";
import { listChoices, oneOf } from "../choices.js";
import { parseScore } from "../gate/flags.js";
import { holdsOtherFacts } from "../gate/run-scope.js";
import type { DiffCheckFragment as Check } from "../generated/operations.js";
import type { Diff } from "./compare.js";

const CHANGES = ["FAIL", "ERROR", "WARN", "REMOVED", "EDITED", "UNCHECKED"] as const;
const BY_DEFAULT: Change[] = ["FAIL", "ERROR", "REMOVED", "EDITED"];

export type Change = (typeof CHANGES)[number];

export interface DiffGate {
  failOn: Change[];
  maxDrop?: number;
  allowEmpty?: boolean;
}

export interface DiffFailure {
  reason: Change | "NOTHING_RAN" | "SCORE_DROP";
  id: string;
}

export function addDiffGateOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--fail-on <changes>", `exit with 1 for these: ${listChoices(CHANGES)}, or none`)
        .default(BY_DEFAULT, listChoices(BY_DEFAULT))
        .argParser(parseChanges),
    )
    .option("--max-drop <points>", "exit with 1 if the touched assets' score falls by more", parseScore)
    .option("--allow-empty", "pass although no check ran");
}

function parseChanges(text: string, earlier: Change[]): Change[] {
  const names = text.split(",").map(oneOf([...CHANGES, "NONE"] as const));
  const changes = distinct([
    ...(earlier === BY_DEFAULT ? [] : earlier),
    ...names.filter((name) => name !== "NONE"),
  ]);
  if (names.includes("NONE") && changes.length > 0) throw new InvalidArgumentError("Give none by itself.");
  return changes;
}

/** One file's results must not cover for another in which nothing ran. */
export function idleFiles(batches: Batch[]): string[] {
  const idle = batches.filter((batch) => {
    const results = batch.run?.results ?? [];
    return results.length > 0
      ? results.every(({ outcome }) => outcome === "SKIPPED")
      : !holdsOtherFacts(batch);
  });
  return distinct(idle.map(({ file }) => file));
}

export function failuresOf(
  diff: Diff,
  idle: string[],
  { failOn, maxDrop, allowEmpty }: DiffGate,
): DiffFailure[] {
  const empty = idle.length === 0 && !hasVerdict(diff) ? ["the branch"] : idle;
  return [
    ...(allowEmpty ? [] : empty).map((id): DiffFailure => ({ reason: "NOTHING_RAN", id })),
    ...changesIn(diff).filter(({ reason }) => failOn.includes(reason)),
    ...(maxDrop !== undefined && dropsMore(diff, maxDrop)
      ? [{ reason: "SCORE_DROP", id: "the touched assets" } as const]
      : []),
  ];
}

/** All that `--fail-on` can name, whether or not it does. */
export function changesIn(diff: Diff): { reason: Change; id: string }[] {
  const as =
    (reason: Change) =>
    ({ id }: { id: string }) => ({ reason, id });
  return [
    ...diff.newFailures.filter(isGated).map((check) => as(kindOfFailure(check))(check)),
    ...diff.removedChecks.filter((check) => check.wasFailing && isGated(check)).map(as("REMOVED")),
    ...diff.editedChecks.filter((check) => isGated(check) && hidesFailure(check)).map(as("EDITED")),
    ...diff.uncheckedAssets.map(as("UNCHECKED")),
  ];
}

/** A branch cannot get a check past the gate by making it a draft, or informational. */
function isGated(check: Check): boolean {
  return !check.muted && (counts(check) || isTakenOut(check));
}

function counts({ state, role }: Check): boolean {
  return state !== "DRAFT" && role !== "INFORMATIONAL";
}

function isTakenOut(check: Check): boolean {
  return !counts(check) && check.edits.some(({ field }) => field === "role" || field === "state");
}

/** A new warning is a failure if it is the branch that lowered the check's severity. */
function kindOfFailure({ after, edits }: Check): Change {
  if (after === "ERROR") return "ERROR";
  return after === "WARN" && !edits.some(({ field }) => field === "severity" || field === "error_if")
    ? "WARN"
    : "FAIL";
}

function hidesFailure(check: Check): boolean {
  const { wasFailing, before, after } = check;
  return wasFailing && (after === "PASS" || (before === "FAIL" && after === "WARN") || isTakenOut(check));
}

/** An error is no verdict, though that of a muted check is expected. */
function hasVerdict({ checksRun, newFailures, stillFailing }: Diff): boolean {
  return (
    checksRun >
    [...newFailures, ...stillFailing].filter(({ after, muted }) => after === "ERROR" && !muted).length
  );
}

/** A score that is gone has fallen all the way. */
function dropsMore({ before, after }: Diff, maxDrop: number): boolean {
  return before.value !== null && !reaches(after.value ?? 0, before.value - maxDrop);
}
