import { CommanderError } from "commander";
import { describeProblem, InputError } from "../model/errors.js";
import { printable, type Terminal } from "./terminal.js";

export const EXIT = { done: 0, gateFailed: 1, badInput: 2, fault: 3 } as const;

/** The command did its work, and the data is not as good as was demanded. */
export class QualityGateError extends Error {
  override readonly name = "QualityGateError";
}

const PROBLEMS_SHOWN = 100;

/** Tells the person what went wrong, and returns the exit status. */
export function reportFailure(error: unknown, terminal: Terminal): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (error instanceof InputError) {
    for (const line of describeProblems(error)) terminal.err(printable(line));
    return EXIT.badInput;
  }
  terminal.err(`error: ${printable(error instanceof Error ? error.message : String(error))}`);
  return error instanceof QualityGateError ? EXIT.gateFailed : EXIT.fault;
}

function describeProblems({ problems }: InputError): string[] {
  const lines = problems.slice(0, PROBLEMS_SHOWN).map(describeProblem);
  if (lines.length === 1) return [`error: ${lines[0]}`];
  if (problems.length > lines.length) lines.push(`and ${problems.length - lines.length} more`);
  return [`error: the input has ${problems.length} problems`, ...lines.map((line) => `  ${line}`)];
}

/** For a mutation whose ids are a command's arguments, and whose other arguments are flags of the same name. */
export function inTermsOfFlags(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  throw new InputError(
    error.problems.map(({ path, message }) => ({ path: /^ids?\b/.test(path) ? "" : `--${path}`, message })),
  );
}
